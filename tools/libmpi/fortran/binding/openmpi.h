// Open MPI's ABI. standard.h explains the macros.
#include <mpi.h>
#include <stddef.h>

#include "../../widen.h"

typedef intptr_t word;
typedef uintptr_t handle;
#include "../../foreign/openmpi/abi.h"

// A profiler for Open MPI wraps each language, and would count a call twice.
#define CALL(symbol) P##symbol

// The generator lists the predefined handles of each kind by their Fortran values, in Kind_named.
#define QUICK_IN(Kind, table, f) ({ \
	uint64_t made_; \
	(unsigned)(f) < sizeof Kind##_named / sizeof(void *) ? (word)Kind##_named[f] : (made_ = WIDENED(table, f)) ? made_out(made_) : 0; \
})
#define QUICK_OUT(Kind, c, slow) (is_made((word)(c)) ? (MPI_Fint)made_in((word)(c), NULL) : (c) == Kind##_named[0] ? 0 : slow)

enum { KEYVAL_OFFSET = 0 };

// The C library defines these common blocks, and all three bindings share them.
extern char mpi_fortran_bottom_, mpi_fortran_in_place_, mpi_fortran_status_ignore_, mpi_fortran_statuses_ignore_;
extern char mpi_fortran_errcodes_ignore_, mpi_fortran_unweighted_, mpi_fortran_weights_empty_;
extern char mpi_fortran_argv_null_, mpi_fortran_argvs_null_;

#define COMMON(name) &mpi_fortran_##name##_, &mpi_fortran_##name##_
#define BOTTOM COMMON(bottom)
#define IN_PLACE COMMON(in_place)
#define STATUS_IGNORE COMMON(status_ignore)
#define STATUSES_IGNORE COMMON(statuses_ignore)
#define ERRCODES_IGNORE COMMON(errcodes_ignore)
#define UNWEIGHTED COMMON(unweighted)
#define WEIGHTS_EMPTY COMMON(weights_empty)
#define ARGV_NULL COMMON(argv_null)
#define ARGVS_NULL COMMON(argvs_null)

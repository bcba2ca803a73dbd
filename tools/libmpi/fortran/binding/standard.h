// The standard ABI, with Tandem's own mpif.h and modules.
#include <mpi.h>
#include <mpi-ext.h>

#include "../../widen.h"

#define STANDARD_ABI

// A profiler of C sees the calls of Fortran too.
#define CALL(symbol) symbol

// The handles of short calls are converted without a call. QUICK_IN gives C's as an
// integer, or 0 if MPI_Comm_f2c or its like must; QUICK_OUT may fall back on slow.
#define QUICK_IN(Kind, table, f) ((unsigned)(f) < abi_predefinedHandles ? (uint64_t)(f) : WIDENED(table, f))
#define QUICK_OUT(Kind, c, slow) ((MPI_Fint)(intptr_t)(c))

// How far Fortran's predefined attribute keys are from C's.
enum { KEYVAL_OFFSET = 0 };

// gfortran aligns common blocks for its widest vectors.
#define COMMON __attribute__((aligned(64)))
COMMON MPI_Fint tandem_bottom_, tandem_in_place_, tandem_automatic_, tandem_errcodes_, tandem_unweighted_, tandem_weights_empty_;
COMMON MPI_Status tandem_status_, tandem_statuses_;
COMMON char tandem_argv_, tandem_argvs_;
extern MPI_Status tandem_f08_status, tandem_f08_statuses;

// The address of each sentinel in mpif.h, and in mpi_f08.
#define BOTTOM &tandem_bottom_, &tandem_bottom_
#define IN_PLACE &tandem_in_place_, &tandem_in_place_
#define BUFFER_AUTOMATIC &tandem_automatic_, &tandem_automatic_
#define STATUS_IGNORE &tandem_status_, &tandem_f08_status
#define STATUSES_IGNORE &tandem_statuses_, &tandem_f08_statuses
#define ERRCODES_IGNORE &tandem_errcodes_, &tandem_errcodes_
#define UNWEIGHTED &tandem_unweighted_, &tandem_unweighted_
#define WEIGHTS_EMPTY &tandem_weights_empty_, &tandem_weights_empty_
#define ARGV_NULL &tandem_argv_, &tandem_argv_
#define ARGVS_NULL &tandem_argvs_, &tandem_argvs_

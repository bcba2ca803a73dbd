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

// gfortran aligns common blocks for its widest vectors. If these lay in .bss, the linker would give each
// of the program's libraries its own, which dlopen or a version script then keeps apart from these.
// A name with an underscore inside would change under -ff2c and -fsecond-underscore.
#define COMMON __attribute__((aligned(64), section(".data")))
COMMON MPI_Fint tandembottom_, tandeminplace_, tandemautomatic_, tandemerrcodes_, tandemunweighted_, tandemweightsempty_;
COMMON MPI_Status tandemstatus_, tandemstatuses_;
COMMON char tandemargv_, tandemargvs_;
extern MPI_Status tandem_f08_status, tandem_f08_statuses;

// The address of each sentinel in mpif.h, and in mpi_f08.
#define BOTTOM &tandembottom_, &tandembottom_
#define IN_PLACE &tandeminplace_, &tandeminplace_
#define BUFFER_AUTOMATIC &tandemautomatic_, &tandemautomatic_
#define STATUS_IGNORE &tandemstatus_, &tandem_f08_status
#define STATUSES_IGNORE &tandemstatuses_, &tandem_f08_statuses
#define ERRCODES_IGNORE &tandemerrcodes_, &tandemerrcodes_
#define UNWEIGHTED &tandemunweighted_, &tandemunweighted_
#define WEIGHTS_EMPTY &tandemweightsempty_, &tandemweightsempty_
#define ARGV_NULL &tandemargv_, &tandemargv_
#define ARGVS_NULL &tandemargvs_, &tandemargvs_

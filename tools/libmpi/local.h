// What the library answers without entering Go. The generator looks for two
// prefixes: local_ replaces a function, and quick_ returns whether it has done
// the function's work. quick.h describes most of those.
#include <time.h>

#include "enter.h"
#include "quick_collectives.h"
#include "quick_epochs.h"

static inline double seconds(int (*get)(clockid_t, struct timespec *)) {
	struct timespec t;
	get(CLOCK_MONOTONIC, &t);
	return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

static inline double local_Wtime(void) { return seconds(clock_gettime); }
static inline double local_Wtick(void) { return seconds(clock_getres); }
static inline MPI_Aint local_Aint_add(MPI_Aint base, MPI_Aint disp) { return (MPI_Aint)((uintptr_t)base + (uintptr_t)disp); }
static inline MPI_Aint local_Aint_diff(MPI_Aint a, MPI_Aint b) { return (MPI_Aint)((uintptr_t)a - (uintptr_t)b); }
static inline int local_Pcontrol(int level) { return (void)level, MPI_SUCCESS; }

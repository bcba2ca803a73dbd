// What the library answers without entering Go. The generator looks for two
// prefixes: local_ replaces a function, and quick_ returns whether it has done
// the function's work.
#include <time.h>

#include "enter.h"

static inline const struct place *place_in(MPI_Comm comm) {
	const struct place *p = &tandem_places[(word)comm % PLACES];
	return comm && p->comm == (word)comm ? p : 0;
}

static inline int quick_Comm_rank(MPI_Comm comm, int *rank) {
	const struct place *p = place_in(comm);
	return p && rank && (*rank = p->rank, 1);
}

static inline int quick_Comm_size(MPI_Comm comm, int *size) {
	const struct place *p = place_in(comm);
	return p && size && (*size = p->size, 1);
}

static inline int quick_Type_size(MPI_Datatype type, int *size) {
	const struct type_size *s = &tandem_type_sizes[(uintptr_t)type % TYPE_SIZES];
	return type && size && __atomic_load_n(&s->type, __ATOMIC_ACQUIRE) == (word)type && (*size = (int)s->bytes, 1);
}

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

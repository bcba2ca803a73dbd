// The way into Go, and the calls that must work without it: before the runtime has
// started, in a forked child, and in a signal handler.
#ifndef TANDEM_ENTER_H
#define TANDEM_ENTER_H

#include <stdbool.h>

#include "bridge.h"
#include "guest.h"
#include "include/mpi.h"

#define ENTER(id, ...) tandem_enter(id, (word[]){__VA_ARGS__})

#pragma GCC visibility push(hidden)
extern bool tandem_forked; // from a process whose runtime had started
extern THREAD_LOCAL word tandem_goroutine; // that runs this thread's calls, or 0
int tandem_enter(int id, word *args);
void tandem_abort(MPI_Comm comm, int code);
int tandem_describe(char *text, int room);
#pragma GCC visibility pop

static inline int quick_Initialized(int *flag) {
	return flag && (*flag = __atomic_load_n(&tandem_stage, __ATOMIC_ACQUIRE) >= STAGE_INITIALIZED, 1);
}

static inline int quick_Finalized(int *flag) {
	return flag && (*flag = __atomic_load_n(&tandem_stage, __ATOMIC_ACQUIRE) == STAGE_FINALIZED, 1);
}

// A child that exits runs its parent's exit handlers, but has no job to leave.
static inline int quick_Finalize(void) { return tandem_forked; }

static inline int quick_Abort(MPI_Comm comm, int code) { return tandem_abort(comm, code), 0; }

static inline int quick_Get_version(int *major, int *minor) {
	return major && minor && (*major = MPI_VERSION, *minor = MPI_SUBVERSION, 1);
}

static inline int quick_Abi_get_version(int *major, int *minor) {
	return major && minor && (*major = MPI_ABI_VERSION, *minor = MPI_ABI_SUBVERSION, 1);
}

static inline int quick_Get_library_version(char *text, int *length) {
	return text && length && (*length = tandem_describe(text, MPI_MAX_LIBRARY_VERSION_STRING));
}

#endif

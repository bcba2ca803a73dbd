// The hand-written half of a Fortran library. The generated half includes it, after
// the header that describes its ABI: standard.h, mpich.h or openmpi.h.
//
// f_Send is MPI_Send with gfortran's calling convention: every argument by reference,
// then the length of each string. It serves mpi_f08 too, whose handles and statuses
// have the same layout and whose absent ierror is a null pointer. Nothing is exported
// but the aliases that the generator adds.
#include <pthread.h>
#include <search.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ROUTINE static __attribute__((used))

// A short call has its conversions inlined. In all the others that would only slow the install.
#define SHORT ROUTINE __attribute__((flatten))

static inline void finish(MPI_Fint *ierror, int code) {
	if (ierror) *ierror = code;
}

static __attribute__((noreturn)) void stop(int class, const char *cause) {
	fprintf(stderr, "Tandem: %s\n", cause);
	PMPI_Abort(MPI_COMM_WORLD, class);
	abort();
}

static __attribute__((noinline)) void *allocate(size_t bytes) {
	void *p = malloc(bytes ? bytes : 1);
	if (!p) stop(MPI_ERR_NO_MEM, "no memory is left for the arguments of a Fortran call");
	return p;
}

#include "kinds.h"

#include "arguments.h"
#include "text.h"

#include "attributes.h"
#include "callbacks.h"
#include "environment.h"
#include "modules.h"
#include "removed.h"
#include "sections.h"
#include "spawn.h"
#include "staging.h"

#include "descriptors.h"

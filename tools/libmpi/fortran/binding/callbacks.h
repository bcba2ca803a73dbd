// Fortran procedures as callbacks of C. call_X takes the arguments of C's type MPI_X.
#include "../../closure.h"

typedef int caller(struct closure *, const intptr_t *);

struct callback {
	struct closure closure;
	void *procedure;
};

// MPI_CONVERSION_FN_NULL, by each name that a program may have for it. In one that is not
// position-independent, each name has another address.
extern char mpi_conversion_fn_null_[], mpi_conversion_fn_null_c_[], mpi_conversion_fn_null__[], mpi_conversion_fn_null_c__[];
extern __attribute__((weak)) char __mpi_f08_callbacks_MOD_mpi_conversion_fn_null[], __mpi_f08_callbacks_MOD_mpi_conversion_fn_null_c[];

static int compare_callbacks(const void *a, const void *b) { return memcmp(a, b, sizeof(struct callback)); }

// callback_in returns the closure of a procedure. Each has one, which is never freed:
// MPI does not say when a callback has run for the last time.
static void *callback_in(caller *call, void *procedure) {
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	static void *known;
	if (!procedure || is(procedure, mpi_conversion_fn_null_, __mpi_f08_callbacks_MOD_mpi_conversion_fn_null) ||
		is(procedure, mpi_conversion_fn_null_c_, __mpi_f08_callbacks_MOD_mpi_conversion_fn_null_c) ||
		is(procedure, mpi_conversion_fn_null__, mpi_conversion_fn_null_c__))
		return NULL;
	struct callback *fresh = allocate(sizeof *fresh);
	*fresh = (struct callback){{call}, procedure};
	pthread_mutex_lock(&lock);
	struct callback **node = tsearch(fresh, &known, compare_callbacks), *found = node ? *node : fresh;
	pthread_mutex_unlock(&lock);
	if (found != fresh) free(fresh);
	return as_callback(&found->closure);
}

// RUN calls the procedure with seven pointers, of which it ignores those that it lacks.
#define RUN(self, ...) run(self, (const void *[7]){__VA_ARGS__})
typedef void procedure(const void *, const void *, const void *, const void *, const void *, const void *, const void *);
static void run(struct closure *self, const void **a) {
	((procedure *)((struct callback *)self)->procedure)(a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
}

// Both CPUs are little-endian, so the address of a word serves for an INTEGER too.
// That makes one caller do for both sizes of counts, and of extra states.
#define CALLER(name) static int call_##name(struct closure *self, const intptr_t *a)

CALLER(User_function) {
	MPI_Fint type = Datatype_out(*(MPI_Datatype *)a[3]);
	RUN(self, (void *)a[0], (void *)a[1], (void *)a[2], &type);
	return MPI_SUCCESS;
}

#define ERRHANDLER(Kind) \
	CALLER(Kind##_errhandler_function) { \
		MPI_Fint handle = Kind##_out(*(MPI_##Kind *)a[0]); \
		RUN(self, &handle, (void *)a[1]); \
		return MPI_SUCCESS; \
	}
ERRHANDLER(Comm)
ERRHANDLER(File)
ERRHANDLER(Session)
ERRHANDLER(Win)

// copy_attribute keeps a value that the procedure leaves alone, so one of C stays C's.
static int copy_attribute(struct closure *self, const intptr_t *a, MPI_Fint owner, bool narrow) {
	MPI_Aint in = attribute_out((void *)a[3]), out = 0, state = a[2];
	MPI_Fint keep = 0, code = MPI_SUCCESS;
	RUN(self, &owner, &a[1], &state, &in, &out, &keep, &code);
	if (narrow) in = (MPI_Fint)in, out = (MPI_Fint)out;
	*(int *)a[5] = keep != 0;
	if (keep && code == MPI_SUCCESS) *(void **)a[4] = in == out ? (void *)a[3] : tandem_new_cell(out, 0);
	return code;
}

static int delete_attribute(struct closure *self, const intptr_t *a, MPI_Fint owner) {
	MPI_Aint value = attribute_out((void *)a[2]), state = a[3];
	MPI_Fint code = MPI_SUCCESS;
	RUN(self, &owner, &a[1], &value, &state, &code);
	return code;
}

#define ATTRIBUTES(copier, deleter, Kind, narrow) \
	CALLER(copier) { return copy_attribute(self, a, Kind##_out((MPI_##Kind)a[0]), narrow); } \
	CALLER(deleter) { return delete_attribute(self, a, Kind##_out((MPI_##Kind)a[0])); }
ATTRIBUTES(Copy_function, Delete_function, Comm, true)
ATTRIBUTES(Comm_copy_attr_function, Comm_delete_attr_function, Comm, false)
ATTRIBUTES(Type_copy_attr_function, Type_delete_attr_function, Datatype, false)
ATTRIBUTES(Win_copy_attr_function, Win_delete_attr_function, Win, false)

// A generalized request's extra state is the program's own variable, which programs
// expect the callbacks to change.
CALLER(Grequest_query_function) {
	MPI_Fint code = MPI_SUCCESS;
	RUN(self, (void *)a[0], (void *)a[1], &code);
	return code;
}

CALLER(Grequest_free_function) {
	MPI_Fint code = MPI_SUCCESS;
	RUN(self, (void *)a[0], &code);
	return code;
}

CALLER(Grequest_cancel_function) {
	MPI_Fint complete = (int)a[1] != 0, code = MPI_SUCCESS;
	RUN(self, (void *)a[0], &complete, &code);
	return code;
}

CALLER(Datarep_conversion_function) {
	MPI_Fint type = Datatype_out((MPI_Datatype)a[1]), code = MPI_SUCCESS;
	RUN(self, (void *)a[0], &type, &a[2], (void *)a[3], &a[4], &a[5], &code);
	return code;
}

CALLER(Datarep_extent_function) {
	MPI_Fint type = Datatype_out((MPI_Datatype)a[0]), code = MPI_SUCCESS;
	RUN(self, &type, (void *)a[1], &a[2], &code);
	return code;
}

// The predefined callbacks, which a program may also call itself.

ROUTINE void f_null_copy(void *owner, void *key, void *state, void *in, void *out, MPI_Fint *flag, MPI_Fint *ierror) {
	*flag = 0, *ierror = MPI_SUCCESS;
}

ROUTINE void f_dup(void *owner, void *key, void *state, MPI_Aint *in, MPI_Aint *out, MPI_Fint *flag, MPI_Fint *ierror) {
	*out = *in, *flag = 1, *ierror = MPI_SUCCESS;
}

ROUTINE void f_dup_integer(void *owner, void *key, void *state, MPI_Fint *in, MPI_Fint *out, MPI_Fint *flag, MPI_Fint *ierror) {
	*out = *in, *flag = 1, *ierror = MPI_SUCCESS;
}

ROUTINE void f_null_delete(void *owner, void *key, void *value, void *state, MPI_Fint *ierror) { *ierror = MPI_SUCCESS; }

ROUTINE void f_null_conversion(void) {}

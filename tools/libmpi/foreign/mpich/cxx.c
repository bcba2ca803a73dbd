// What MPICH's own C++ library needs in order to run on this one: version 4 calls the
// MPII_ functions just after it has made an object, and version 5 the _x constructors.
#include "layer.h"

// The C++ library looks at a call's result, and throws by itself.
int throw_exception(struct closure *self, const word *a) { return MPI_SUCCESS; }

// divert gives the callback that this thread has just made another adapter.
static void divert(adapter *from, adapter *to, word proxy, word state) {
	struct callback *c = latest(from);
	if (!c) return;
	disown(c);
	*c = (struct callback){{to}, c->function, state, proxy};
}

static int proxy_operator(struct closure *self, const word *a) {
	struct callback *c = (struct callback *)self;
	((void (*)(word, word, int, MPI_Datatype, word))c->proxy)(a[0], a[1], *(int *)a[2], Datatype_out(*(handle *)a[3]), c->function);
	return MPI_SUCCESS;
}

PUBLIC void MPII_Op_set_cxx(MPI_Op op, word proxy) { divert(call_operator, proxy_operator, proxy, 0); }

static int proxy_handler(struct closure *self, const word *a) {
	struct callback *c = (struct callback *)self;
	word site = handle_out(*(handle *)a[0]);
	int code = code_out(*(int *)a[1]);
	((void (*)(enum site, word *, int *, word))c->proxy)(c->state, &site, &code, c->function);
	return MPI_SUCCESS;
}

// The proxy must be told the kind of object, which only the constructor knows.
static __thread enum site latest_site;

int PMPI_Comm_create_errhandler(MPI_Comm_errhandler_function *f, MPI_Errhandler *made) { return latest_site = COMM_SITE, plain_Comm_create_errhandler(f, made); }
TWIN(MPI_Comm_create_errhandler);
int PMPI_File_create_errhandler(MPI_File_errhandler_function *f, MPI_Errhandler *made) { return latest_site = FILE_SITE, plain_File_create_errhandler(f, made); }
TWIN(MPI_File_create_errhandler);
int PMPI_Win_create_errhandler(MPI_Win_errhandler_function *f, MPI_Errhandler *made) { return latest_site = WIN_SITE, plain_Win_create_errhandler(f, made); }
TWIN(MPI_Win_create_errhandler);

PUBLIC void MPII_Errhandler_set_cxx(MPI_Errhandler handler, word proxy) { divert(call_handler, proxy_handler, proxy, latest_site); }

// A proxy is also told which language has set the attribute.
enum { SET_IN_C = 0 };

static int proxy_copier(struct closure *self, const word *a) {
	struct callback *c = (struct callback *)self;
	return code_in(((int (*)(word, int, int, word, int, word, word, word))c->proxy)(c->function, handle_out(a[0]), a[1], a[2], SET_IN_C, a[3], a[4], a[5]));
}

static int proxy_deleter(struct closure *self, const word *a) {
	struct callback *c = (struct callback *)self;
	return code_in(((int (*)(word, int, int, int, word, word))c->proxy)(c->function, handle_out(a[0]), a[1], SET_IN_C, a[2], a[3]));
}

PUBLIC void MPII_Keyval_set_proxy(int keyval, word copier, word deleter) {
	divert(call_copier, proxy_copier, copier, 0);
	divert(call_deleter, proxy_deleter, deleter, 0);
}

static int stateful_operator(struct closure *self, const word *a) {
	struct callback *c = (struct callback *)self;
	((void (*)(word, word, MPI_Count, MPI_Datatype, word))c->function)(a[0], a[1], *(MPI_Count *)a[2], Datatype_out(*(handle *)a[3]), c->state);
	return MPI_SUCCESS;
}

static int stateful_handler(struct closure *self, const word *a) {
	struct callback *c = (struct callback *)self;
	((void (*)(word, int, word))c->function)(handle_out(*(handle *)a[0]), code_out(*(int *)a[1]), c->state);
	return MPI_SUCCESS;
}

// A callback is kept for good, so the destructor of its state is never due.
PUBLIC int PMPIX_Op_create_x(word function, word destructor, int commute, word state, MPI_Op *op) {
	handle made = 0;
	int result = Tandem_Op_create_c(adapted(stateful_operator, function, state), commute, op ? &made : NULL);
	if (made) *op = Op_out(made);
	return code_out(result);
}
TWIN(MPIX_Op_create_x);

#define STATEFUL_HANDLER(kind) \
	PUBLIC int PMPIX_##kind##_create_errhandler_x(word function, word destructor, word state, MPI_Errhandler *handler) { \
		handle made = 0; \
		int result = Tandem_##kind##_create_errhandler(adapted(stateful_handler, function, state), handler ? &made : NULL); \
		if (made) *handler = Errhandler_out(made); \
		return code_out(result); \
	} \
	TWIN(MPIX_##kind##_create_errhandler_x)
STATEFUL_HANDLER(Comm);
STATEFUL_HANDLER(File);
STATEFUL_HANDLER(Session);
STATEFUL_HANDLER(Win);

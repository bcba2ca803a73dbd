// What Open MPI 4's own C++ library, libmpi_cxx, needs in order to run on this one.
// Besides MPI's functions it calls a few private ones, and touches some private fields.
#include "layer.h"

#include <pthread.h>

// The fields of an error handler that it writes, counted in words.
enum { HANDLER_FUNCTIONS = 11, HANDLER_DISPATCHER = 15 };

// A box is a second handle for an object, which points to zeroed memory as a predefined one does.
static struct box {
	word fields[64];
	handle standard;
	struct box *next;
} *boxes;
static pthread_mutex_t boxes_lock = PTHREAD_MUTEX_INITIALIZER;

// put returns the box for h: that of an earlier object with h's number, or else fresh, or else a new one.
static struct box *put(handle h, struct box *fresh) {
	pthread_mutex_lock(&boxes_lock);
	struct box *b = fresh ? NULL : boxes;
	while (b && (int)b->standard != (int)h) b = b->next;
	if (!b) {
		b = fresh ? fresh : allocate(sizeof *b);
		b->next = boxes;
		boxes = b;
	}
	b->standard = h;
	pthread_mutex_unlock(&boxes_lock);
	return b;
}

handle unusual_in(word h) {
	static handle two_complex, two_double_complex;
	if (h == (word)MPI_2COMPLEX) return stand_in(&two_complex, "MPI_2COMPLEX", 2, STD_COMPLEX);
	if (h == (word)MPI_2DOUBLE_COMPLEX) return stand_in(&two_double_complex, "MPI_2DOUBLE_COMPLEX", 2, STD_DOUBLE_COMPLEX);
	if (!h || !__atomic_load_n(&boxes, __ATOMIC_RELAXED)) return marker_in(h);
	pthread_mutex_lock(&boxes_lock);
	struct box *b = boxes;
	while (b && (word)b != h) b = b->next;
	handle standard = b ? b->standard : 0;
	pthread_mutex_unlock(&boxes_lock);
	return standard ? standard : marker_in(h);
}

// MPI::Init has put a function for each site into the predefined object.
int throw_exception(struct closure *self, const word *a) {
	struct callback thrower = {.function = ((word *)MPI_ERRORS_THROW_EXCEPTIONS)[HANDLER_FUNCTIONS + ((struct callback *)self)->state]};
	return thrower.function ? call_handler(&thrower.closure, a) : MPI_SUCCESS;
}

static int dispatch_error(struct closure *self, const word *a) {
	struct callback *c = (struct callback *)self;
	word site = handle_out(*(handle *)a[0]), dispatcher = ((struct box *)c->state)->fields[HANDLER_DISPATCHER];
	int code = code_out(*(int *)a[1]);
	((void (*)(word *, int *, const char *, word))dispatcher)(&site, &code, "", c->function);
	return MPI_SUCCESS;
}

PUBLIC void *ompi_errhandler_create(int kind, word function, int language) {
	enum { COMM = 1, WIN };
	struct box *b = allocate(sizeof *b);
	handle made = 0;
	(kind == COMM ? Tandem_Comm_create_errhandler : kind == WIN ? Tandem_Win_create_errhandler : Tandem_File_create_errhandler)(
		adapted(dispatch_error, function, (word)b), &made);
	return put(made, b);
}

static int intercept_operator(struct closure *self, const word *a) {
	struct callback *c = (struct callback *)self;
	MPI_Datatype type = Datatype_out(*(handle *)a[3]);
	((void (*)(word, word, word, MPI_Datatype *, word))c->proxy)(a[0], a[1], a[2], &type, c->function);
	return MPI_SUCCESS;
}

// The operator has just been made, with the C++ library's proxy as its function.
PUBLIC void ompi_op_set_cxx_callback(MPI_Op op, word function) {
	struct callback *c = latest(call_operator);
	if (!c) return;
	disown(c);
	*c = (struct callback){.closure = {intercept_operator}, .function = function, .proxy = c->function};
}

// The proxies of a communicator's attributes read its flags.
static int intercept_attribute(struct closure *self, const word *a) {
	word comm = (handle)a[0] < PREDEFINED ? handle_out(a[0]) : (word)put(a[0], NULL);
	return code_in(((int (*)(word, word, word, word, word, word, word))((struct callback *)self)->function)(comm, a[1], a[2], a[3], a[4], a[5], comm));
}

PUBLIC int ompi_attr_create_keyval(int kind, word copier, word deleter, int *keyval, void *state, int flags, void *own) {
	enum { COMM = 1, TYPE };
	if (kind != COMM) return kind == TYPE ? PMPI_Type_create_keyval((void *)copier, (void *)deleter, keyval, state) : PMPI_Win_create_keyval((void *)copier, (void *)deleter, keyval, state);
	return code_out(Tandem_Comm_create_keyval(adapted(intercept_attribute, copier, 0), adapted(intercept_attribute, deleter, 0), keyval, state));
}

// The C++ library raises errors of its own only when it is out of memory.
PUBLIC int ompi_errhandler_invoke(void *handler, void *object, int kind, int code, const char *message) {
	PMPI_Comm_call_errhandler(MPI_COMM_WORLD, code);
	return code;
}

PUBLIC int ompi_errcode_intern_lastused;
PUBLIC word ompi_errcodes_intern[15];

// An empty list, to which it appends. Words 2 to 6 are its sentinel, with the links in 4 and 5.
PUBLIC word ompi_registered_datareps[8] = {[4] = (word)&ompi_registered_datareps[2], [5] = (word)&ompi_registered_datareps[2]};

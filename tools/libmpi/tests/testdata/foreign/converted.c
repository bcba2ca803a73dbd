// What a layer must convert, in the MPI 3.1 that every peer's header has.
#define _GNU_SOURCE
#include "../check.h"

#include <dlfcn.h>
#include <stdint.h>

#ifndef MPI_UB // Open MPI 4 has them only if it was built so
extern char ompi_mpi_lb[], ompi_mpi_ub[];
#define MPI_LB (MPI_Datatype) ompi_mpi_lb
#define MPI_UB (MPI_Datatype) ompi_mpi_ub
#endif

// A profiler sees the program's calls, and none of the layer's.
static int sizes_asked;
int MPI_Comm_size(MPI_Comm comm, int *n) { return sizes_asked++, PMPI_Comm_size(comm, n); }

// Only the layer's own allocations are counted, since the Go runtime may start a thread in any call.
void *__libc_calloc(size_t, size_t);
static int allocations;
void *calloc(size_t n, size_t each) {
	Dl_info caller;
	if (size && dladdr(__builtin_return_address(0), &caller) && strstr(caller.dli_fname, "/lib/tandem/libmpi")) allocations++;
	return __libc_calloc(n, each);
}

static void statuses(void) {
	MPI_Status s = {.MPI_TAG = 5, .MPI_ERROR = 77}, copy;
	MPI_Count count;
	int flag, x = 0;
	MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_SELF, &flag, &s);
	CHECK(!flag && s.MPI_TAG == 5);
	MPI_Recv(&x, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &s);
	CHECK(s.MPI_SOURCE == MPI_PROC_NULL && s.MPI_TAG == MPI_ANY_TAG && s.MPI_ERROR == 77);
	MPI_Status_set_elements_x(&s, MPI_BYTE, (MPI_Count)5 << 32 | 0x80000001);
	MPI_Status_set_cancelled(&s, 1);
	MPI_Fint fortran[8];
	MPI_Status_c2f(&s, fortran);
	MPI_Status_f2c(fortran, &copy);
	MPI_Get_elements_x(&copy, MPI_BYTE, &count);
	MPI_Test_cancelled(&copy, &flag);
	CHECK(count == ((MPI_Count)5 << 32 | 0x80000001) && flag && copy.MPI_SOURCE == MPI_PROC_NULL && copy.MPI_ERROR == 77);
}

static void long_arrays(void) {
	enum { N = 1000 };
	static MPI_Request requests[2 * N];
	static MPI_Status s[2 * N];
	static int in[N], out[N];
	for (int round = 0; round < 3; round++) {
		for (int i = 0; i < N; i++) {
			out[i] = i + round;
			MPI_Irecv(&in[i], 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_SELF, &requests[i]);
			MPI_Isend(&out[i], 1, MPI_INT, 0, i, MPI_COMM_SELF, &requests[N + i]);
		}
		allocations = 0;
		MPI_Waitall(2 * N, requests, s);
		CHECK(round == 0 ? allocations > 0 : round == 1 || allocations == 0);
		for (int i = 0; i < N; i++) CHECK(in[i] == i + round && s[i].MPI_TAG == i && requests[N + i] == MPI_REQUEST_NULL);
	}
}

static void ignored_arguments(void) {
	int all[4] = {0}, ones[] = {1, 1, 1, 1}, places[] = {0, 4, 8, 12};
	MPI_Datatype wild = (MPI_Datatype)(intptr_t)0x7000, types[] = {MPI_INT, MPI_INT, MPI_INT, MPI_INT};
	all[rank] = rank;
	MPI_Allgather(MPI_IN_PLACE, 0, wild, all, 1, MPI_INT, WORLD);
	MPI_Alltoallw(MPI_IN_PLACE, NULL, NULL, (MPI_Datatype *)8, all, ones, places, types, WORLD);
	CHECK(all[0] == rank && all[3] == rank && sizes_asked == 1);
	FAILS(MPI_ERR_TYPE, MPI_Send(all, 1, wild, 0, 0, WORLD));
	for (int wrong = -5; wrong < 0; wrong++)
		if (wrong != MPI_PROC_NULL) FAILS(MPI_ERR_RANK, MPI_Send(all, 1, MPI_INT, wrong, 0, WORLD));
	FAILS(MPI_ERR_TAG, MPI_Recv(all, 1, MPI_INT, 0, -2, WORLD, MPI_STATUS_IGNORE));
}

static void datatypes(void) {
	// 19 is the standard ABI's MPI_DISTRIBUTE_DFLT_DARG.
	int shape[] = {100, 6}, ways[] = {MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_BLOCK}, lengths[] = {19, MPI_DISTRIBUTE_DFLT_DARG}, grid[] = {2, 2}, ints[12], n;
	MPI_Datatype type, old, twice;
	MPI_Type_create_darray(4, 0, 2, shape, ways, lengths, grid, MPI_ORDER_FORTRAN, MPI_CHAR, &type);
	MPI_Type_size(type, &n);
	MPI_Type_get_contents(type, 12, 0, 1, ints, NULL, &old);
	CHECK(n == 3 * 19 * 3 && !memcmp(ints + 5, ways, 8) && !memcmp(ints + 7, lengths, 8) && ints[11] == MPI_ORDER_FORTRAN && old == MPI_CHAR);
	CHECK(MPI_Type_f2c(MPI_Type_c2f(type)) == type && MPI_Type_f2c(MPI_Type_c2f(MPI_DOUBLE_INT)) == MPI_DOUBLE_INT);
	MPI_Type_free(&type);

	MPI_Aint lb, ub;
	MPI_Type_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){-4, 0, 12}, (MPI_Datatype[]){MPI_LB, MPI_INT, MPI_UB}, &type);
	MPI_Type_contiguous(2, type, &twice);
	MPI_Type_lb(twice, &lb);
	MPI_Type_ub(twice, &ub);
	MPI_Type_size(twice, &n);
	CHECK(lb == -4 && ub == 28 && n == 8);
	MPI_Type_struct(2, (int[]){1, 1}, (MPI_Aint[]){8, 20}, (MPI_Datatype[]){MPI_INT, MPI_UB}, &type);
	MPI_Type_get_extent(type, &lb, &ub);
	CHECK(lb == 8 && ub == 12);
}

static MPI_Comm failed_in;
static int failed_with;
static void note(MPI_Comm *comm, int *code, ...) { failed_in = *comm, failed_with = *code; }

static void sum(void *in, void *inout, int *n, MPI_Datatype *type) { *(int *)inout += *type == MPI_INT ? *(int *)in : 100; }
static int refuse(MPI_Comm comm, int key, void *value, void *state) { return comm == failed_in && key == *(int *)state ? MPI_ERR_TRUNCATE : 0; }
static int query(void *state, MPI_Status *s) { return s->MPI_SOURCE = MPI_PROC_NULL, MPI_Status_set_elements(s, MPI_INT, 3); }
static int nothing() { return MPI_SUCCESS; }

static void callbacks(void) {
	MPI_Comm comm, copy;
	MPI_Errhandler handler;
	int x = 1, key, kept, *value, class, code;
	MPI_Comm_dup(WORLD, &comm);
	MPI_Errhandler_create(note, &handler);
	MPI_Errhandler_set(comm, handler);
	CHECK(MPI_Bcast(&x, 1, MPI_INT, 9, comm) == MPI_ERR_ROOT && failed_in == comm && failed_with == MPI_ERR_ROOT);
	MPI_Add_error_class(&class);
	MPI_Add_error_code(class, &code);
	MPI_Comm_call_errhandler(comm, code);
	MPI_Comm_get_attr(WORLD, MPI_LASTUSEDCODE, &value, &kept);
	CHECK(class > MPI_ERR_LASTCODE && failed_with == code && class_of(code) == class && *value >= class);

	MPI_Comm_create_keyval(MPI_COMM_DUP_FN, refuse, &key, &key);
	MPI_Comm_set_attr(comm, key, &x);
	MPI_Comm_dup(comm, &copy);
	MPI_Comm_get_attr(copy, key, &value, &kept);
	CHECK(kept && value == &x && MPI_Comm_delete_attr(comm, key) == MPI_ERR_TRUNCATE);

	for (int i = 0; i < 3; i++) {
		MPI_Op op;
		allocations = 0;
		MPI_Op_create(sum, 1, &op);
		CHECK(allocations == (i == 0));
		MPI_Allreduce(&(int){1}, &x, 1, MPI_INT, op, WORLD);
		CHECK(x == 4 && !MPI_Op_free(&op) && op == MPI_OP_NULL);
	}

	MPI_Request request;
	MPI_Status s;
	MPI_Grequest_start(query, nothing, nothing, NULL, &request);
	MPI_Grequest_complete(request);
	MPI_Wait(&request, &s);
	MPI_Get_count(&s, MPI_INT, &x);
	CHECK(x == 3 && s.MPI_SOURCE == MPI_PROC_NULL);
}

static void attributes_and_strings(void) {
	int *value, known, n;
	MPI_Comm_get_attr(WORLD, MPI_HOST, &value, &known);
	CHECK(known && *value == MPI_PROC_NULL);
	MPI_Attr_get(WORLD, MPI_IO, &value, &known);
	CHECK(known && *value == MPI_ANY_SOURCE);
	MPI_Win win;
	MPI_Win_allocate(8, 1, MPI_INFO_NULL, WORLD, &value, &win);
	MPI_Win_get_attr(win, MPI_WIN_CREATE_FLAVOR, &value, &known);
	CHECK(*value == MPI_WIN_FLAVOR_ALLOCATE);
	MPI_Win_get_attr(win, MPI_WIN_MODEL, &value, &known);
	CHECK(*value == MPI_WIN_UNIFIED);
	MPI_Win_free(&win);

	char name[1000] = {0}, got[1000];
	memset(name, 'n', sizeof name - 1);
	memset(got, '?', sizeof got);
	MPI_Comm_set_name(WORLD, name);
	MPI_Comm_get_name(WORLD, got, &n);
	CHECK(n == MPI_MAX_OBJECT_NAME - 1 && !got[n] && got[n + 1] == '?');

#ifdef OPEN_MPI
	MPI_Comm_get_attr(WORLD, 12, &value, &known); // MPI_FT, since version 5
	CHECK(known && !*value);
	MPI_Comm host;
	MPI_Comm_split_type(WORLD, OMPI_COMM_TYPE_HOST, 0, MPI_INFO_NULL, &host);
	MPI_Comm_compare(host, WORLD, &n);
	CHECK(n == MPI_CONGRUENT && MPI_Comm_c2f(MPI_COMM_NULL) == 2 && MPI_Type_f2c(7) == MPI_INTEGER);
	CHECK(!MPI_Type_size(MPI_2DOUBLE_COMPLEX, &n) && n == 32);
#endif
}

int main(void) {
	start_at(MPI_THREAD_SERIALIZED);
	statuses();
	long_arrays();
	ignored_arguments();
	datatypes();
	callbacks();
	attributes_and_strings();
	return MPI_Finalize();
}

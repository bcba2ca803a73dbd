#include "check.h"

static MPI_Comm raised_on;
static int raised;

static void note(MPI_Comm *comm, int *code, ...) { raised_on = *comm, raised = *code; }

static void bad_handles(void) {
	MPI_Comm comm, stale;
	MPI_Group group;
	MPI_Request q, old;
	int x = 0;
	MPI_Comm_dup(WORLD, &comm);
	CHECK(MPI_Comm_fromint(MPI_Comm_toint(comm)) == comm);
#ifdef MPI_H_ABI
	CHECK(MPI_Comm_toint(WORLD) == 0x101);
#endif
	stale = comm;
	MPI_Comm_free(&comm);
	FAILS(MPI_ERR_COMM, MPI_Comm_rank(stale, &x));
	MPI_Comm_dup(WORLD, &comm); // takes the same slot
	CHECK(MPI_Comm_fromint(MPI_Comm_toint(comm)) == comm);
	FAILS(MPI_ERR_COMM, MPI_Comm_size(stale, &x));
	FAILS(MPI_ERR_COMM, MPI_Comm_free(&stale));
	MPI_Comm_group(WORLD, &group);
	void *wrong[] = {NULL, &x, (void *)-1, MPI_SUM, group};
	for (int i = 0; i < 5; i++) {
		FAILS(MPI_ERR_COMM, MPI_Comm_rank(wrong[i], &x));
		FAILS(MPI_ERR_TYPE, MPI_Send(&x, 1, wrong[i], 0, 0, WORLD));
		FAILS(MPI_ERR_INFO, MPI_Info_set(wrong[i], "a", "b"));
		FAILS(MPI_ERR_WIN, MPI_Win_set_errhandler(wrong[i], MPI_ERRORS_RETURN));
		FAILS(MPI_ERR_FILE, MPI_File_set_errhandler(wrong[i], MPI_ERRORS_RETURN));
		FAILS(MPI_ERR_ERRHANDLER, MPI_Comm_set_errhandler(WORLD, wrong[i]));
		FAILS(MPI_ERR_REQUEST, MPI_Wait((MPI_Request *)&wrong[i], MPI_STATUS_IGNORE));
	}
	FAILS(MPI_ERR_GROUP, MPI_Group_size((MPI_Group)comm, &x));
	MPI_Isend(&x, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &q);
	old = q;
	MPI_Wait(&q, MPI_STATUS_IGNORE);
	FAILS(MPI_ERR_REQUEST, MPI_Waitall(1, &old, MPI_STATUSES_IGNORE));
	FAILS(MPI_ERR_ARG, MPI_Comm_rank(WORLD, NULL));
	FAILS(MPI_ERR_BUFFER, MPI_Send(NULL, 1, MPI_INT, 0, 0, WORLD));
	FAILS(MPI_ERR_COUNT, MPI_Send(&x, -1, MPI_INT, 0, 0, WORLD));
	FAILS(MPI_ERR_RANK, MPI_Irecv(&x, 1, MPI_INT, size, 0, WORLD, &q));
	FAILS(MPI_ERR_TAG, MPI_Isend(&x, 1, MPI_INT, 0, -5, WORLD, &q));
}

static void handlers(void) {
	MPI_Errhandler handler;
	MPI_Comm parent, child;
	MPI_Request q;
	char text[MPI_MAX_ERROR_STRING];
	int x[2] = {0};
	MPI_Comm_create_errhandler(note, &handler);
	MPI_Comm_dup(WORLD, &parent);
	MPI_Comm_set_errhandler(parent, handler);
	MPI_Errhandler_free(&handler);
	MPI_Comm_split(parent, 0, rank, &child);
	MPI_Comm_free(&parent);

	CHECK(MPI_Send(x, 1, MPI_INT, 99, 0, child) == MPI_ERR_RANK && raised == MPI_ERR_RANK && raised_on == child);
	MPI_Error_string(raised, text, x);
	CHECK(strstr(text, "rank 99") && x[0] == (int)strlen(text));
	MPI_Irecv(x, 1, MPI_INT, rank, 0, child, &q);
	MPI_Send(x, 2, MPI_INT, rank, 0, child);
	CHECK(MPI_Wait(&q, MPI_STATUS_IGNORE) == MPI_ERR_TRUNCATE && raised == MPI_ERR_TRUNCATE);
	CHECK(MPI_Comm_accept("", MPI_INFO_NULL, 0, child, &parent) == MPI_ERR_PORT);
	CHECK(raised == MPI_ERR_PORT);

	int class, code, *last, found;
	MPI_Add_error_class(&class);
	MPI_Add_error_code(class, &code);
	MPI_Add_error_string(code, "mine");
	MPI_Comm_call_errhandler(child, code);
	MPI_Error_string(raised, text, x);
	MPI_Comm_get_attr(WORLD, MPI_LASTUSEDCODE, &last, &found);
	CHECK(class > MPI_ERR_LASTCODE && class_of(code) == class && !strcmp(text, "mine") && found && *last >= class);
	FAILS(MPI_ERR_ARG, MPI_Remove_error_class(class));
	MPI_Remove_error_string(code);
	MPI_Remove_error_code(code);
	MPI_Remove_error_class(class);
	FAILS(MPI_ERR_ARG, MPI_Error_class(code, x));
}

int main(void) {
	start();
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN); // stands in until MPI_COMM_SELF has one
	CHECK(MPI_Type_size(MPI_DATATYPE_NULL, &size) == MPI_ERR_TYPE);
	bad_handles();
	handlers();
	return MPI_Finalize();
}

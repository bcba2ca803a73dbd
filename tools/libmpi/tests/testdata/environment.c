// What C adds to the Go API: queries, statuses, and the attributes and handlers of other objects.
#include <unistd.h>

#include "check.h"

static int has(MPI_Info info, const char *key, const char *want) {
	char value[32];
	int found;
	MPI_Info_get(info, key, sizeof value - 1, value, &found);
	return found && !strcmp(value, want);
}

static void queries(void) {
	int a, b;
	char name[MPI_MAX_PROCESSOR_NAME], host[256];
	MPI_Info info;
	MPI_Comm parent;
	CHECK(!MPI_Query_thread(&a) && a == MPI_THREAD_FUNNELED && !MPI_Initialized(&b) && b);
	MPI_Abi_get_info(&info);
	CHECK(has(info, "mpi_aint_size", "8") && !MPI_Info_get_nkeys(info, &a) && a == 3);
	CHECK(!MPI_Abi_get_fortran_info(&info) && info == MPI_INFO_NULL);
	MPI_Info_create_env(0, NULL, &info);
	CHECK(has(info, "maxprocs", "4"));
	MPI_Info_set(info, "mpi_integer_size", "8");
	FAILS(MPI_ERR_ABI, MPI_Abi_set_fortran_info(info));
	MPI_Abi_set_fortran_booleans(4, &(int){1}, &(int){0});
	CHECK(!MPI_Abi_get_fortran_booleans(4, &a, &b, &(int){0}) && a == 1 && b == 0);
	gethostname(host, sizeof host);
	CHECK(!MPI_Get_processor_name(name, &a) && !strcmp(name, host) && a == (int)strlen(host));
	CHECK(!MPI_Comm_get_parent(&parent) && parent == MPI_COMM_NULL);
	CHECK(MPI_Wtick() > 0 && MPI_Wtick() < 1 && MPI_Aint_diff(MPI_Aint_add(40, 2), 50) == -8 && !MPI_Pcontrol(1, "more"));
	CHECK(MPI_Info_fromint(MPI_Info_toint(info)) == info && MPI_Type_fromint(MPI_Type_toint(MPI_INT)) == MPI_INT);
}

static void statuses(void) {
	MPI_Status s = {0};
	MPI_Count many;
	int source, tag, error, n;
	MPI_Status_set_source(&s, 1), MPI_Status_set_tag(&s, 2), MPI_Status_set_error(&s, 3), MPI_Status_set_cancelled(&s, 1);
	MPI_Status_get_source(&s, &source), MPI_Status_get_tag(&s, &tag), MPI_Status_get_error(&s, &error), MPI_Test_cancelled(&s, &n);
	CHECK(source == 1 && s.MPI_SOURCE == 1 && tag == 2 && s.MPI_TAG == 2 && error == 3 && s.MPI_ERROR == 3 && n);
	MPI_Status_set_elements_x(&s, MPI_INT, 5LL << 32);
	MPI_Get_elements(&s, MPI_INT, &n), MPI_Get_elements_x(&s, MPI_SHORT, &many);
	CHECK(n == MPI_UNDEFINED && many == 10LL << 32);
}

static int deleted, raised;
static void *raised_on;

static int drop_type(MPI_Datatype t, int key, void *value, void *state) { return deleted += *(int *)value, MPI_SUCCESS; }
static int drop_win(MPI_Win w, int key, void *value, void *state) { return deleted += *(int *)value, MPI_SUCCESS; }
static void on_win(MPI_Win *w, int *code, ...) { raised_on = *w, raised = *code; }
static void on_file(MPI_File *f, int *code, ...) { raised_on = *f, raised = *code; }

static void attributes(MPI_Win win) {
	static int one = 1, ten = 10;
	int key, found, *value;
	MPI_Datatype copy;
	MPI_Type_create_keyval(MPI_TYPE_DUP_FN, drop_type, &key, NULL);
	MPI_Type_set_attr(MPI_INT, key, &one);
	MPI_Type_dup(MPI_INT, &copy);
	CHECK(!MPI_Type_get_attr(copy, key, &value, &found) && found && value == &one);
	MPI_Type_free(&copy), MPI_Type_delete_attr(MPI_INT, key), MPI_Type_free_keyval(&key);
	CHECK(deleted == 2);
	MPI_Win_create_keyval(MPI_WIN_NULL_COPY_FN, drop_win, &key, NULL);
	MPI_Win_set_attr(win, key, &ten), MPI_Win_delete_attr(win, key), MPI_Win_set_attr(win, key, &ten), MPI_Win_free_keyval(&key);
	CHECK(deleted == 12 && !MPI_Win_get_attr(win, MPI_WIN_DISP_UNIT, &value, &found) && found && *value == 2);
	MPI_Keyval_create(MPI_NULL_COPY_FN, MPI_NULL_DELETE_FN, &key, NULL);
	MPI_Attr_put(WORLD, key, &one);
	CHECK(!MPI_Attr_get(WORLD, key, &value, &found) && found && value == &one);
	CHECK(!MPI_Attr_delete(WORLD, key) && !MPI_Attr_get(WORLD, key, &value, &found) && !found && !MPI_Keyval_free(&key));
}

static void handlers(MPI_Win win) {
	MPI_Errhandler made, got;
	MPI_Win_create_errhandler(on_win, &made);
	MPI_Win_set_errhandler(win, made);
	CHECK(MPI_Win_unlock(0, win) == MPI_ERR_RMA_SYNC && raised == MPI_ERR_RMA_SYNC && raised_on == win);
	CHECK(!MPI_Win_call_errhandler(win, MPI_ERR_OTHER) && raised == MPI_ERR_OTHER && !MPI_Win_get_errhandler(win, &got) && got == made);
	FAILS(MPI_ERR_ERRHANDLER, MPI_Comm_set_errhandler(WORLD, made));
	MPI_File_create_errhandler(on_file, &made);
	MPI_File_set_errhandler(MPI_FILE_NULL, made);
	CHECK(MPI_File_delete("missing", MPI_INFO_NULL) == raised && raised == MPI_ERR_NO_SUCH_FILE && raised_on == MPI_FILE_NULL);
	CHECK(!MPI_File_call_errhandler(MPI_FILE_NULL, MPI_ERR_IO) && raised == MPI_ERR_IO);
	CHECK(!MPI_File_get_errhandler(MPI_FILE_NULL, &got) && got == made);
	CHECK(!MPI_Comm_get_errhandler(WORLD, &got) && got == MPI_ERRORS_ARE_FATAL);
}

int main(void) {
	int a, b;
	MPI_Win win;
	CHECK(!MPI_Initialized(&a) && !a);
#ifdef MPI_H_ABI
	CHECK(!MPI_Get_version(&a, &b) && a == 5 && b == 0);
	CHECK(!MPI_Abi_get_version(&a, &b) && a == 1 && b == 0);
#else
	CHECK(!MPI_Get_version(&a, &b) && a == MPI_VERSION && b == MPI_SUBVERSION);
	CHECK(!MPI_Abi_get_version(&a, &b) && a == -1 && b == -1);
#endif
	start_at(MPI_THREAD_FUNNELED);
	queries();
	statuses();
	MPI_Win_create(&a, sizeof a, 2, MPI_INFO_NULL, WORLD, &win);
	attributes(win);
	handlers(win);
	MPI_Win_free(&win);
	CHECK(deleted == 22);
	return MPI_Finalize();
}

// Sessions before MPI_Init, beside it and after MPI_Finalize.
#include "check.h"

static MPI_Session open_session(MPI_Errhandler handler) {
	MPI_Session session;
	CHECK(MPI_Session_init(MPI_INFO_NULL, handler, &session) == MPI_SUCCESS);
	return session;
}

static MPI_Comm comm_of(MPI_Session session, const char *set) {
	MPI_Group group;
	MPI_Comm comm;
	MPI_Group_from_session_pset(session, set, &group);
	MPI_Comm_create_from_group(group, set, MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm);
	MPI_Group_free(&group);
	return comm;
}

static void add_up(MPI_Session session, const char *set, int members) {
	MPI_Comm comm = comm_of(session, set);
	int sum = 1;
	MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, comm);
	CHECK(sum == members && MPI_Comm_free(&comm) == MPI_SUCCESS);
}

static int has(MPI_Info info, const char *key, const char *value) {
	char text[99];
	int length = sizeof text, found;
	MPI_Info_get_string(info, key, &length, text, &found);
	MPI_Info_free(&info);
	return found && !strcmp(text, value);
}

static void process_sets(void) {
	MPI_Session session, other;
	MPI_Info info;
	MPI_Group group;
	char name[20];
	int count, length = 0;
	MPI_Info_create(&info);
	MPI_Info_set(info, "thread_level", "many");
	CHECK(MPI_Session_init(info, MPI_ERRORS_RETURN, &other) == MPI_ERR_ARG);
	MPI_Info_set(info, "thread_level", "MPI_THREAD_FUNNELED");
	MPI_Session_init(info, MPI_ERRORS_RETURN, &session);
	MPI_Info_free(&info);
	MPI_Session_get_info(session, &info);
	CHECK(has(info, "thread_level", "MPI_THREAD_FUNNELED"));

	MPI_Session_get_num_psets(session, MPI_INFO_NULL, &count);
	MPI_Session_get_nth_pset(session, MPI_INFO_NULL, 0, &length, NULL);
	CHECK(count == 2 && length == sizeof "mpi://WORLD");
	length = 4;
	MPI_Session_get_nth_pset(session, MPI_INFO_NULL, 1, &length, name);
	CHECK(!strcmp(name, "mpi") && length == sizeof "mpi://SELF");
	CHECK(MPI_Session_get_nth_pset(session, MPI_INFO_NULL, 2, &length, name) == MPI_ERR_ARG);
	MPI_Session_get_pset_info(session, "mpi://world", &info);
	CHECK(has(info, "mpi_size", "4"));
	CHECK(MPI_Group_from_session_pset(session, "mpi://none", &group) == MPI_ERR_ARG);
	MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
	MPI_Group_rank(group, &rank);
	MPI_Group_free(&group);

	CHECK(MPI_Session_fromint(MPI_Session_toint(session)) == session);
	CHECK(MPI_Session_finalize(&session) == MPI_SUCCESS && session == MPI_SESSION_NULL);
}

static MPI_Session raised_on;
static int raised;

static void note(MPI_Session *session, int *code, ...) { raised_on = *session, raised = *code; }

static void handlers(void) {
	MPI_Errhandler handler, got;
	MPI_Info info;
	MPI_Session_create_errhandler(note, &handler);
	MPI_Session session = open_session(handler);
	MPI_Session_get_errhandler(session, &got);
	CHECK(got == handler);
	CHECK(MPI_Session_init(MPI_INFO_NULL, handler, NULL) == MPI_ERR_ARG && raised == MPI_ERR_ARG && raised_on == MPI_SESSION_NULL);
	MPI_Errhandler_free(&got);
	MPI_Errhandler_free(&handler);
	CHECK(MPI_Session_get_pset_info(session, "", &info) == MPI_ERR_ARG && raised_on == session);
	MPI_Session_call_errhandler(session, MPI_ERR_OTHER);
	CHECK(raised == MPI_ERR_OTHER);
	MPI_Session_finalize(&session);
}

// A session's buffer serves whatever derives from that session, and nothing else.
static void buffers(void) {
	MPI_Session session = open_session(MPI_ERRORS_RETURN), other = open_session(MPI_ERRORS_RETURN);
	MPI_Comm all = comm_of(session, "mpi://WORLD"), foreign = comm_of(other, "mpi://SELF"), inter, merged;
	MPI_Group whole, ours, theirs;
	char buffer[1000], *detached;
	int half[] = {rank & 2, (rank & 2) + 1}, got, room;
	MPI_Comm_group(all, &whole);
	MPI_Group_incl(whole, 2, half, &ours);
	MPI_Group_difference(whole, ours, &theirs);
	MPI_Intercomm_create_from_groups(ours, 0, theirs, 0, "halves", MPI_INFO_NULL, MPI_ERRORS_RETURN, &inter);
	MPI_Intercomm_merge(inter, rank & 2, &merged);

	MPI_Session_attach_buffer(session, buffer, sizeof buffer);
	CHECK(MPI_Bsend(&rank, 1, MPI_INT, 0, 0, foreign) == MPI_ERR_BUFFER);
	CHECK(MPI_Bsend(&rank, 1, MPI_INT, rank ^ 1, 0, merged) == MPI_SUCCESS);
	MPI_Recv(&got, 1, MPI_INT, rank ^ 1, 0, merged, MPI_STATUS_IGNORE);
	CHECK(got == (rank ^ 1) && MPI_Session_flush_buffer(session) == MPI_SUCCESS);
	MPI_Session_detach_buffer(session, &detached, &room);
	CHECK(detached == buffer && room == sizeof buffer);
	CHECK(MPI_Bsend(&rank, 1, MPI_INT, rank, 0, merged) == MPI_ERR_BUFFER);
	MPI_Session_finalize(&session);
	MPI_Session_finalize(&other);
}

static MPI_Session last;

static void finish(void) {
	add_up(last, "mpi://WORLD", 4);
	MPI_Session_finalize(&last);
}

int main(void) {
	int flag;
	process_sets();
	handlers();
	buffers();
	for (int i = 0; i < rank; i++) { // Ranks need not have the same sessions.
		MPI_Session own = open_session(MPI_ERRORS_ARE_FATAL);
		add_up(own, "mpi://SELF", 1);
		MPI_Session_finalize(&own);
	}
	MPI_Initialized(&flag);
	CHECK(!flag);

	start();
	MPI_Session session = open_session(MPI_ERRORS_RETURN);
	MPI_Barrier(WORLD);
	MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
	MPI_Finalize();
	MPI_Finalized(&flag);
	CHECK(flag && MPI_Finalize() == MPI_ERR_OTHER && MPI_Init(NULL, NULL) == MPI_ERR_OTHER);
	add_up(session, "mpi://WORLD", 4);
	MPI_Session_finalize(&session);

	last = open_session(MPI_ERRORS_ARE_FATAL); // in a new job
	return atexit(finish);
}

// The tool interface, from before MPI_Init until after MPI_Finalize.
#include "check.h"

#define OK(call) CHECK((call) == MPI_SUCCESS)

static MPI_T_pvar_session session;

static MPI_T_cvar_handle control(const char *name, MPI_Datatype expected) {
	MPI_T_cvar_handle handle;
	MPI_Datatype type;
	int index, count;
	OK(MPI_T_cvar_get_index(name, &index));
	OK(MPI_T_cvar_get_info(index, NULL, NULL, NULL, &type, NULL, NULL, NULL, NULL, NULL));
	OK(MPI_T_cvar_handle_alloc(index, NULL, &handle, &count));
	CHECK(type == expected && count == (type == MPI_CHAR ? 4096 : 1));
	return handle;
}

static MPI_T_pvar_handle gauge(const char *name, int class, MPI_Comm *comm) {
	MPI_T_pvar_handle handle;
	int index, count;
	OK(MPI_T_pvar_get_index(name, class, &index));
	OK(MPI_T_pvar_handle_alloc(session, index, comm, &handle, &count));
	CHECK(count == (comm ? size : 1));
	return handle;
}

static unsigned long long reading(MPI_T_pvar_handle handle) {
	unsigned long long value;
	OK(MPI_T_pvar_read(session, handle, &value));
	return value;
}

static void enumerations(void) {
	char name[8];
	int index, count, value, scope, length = 3;
	MPI_T_enum choices;
	OK(MPI_T_cvar_get_index("bcast_algorithm", &index));
	OK(MPI_T_cvar_get_info(index, name, &length, NULL, NULL, &choices, NULL, NULL, NULL, &scope));
	CHECK(!strcmp(name, "bc") && length == 16 && scope == MPI_T_SCOPE_ALL_EQ);
	OK(MPI_T_enum_get_info(choices, &count, NULL, NULL));
	length = sizeof name;
	OK(MPI_T_enum_get_item(choices, 0, &value, name, &length));
	CHECK(count > 1 && value == 0 && !strcmp(name, "auto"));
	CHECK(MPI_T_enum_get_item(choices, count, &value, name, &length) == MPI_T_ERR_INVALID_INDEX);
	CHECK(MPI_T_enum_get_info(MPI_T_ENUM_NULL, &count, NULL, NULL) == MPI_T_ERR_INVALID_HANDLE);
	CHECK(MPI_T_cvar_get_index("secret", &index) == MPI_T_ERR_INVALID_NAME);
	CHECK(MPI_T_cvar_get_num(NULL) == MPI_T_ERR_INVALID);
}

// Every variable and event lies in one category under the first.
static void categories(void) {
	int root, children[16], count, controls, gauges, events, members[2] = {-1, -1};
	OK(MPI_T_category_changed(&count));
	OK(MPI_T_cvar_get_num(&controls) | MPI_T_pvar_get_num(&gauges) | MPI_T_event_get_num(&events));
	OK(MPI_T_category_get_index("tandem", &root) | MPI_T_category_get_num(&count));
	OK(MPI_T_category_get_categories(root, 16, children));
	for (int i = 0; i < count - 1; i++) {
		int c, p, e;
		OK(MPI_T_category_get_info(children[i], NULL, NULL, NULL, NULL, &c, &p, NULL));
		OK(MPI_T_category_get_num_events(children[i], &e));
		OK((c ? MPI_T_category_get_cvars : p ? MPI_T_category_get_pvars : MPI_T_category_get_events)(children[i], 1, members));
		CHECK(members[0] >= 0 && members[1] == -1);
		controls -= c, gauges -= p, events -= e;
	}
	CHECK(!controls && !gauges && !events);
	CHECK(MPI_T_category_get_num_events(count, &events) == MPI_T_ERR_INVALID_INDEX);
}

static void counters(void) {
	MPI_Comm world = WORLD;
	MPI_T_pvar_handle peers = gauge("peer_sent_bytes", MPI_T_PVAR_CLASS_AGGREGATE, &world), stale;
	MPI_T_pvar_handle sent = gauge("sent_messages", MPI_T_PVAR_CLASS_COUNTER, NULL);
	MPI_T_pvar_handle waiting = gauge("unexpected_recvq_length", MPI_T_PVAR_CLASS_LEVEL, NULL);
	MPI_T_pvar_handle posted = gauge("posted_recvq_length", MPI_T_PVAR_CLASS_LEVEL, NULL);
	unsigned long long bytes[4], value = 1000;
	char data[100] = "";
	int right = (rank + 1) % size, left = (rank + size - 1) % size;
	MPI_Request request;
	CHECK(MPI_T_pvar_start(session, waiting) == MPI_T_ERR_PVAR_NO_STARTSTOP);
	CHECK(MPI_T_pvar_reset(session, waiting) == MPI_T_ERR_PVAR_NO_WRITE);
	OK(MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES));
	for (int tag = 0; tag < 5; tag++) MPI_Send(data, sizeof data, MPI_CHAR, right, tag, WORLD);
	OK(MPI_T_pvar_stop(session, sent) | MPI_T_pvar_read(session, peers, bytes));
	CHECK(bytes[right] >= 500 && bytes[left] < 500 && bytes[rank] == 0 && reading(sent) >= 5);

	MPI_Probe(left, 4, WORLD, MPI_STATUS_IGNORE);
	MPI_Irecv(data, 1, MPI_CHAR, left, 9, WORLD, &request);
	CHECK(reading(waiting) == 5 && reading(posted) == 1);
	OK(MPI_T_pvar_write(session, sent, &value));
	MPI_Barrier(WORLD);
	MPI_Send(data, 1, MPI_CHAR, right, 9, WORLD);
	MPI_Wait(&request, MPI_STATUS_IGNORE);
	for (int tag = 0; tag < 5; tag++) MPI_Recv(data, sizeof data, MPI_CHAR, left, tag, WORLD, MPI_STATUS_IGNORE);
	OK(MPI_T_pvar_readreset(session, sent, &value));
	CHECK(value == 1000 && reading(sent) == 0 && reading(waiting) == 0 && reading(posted) == 0);
	stale = sent;
	OK(MPI_T_pvar_handle_free(session, &sent));
	CHECK(sent == MPI_T_PVAR_HANDLE_NULL && MPI_T_pvar_read(session, stale, &value) == MPI_T_ERR_INVALID_HANDLE);
}

static int seen[3], calls, drops, frees;

static void on_event(MPI_T_event_instance event, MPI_T_event_registration registration, MPI_T_cb_safety safety, void *nests) {
	MPI_Count then, now;
	int source, first;
	calls++;
	OK(MPI_T_event_copy(event, seen) | MPI_T_event_read(event, 0, &first));
	OK(MPI_T_event_get_source(event, &source) | MPI_T_event_get_timestamp(event, &then));
	OK(MPI_T_source_get_timestamp(source, &now));
	CHECK(first == seen[0] && then > 0 && then <= now && safety == MPI_T_CB_REQUIRE_NONE);
	if (nests) MPI_Send(NULL, 0, MPI_INT, 0, -1, WORLD);
}

static void on_dropped(MPI_Count count, MPI_T_event_registration r, int source, MPI_T_cb_safety safety, void *state) { drops += count; }
static void on_free(MPI_T_event_registration r, MPI_T_cb_safety safety, void *state) { frees += state == &frees; }

static MPI_T_event_registration listen_to(const char *name, int elements, void *state) {
	MPI_T_event_registration registration;
	MPI_Datatype types[4];
	MPI_Aint places[4];
	MPI_T_enum names;
	MPI_Info info;
	int index, count = 4;
	OK(MPI_T_event_get_index(name, &index));
	OK(MPI_T_event_get_info(index, NULL, NULL, NULL, types, places, &count, &names, &info, NULL, NULL, NULL));
	CHECK(count == elements && types[1] == MPI_INT && places[1] == sizeof(int));
	OK(MPI_T_enum_get_info(names, &count, NULL, NULL));
	CHECK(count == elements);
	OK(MPI_T_event_handle_alloc(index, NULL, info, &registration));
	OK(MPI_T_event_register_callback(registration, MPI_T_CB_REQUIRE_NONE, info, state, on_event));
	OK(MPI_T_event_handle_set_info(registration, info) | MPI_T_event_callback_set_info(registration, MPI_T_CB_REQUIRE_NONE, info));
	OK(MPI_Info_free(&info) || MPI_T_event_handle_get_info(registration, &info) || MPI_Info_free(&info));
	OK(MPI_T_event_set_dropped_handler(registration, on_dropped));
	return registration;
}

static void events(void) {
	MPI_T_event_registration created = listen_to("comm_created", 3, NULL), errors = listen_to("error_raised", 2, &calls);
	MPI_Count ticks;
	MPI_Comm half;
	OK(MPI_T_source_get_info(0, NULL, NULL, NULL, NULL, NULL, &ticks, NULL, NULL));
	CHECK(ticks == 1000000000);
	listen_to("comm_freed", 3, NULL);
	MPI_Comm_split(WORLD, rank % 2, 0, &half);
	CHECK(calls == 1 && seen[1] == rank / 2 && seen[2] == 2);
#ifdef MPI_H_ABI // the elements have the standard ABI's values under any layer
	CHECK(seen[0] == MPI_Comm_toint(half));
#endif
	MPI_Comm_free(&half);
	CHECK(calls == 2);
	FAILS(MPI_ERR_RANK, MPI_Send(NULL, 0, MPI_INT, 99, 0, WORLD));
	CHECK(calls == 3 && drops == 1 && seen[0] == MPI_ERR_RANK);
#ifdef MPI_H_ABI
	CHECK(seen[1] == MPI_Comm_toint(WORLD));
#endif
	OK(MPI_T_event_handle_free(created, &frees, on_free) | MPI_T_event_handle_free(errors, NULL, NULL));
	CHECK(frees == 1 && MPI_T_event_handle_free(created, NULL, NULL) == MPI_T_ERR_INVALID_HANDLE);
	MPI_Comm_dup(WORLD, &half);
	CHECK(calls == 3);
}

int main(void) {
	char text[4096];
	int value = 7, level;
	MPI_Count budget;
	CHECK(MPI_T_cvar_get_num(&value) == MPI_T_ERR_NOT_INITIALIZED && MPI_T_finalize() == MPI_T_ERR_NOT_INITIALIZED);
	OK(MPI_T_init_thread(MPI_THREAD_MULTIPLE, &level) | MPI_T_init_thread(MPI_THREAD_MULTIPLE, &level));
	CHECK(level == MPI_THREAD_MULTIPLE);
	enumerations();
	categories();

	MPI_T_cvar_handle check = control("check", MPI_INT), memory = control("unexpected_budget", MPI_COUNT);
	MPI_T_cvar_handle timeout = control("connect_timeout", MPI_CHAR);
	setenv("TANDEM_UNEXPECTED_BUDGET", "8G", 1);
	OK(MPI_T_cvar_read(memory, &budget));
	CHECK(budget == 8LL << 30);
	CHECK(MPI_T_cvar_write(check, &value) == MPI_T_ERR_INVALID && MPI_T_cvar_write(timeout, "soon") == MPI_T_ERR_INVALID);
	value = 1, budget = 1 << 20;
	OK(MPI_T_cvar_write(check, &value) | MPI_T_cvar_write(memory, &budget) | MPI_T_cvar_write(timeout, "90s"));
	OK(MPI_T_pvar_session_create(&session));
	MPI_T_pvar_handle received = gauge("received_bytes", MPI_T_PVAR_CLASS_AGGREGATE, NULL);
	OK(MPI_T_pvar_start(session, received));
	CHECK(reading(received) == 0);

	start();
	OK(MPI_T_cvar_read(memory, &budget) | MPI_T_cvar_read(timeout, text));
	CHECK(budget == 1 << 20 && !strcmp(text, "90s") && MPI_T_cvar_write(check, &value) == MPI_T_ERR_CVAR_SET_NOT_NOW);
	// Only under the setting check are types compared.
	FAILS(MPI_ERR_TYPE, MPI_Sendrecv(&value, 1, MPI_INT, rank, 0, text, 1, MPI_FLOAT, rank, 0, WORLD, MPI_STATUS_IGNORE));
	counters();
	events();
	OK(MPI_T_finalize());
	MPI_Finalize();

	CHECK(reading(received) >= 500);
	MPI_T_pvar_session stale = session;
	OK(MPI_T_pvar_session_free(&session) | MPI_T_cvar_handle_free(&check));
	CHECK(MPI_T_pvar_start(stale, received) == MPI_T_ERR_INVALID_SESSION);
	OK(MPI_T_finalize());
	OK(MPI_T_init_thread(MPI_THREAD_SINGLE, &level));
	CHECK(MPI_T_cvar_read(memory, &budget) == MPI_T_ERR_INVALID_HANDLE);
	return MPI_T_finalize();
}

#include "check.h"

enum { LONG = 1 << 18 }; // ints; too many to be sent before they are received
static int out[LONG], in[LONG], peer;

static int count_of(MPI_Status *s) {
	int n;
	MPI_Get_count(s, MPI_INT, &n);
	return n;
}

static void exchanges(void) {
	MPI_Status s;
	MPI_Request q;
	for (int n = 0; n <= LONG; n = 8 * n + 1) {
		memset(in, 0, sizeof in);
		MPI_Irecv(in, LONG, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &q);
		(n % 16 == 1 ? MPI_Ssend_c : MPI_Send_c)(out, n, MPI_INT, peer, n, WORLD);
		s.MPI_ERROR = 77;
		MPI_Wait(&q, &s);
		CHECK(q == MPI_REQUEST_NULL && s.MPI_SOURCE == peer && s.MPI_TAG == n && s.MPI_ERROR == 77 && count_of(&s) == n);
		CHECK(in[n] == 0 && (n == 0 || in[n - 1] == peer + n - 1));
	}
	int x = rank;
	MPI_Sendrecv_replace(&x, 1, MPI_INT, peer, 0, peer, 0, WORLD, MPI_STATUS_IGNORE);
	CHECK(x == peer);
	MPI_Recv(NULL, 0, MPI_DATATYPE_NULL, MPI_PROC_NULL, 0, WORLD, &s);
	CHECK(s.MPI_SOURCE == MPI_PROC_NULL && s.MPI_TAG == MPI_ANY_TAG && count_of(&s) == 0);
}

static void probes(void) {
	MPI_Status s;
	MPI_Message m, stale;
	int found, n;
	MPI_Send(out, 3, MPI_INT, peer, 5, WORLD);
	MPI_Probe(peer, 5, WORLD, &s);
	MPI_Get_count(&s, MPI_DOUBLE, &n);
	CHECK(count_of(&s) == 3 && n == MPI_UNDEFINED);
	MPI_Mprobe(peer, 5, WORLD, &m, &s);
	MPI_Iprobe(peer, 5, WORLD, &found, &s);
	CHECK(!found);
	stale = m;
	MPI_Mrecv(in, 3, MPI_INT, &m, &s);
	CHECK(m == MPI_MESSAGE_NULL && in[2] == peer + 2);
	FAILS(MPI_ERR_REQUEST, MPI_Mrecv(in, 3, MPI_INT, &stale, &s));
	MPI_Improbe(MPI_PROC_NULL, 0, WORLD, &found, &m, &s);
	CHECK(found && m == MPI_MESSAGE_NO_PROC);
	MPI_Mrecv(in, 3, MPI_INT, &m, &s);
	CHECK(s.MPI_SOURCE == MPI_PROC_NULL);
}

static void sets(void) {
	MPI_Request q[3] = {MPI_REQUEST_NULL};
	MPI_Status s[3];
	int i, done, indices[3];
	MPI_Recv_init(in, 1, MPI_INT, peer, 1, WORLD, &q[1]);
	MPI_Send_init(out, 1, MPI_INT, peer, 1, WORLD, &q[2]);
	for (int round = 0; round < 3; round++) {
		MPI_Startall(2, q + 1);
		FAILS(MPI_ERR_REQUEST, MPI_Start(&q[1]));
		do MPI_Request_get_status_all(3, q, &done, s); while (!done);
		MPI_Waitsome(3, q, &i, indices, s);
		CHECK(i == 2 && indices[0] == 1 && s[0].MPI_SOURCE == peer && q[1] != MPI_REQUEST_NULL);
		MPI_Waitany(3, q, &i, s);
		CHECK(i == MPI_UNDEFINED && s[0].MPI_TAG == MPI_ANY_TAG);
	}
	MPI_Request_free(&q[1]);
	MPI_Request_free(&q[2]);

	MPI_Irecv(in, 1, MPI_INT, peer, 2, WORLD, &q[1]);
	MPI_Isend(out, 2, MPI_INT, peer, 2, WORLD, &q[2]);
	FAILS(MPI_ERR_IN_STATUS, MPI_Waitall(3, q, s));
	CHECK(s[0].MPI_ERROR == MPI_SUCCESS && s[1].MPI_ERROR == MPI_ERR_TRUNCATE && s[2].MPI_ERROR == MPI_SUCCESS);

	// Without statuses there is a shorter way.
	MPI_Recv_init(in, 1, MPI_INT, peer, 2, WORLD, &q[0]);
	for (int n = 1; n <= 2; n++) {
		MPI_Start(&q[0]);
		MPI_Isend(out, n, MPI_INT, peer, 2, WORLD, &q[2]);
		FAILS((n == 1 ? MPI_SUCCESS : MPI_ERR_IN_STATUS), MPI_Waitall(3, q, MPI_STATUSES_IGNORE));
		CHECK(q[0] != MPI_REQUEST_NULL && q[2] == MPI_REQUEST_NULL);
	}
	MPI_Request_free(&q[0]);
	MPI_Isend(out, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &q[0]);
	q[1] = q[0];
	FAILS(MPI_ERR_IN_STATUS, MPI_Waitall(2, q, MPI_STATUSES_IGNORE));
	q[1] = MPI_REQUEST_NULL;

	MPI_Irecv(in, 1, MPI_INT, peer, 3, WORLD, &q[0]);
	MPI_Testall(3, q, &done, s);
	CHECK(!done);
	MPI_Cancel(&q[0]);
	MPI_Waitall(3, q, s);
	MPI_Test_cancelled(&s[0], &done);
	CHECK(done);
}

// A flush waits only for what was in its own buffer when it began.
static void buffers(void) {
	MPI_Comm own;
	MPI_Request first;
	void *back;
	int room = sizeof out + MPI_BSEND_OVERHEAD, done;
	void *memory = malloc(room);
	FAILS(MPI_ERR_BUFFER, MPI_Bsend(out, 1, MPI_INT, peer, 0, WORLD));
	MPI_Comm_dup(WORLD, &own);
	MPI_Comm_attach_buffer(own, MPI_BUFFER_AUTOMATIC, 0);
	MPI_Buffer_attach(memory, room);
	FAILS(MPI_ERR_BUFFER, MPI_Bsend(out, LONG, MPI_DOUBLE, peer, 0, WORLD));
	MPI_Bsend(out, LONG, MPI_INT, peer, 0, WORLD);
	MPI_Bsend(out, LONG, MPI_INT, peer, 1, own);
	MPI_Comm_iflush_buffer(own, &first);
	MPI_Bsend(out, LONG, MPI_INT, peer, 2, own);
	MPI_Test(&first, &done, MPI_STATUS_IGNORE);
	CHECK(!done);
	MPI_Barrier(WORLD);
	MPI_Recv(in, LONG, MPI_INT, peer, 1, own, MPI_STATUS_IGNORE);
	MPI_Wait(&first, MPI_STATUS_IGNORE);
	MPI_Recv(in, LONG, MPI_INT, peer, 2, own, MPI_STATUS_IGNORE);
	MPI_Comm_detach_buffer(own, &back, &room);
	CHECK(back == MPI_BUFFER_AUTOMATIC);
	MPI_Recv(in, LONG, MPI_INT, peer, 0, WORLD, MPI_STATUS_IGNORE);
	MPI_Buffer_detach(&back, &room);
	CHECK(back == memory && room == sizeof out + MPI_BSEND_OVERHEAD && in[LONG - 1] == peer + LONG - 1);
}

static int query(void *log, MPI_Status *s) {
	strcat(log, "q");
	s->MPI_TAG = 9;
	return MPI_Status_set_elements(s, MPI_INT, 6);
}
static int release(void *log) { return strcat(log, "f"), MPI_SUCCESS; }
static int cancel(void *log, int complete) { return strcat(log, complete ? "C" : "c"), MPI_SUCCESS; }

static void generalized(void) {
	char log[16] = "";
	MPI_Request q, copy;
	MPI_Status s;
	MPI_Grequest_start(query, release, cancel, log, &q);
	MPI_Cancel(&q);
	MPI_Grequest_complete(q);
	MPI_Wait(&q, &s);
	CHECK(!strcmp(log, "cqf") && s.MPI_TAG == 9 && count_of(&s) == 6);
	MPI_Grequest_start(query, release, cancel, log, &q);
	copy = q;
	MPI_Request_free(&q);
	CHECK(!strcmp(log, "cqf"));
	MPI_Grequest_complete(copy);
	CHECK(!strcmp(log, "cqff"));
	MPI_Grequest_start(query, release, cancel, log, &q);
	MPI_Grequest_complete(q);
	MPI_Waitall(1, &q, MPI_STATUSES_IGNORE);
	CHECK(!strcmp(log, "cqffqf") && q == MPI_REQUEST_NULL);
}

int main(void) {
	start();
	peer = rank ^ 1;
	for (int i = 0; i < LONG; i++) out[i] = rank + i;
	exchanges();
	probes();
	sets();
	buffers();
	generalized();
	return MPI_Finalize();
}

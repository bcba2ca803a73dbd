// On two ranks: that the shortest calls stay in C, and what happens where Go takes over.

static int peer, flag;
static double out[32], in[32];
static MPI_Request pair[2], again[2];
static MPI_Group just_peer;

#define OUT(n) out, n, MPI_DOUBLE, peer, 0
#define IN(n) in, n, MPI_DOUBLE, peer, 0
#define AT_PEER(buf) buf, 1, MPI_DOUBLE, peer, 0, 1, MPI_DOUBLE

// STAYS repeats some calls until on either rank none of them has entered Go. It takes some
// turns to earn the bias, and a wait ends in C only if the peer is early enough.
#define STAYS(...) \
	for (int batch = 0, stayed = 0; !stayed; batch++) { \
		CHECK(batch < 10000); \
		for (int i = 0; i < 100; i++) { \
			long before = entries; \
			__VA_ARGS__; \
			stayed |= entries == before; \
		} \
		MPI_Allreduce(MPI_IN_PLACE, &stayed, 1, MPI_INT, MPI_LOR, WORLD); \
		if (!stayed) usleep(1000); \
	}

static void start_pair(int n) { MPI_Irecv(IN(n), WORLD, &pair[0]), MPI_Isend(OUT(n), WORLD, &pair[1]); }

static void earn_bias(void) { STAYS(start_pair(1), MPI_Waitall(2, pair, MPI_STATUSES_IGNORE)) }

static void ssend_both_ways(void) {
	if (rank == 0) MPI_Ssend(OUT(1), WORLD);
	MPI_Recv(IN(1), WORLD, MPI_STATUS_IGNORE);
	if (rank == 1) MPI_Ssend(OUT(1), WORLD);
}

static const int ones[] = {1, 1}, places[] = {0, 1};

static void stay_in_c(void) {
	MPI_Message message;
	MPI_Status status;
	MPI_Aint low, extent;
	MPI_Count count;
	int n, indices[2];
	earn_bias();
	STAYS(start_pair(32), MPI_Waitany(2, pair, &n, &status), MPI_Waitsome(2, pair, &n, indices, &status))
	STAYS(start_pair(2), MPI_Request_free(&pair[1]), MPI_Wait(&pair[0], &status))
	STAYS(MPI_Send(OUT(1), WORLD), MPI_Probe(MPI_ANY_SOURCE, 0, WORLD, &status), MPI_Recv(IN(1), WORLD, &status))
	STAYS(MPI_Send(OUT(1), WORLD), MPI_Mprobe(peer, 0, WORLD, &message, &status), MPI_Mrecv(in, 1, MPI_DOUBLE, &message, &status))
	STAYS(MPI_Send(OUT(1), WORLD), MPI_Mprobe(peer, 0, WORLD, &message, &status), MPI_Imrecv(in, 1, MPI_DOUBLE, &message, pair), MPI_Wait(pair, &status))
	MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0), MPI_Bsend_init(OUT(1), WORLD, pair);
	STAYS(MPI_Start(pair), MPI_Wait(pair, &status), MPI_Recv(IN(1), WORLD, &status))
	MPI_Buffer_detach(&low, &n), MPI_Request_free(pair);
	STAYS(MPI_Sendrecv(OUT(3), IN(3), WORLD, &status))
	STAYS(MPI_Get_count_c(&status, MPI_INT, &count), MPI_Type_size(MPI_INT, &n), MPI_Type_get_extent(MPI_DOUBLE_INT, &low, &extent))
	CHECK(count == 6 && n == 4 && low == 0 && extent == 16);
	STAYS(MPI_Sendrecv(out, 1, MPI_INT, MPI_PROC_NULL, 0, in, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &status))
	CHECK(status.MPI_SOURCE == MPI_PROC_NULL && status.MPI_TAG == MPI_ANY_TAG);
	MPI_Recv_init(IN(1), WORLD, &again[0]), MPI_Send_init(OUT(1), WORLD, &again[1]);
	STAYS(MPI_Startall(2, again), MPI_Waitall(2, again, MPI_STATUSES_IGNORE))
	STAYS(CHECK(MPI_Request_fromint(MPI_Request_toint(again[1])) == again[1] && MPI_Comm_f2c(MPI_Comm_c2f(WORLD)) == WORLD))

	STAYS(MPI_Win_lock(MPI_LOCK_EXCLUSIVE, peer, 0, win), MPI_Put(AT_PEER(out), win), MPI_Win_flush(peer, win), MPI_Win_unlock(peer, win))
	STAYS(MPI_Win_lock_all(0, win), MPI_Fetch_and_op(out, in, MPI_DOUBLE, peer, 0, MPI_SUM, win), MPI_Win_sync(win), MPI_Win_unlock_all(win))
	STAYS(MPI_Win_lock_all(MPI_MODE_NOCHECK, win), MPI_Rget(AT_PEER(in), win, pair), MPI_Wait(pair, &status), MPI_Win_unlock_all(win))
#ifdef LIBRARY
	if (!LOOP->spins) return; // these need both ranks on a CPU, or else yield
#endif
	STAYS(MPI_Win_post(just_peer, 0, win), MPI_Win_start(just_peer, 0, win), MPI_Put(AT_PEER(out), win), MPI_Win_complete(win), MPI_Win_wait(win))
	STAYS(MPI_Win_fence(0, win), MPI_Get(AT_PEER(in), win))
	MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
	STAYS(MPI_Barrier(WORLD), MPI_Allreduce(MPI_IN_PLACE, in, 2, MPI_DOUBLE, MPI_MAX, WORLD))
	STAYS(MPI_Alltoallv(out, ones, places, MPI_DOUBLE, in, ones, places, MPI_DOUBLE, WORLD))
	MPI_Cart_create(WORLD, 1, &size, ones, 0, &ring_of_ranks);
	STAYS(MPI_Neighbor_alltoall(out, 1, MPI_DOUBLE, in, 1, MPI_DOUBLE, ring_of_ranks))
	STAYS(MPI_Gatherv(out, 1, MPI_DOUBLE, in, ones, places, MPI_DOUBLE, 0, WORLD))
	STAYS(MPI_Irecv(IN(1), WORLD, &pair[0]), MPI_Issend(OUT(1), WORLD, &pair[1]), MPI_Waitall(2, pair, MPI_STATUSES_IGNORE))
	STAYS(ssend_both_ways())
	STAYS(MPI_Ibcast(in, 1, MPI_INT, 0, WORLD, pair), MPI_Wait(pair, &status))
	MPI_Reduce_init(out, in, 1, MPI_INT, MPI_SUM, 0, WORLD, MPI_INFO_NULL, pair);
	STAYS(MPI_Start(pair), MPI_Wait(pair, &status))
	MPI_Request_free(pair);
	STAYS(MPI_Iprobe(peer, 9, WORLD, &flag, &status))
	MPI_Irecv(in, 1, MPI_INT, peer, 9, WORLD, pair);
	STAYS(MPI_Test(pair, &flag, &status), MPI_Testall(1, pair, &flag, &status))
	MPI_Cancel(pair), MPI_Wait(pair, &status);
}

static void the_switch_sends_all_to_go(void) {
	earn_bias();
	suspend(1);
	long before = entries;
	MPI_Comm_rank(WORLD, &flag), start_pair(1), MPI_Waitall(2, pair, MPI_STATUSES_IGNORE), MPI_Win_sync(win);
	CHECK(entries == before + 5);
	suspend(-1);
}

// Rank 1 makes no call until the synchronous send has ended.
static void a_submitted_receive_makes_progress(void) {
	int *ended, unit;
	MPI_Aint bytes;
	MPI_Win shared;
	MPI_Win_allocate_shared(sizeof *ended, 1, MPI_INFO_NULL, WORLD, &ended, &shared);
	MPI_Win_shared_query(shared, 0, &bytes, &unit, &ended);
	earn_bias();
	if (rank == 0) {
		MPI_Ssend(OUT(1), WORLD);
		__atomic_store_n(ended, 1, __ATOMIC_SEQ_CST);
	} else {
		MPI_Irecv(IN(1), WORLD, pair);
		while (!__atomic_load_n(ended, __ATOMIC_SEQ_CST)) usleep(100);
		MPI_Wait(pair, MPI_STATUS_IGNORE);
	}
	MPI_Win_free(&shared);
}

// Neither a send that Go has taken over nor a matched probe ends it before the receive.
static void a_synchronous_send_waits(void) {
	MPI_Status status;
	MPI_Message message;
	ssend_both_ways(), earn_bias();
	MPI_Issend(OUT(1), WORLD, pair), MPI_Mprobe(peer, 0, WORLD, &message, &status), MPI_Barrier(WORLD);
	for (int i = 0; i < 1000; i++) CHECK(MPI_Test(pair, &flag, &status) == MPI_SUCCESS && !flag);
	MPI_Barrier(WORLD), MPI_Mrecv(in, 1, MPI_DOUBLE, &message, &status), MPI_Wait(pair, &status);

	earn_bias();
	MPI_Issend(out, 1, MPI_INT, peer, 9, WORLD, pair), MPI_Cancel(pair), MPI_Wait(pair, &status), MPI_Test_cancelled(&status, &flag);
	CHECK(flag);
	for (int i = 0; i < 10; i++) {
		earn_bias();
		if (rank == 1) usleep(1000);
		out[0] = i, ssend_both_ways();
		CHECK(in[0] == i);
	}
}

// Only rank 0's blocks have one type and lie at whole extents, so only its call runs as the v form.
static void the_w_forms_agree(void) {
	const MPI_Datatype types[2][2] = {{MPI_2INT, MPI_2INT}, {MPI_INT, MPI_2INT}};
	const int counts[2][2] = {{1, 1}, {2, 1}}, bytes[2][2] = {{16, 0}, {4, 16}};
	for (int i = 0; i < 200; i++) {
		int from[6], to[6];
		for (int j = 0; j < 6; j++) from[j] = to[j] = i * 100 + rank * 10 + j;
		MPI_Alltoallw(i % 2 ? MPI_IN_PLACE : from, counts[rank], bytes[rank], types[rank], to, counts[rank], bytes[rank], types[rank], WORLD);
		for (int j = 0; j < 2; j++) CHECK(to[bytes[rank][peer] / 4 + j] == i * 100 + peer * 10 + bytes[peer][rank] / 4 + j);
		CHECK(to[3] == from[3] && to[4] == from[4]);
	}
}

static void errors_are_found(void) {
	MPI_Status status;
	MPI_Comm dup;
	MPI_Datatype uncommitted;
	MPI_Type_contiguous(1, MPI_DOUBLE, &uncommitted);
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
	earn_bias();
	CHECK(MPI_Send(out, 1, uncommitted, peer, 0, WORLD) == MPI_ERR_TYPE && MPI_Send(out, -1, MPI_INT, peer, 0, WORLD) == MPI_ERR_COUNT);
	CHECK(MPI_Send(NULL, 1, MPI_INT, peer, 0, WORLD) == MPI_ERR_BUFFER && MPI_Send(out, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD) == MPI_ERR_RANK);
	CHECK(MPI_Send(out, 1, MPI_INT, peer, MPI_ANY_TAG, WORLD) == MPI_ERR_TAG && MPI_Irecv(in, 1, MPI_INT, 2, 0, WORLD, pair) == MPI_ERR_RANK);
	CHECK(MPI_Bsend(OUT(1), WORLD) == MPI_ERR_BUFFER && MPI_Isend(OUT(1), WORLD, NULL) == MPI_ERR_ARG);
	CHECK(MPI_Sendrecv(OUT(2), in, 1, MPI_INT, peer, -7, WORLD, &status) == MPI_ERR_TAG); // and sends nothing

	start_pair(1);
	MPI_Request stale = pair[1], twice[] = {pair[0], pair[0]};
	CHECK(MPI_Start(&pair[1]) == MPI_ERR_REQUEST && MPI_Wait(&pair[1], &status) == MPI_SUCCESS && MPI_Wait(&stale, &status) == MPI_ERR_REQUEST);
	CHECK(MPI_Waitany(2, (MPI_Request[]){pair[0], stale}, &flag, &status) == MPI_ERR_REQUEST);
	CHECK(MPI_Waitall(2, twice, MPI_STATUSES_IGNORE) == MPI_ERR_IN_STATUS);
	CHECK(MPI_Startall(2, again) == MPI_SUCCESS && MPI_Start(again) == MPI_ERR_REQUEST && MPI_Waitall(2, again, MPI_STATUSES_IGNORE) == MPI_SUCCESS);

	earn_bias();
	MPI_Irecv(in, 1, MPI_INT, peer, 9, WORLD, pair);
	MPI_Cancel(pair), MPI_Wait(pair, &status), MPI_Test_cancelled(&status, &flag);
	CHECK(flag);
	MPI_Isendrecv(out, 1, MPI_INT, MPI_PROC_NULL, 0, in, 1, MPI_INT, rank, 9, WORLD, pair);
	CHECK(MPI_Cancel(pair) == MPI_ERR_REQUEST);
	MPI_Send(out, 1, MPI_INT, rank, 9, WORLD), MPI_Wait(pair, &status);

	MPI_Message message, copied;
	STAYS(MPI_Send(OUT(1), WORLD), MPI_Mprobe(peer, 0, WORLD, &message, &status), MPI_Mrecv(in, 1, MPI_DOUBLE, &message, &status))
	for (int i = 0; i < 100; i++) {
		out[0] = i, in[1] = -1;
		MPI_Send(OUT(2), WORLD), MPI_Mprobe(peer, 0, WORLD, &message, &status), copied = message;
		CHECK(MPI_Mrecv(in, 1, MPI_DOUBLE, &message, &status) == MPI_ERR_TRUNCATE && in[0] == i && in[1] == -1 && message == MPI_MESSAGE_NULL);
		CHECK(MPI_Mrecv(in, 2, MPI_DOUBLE, &copied, &status) == MPI_ERR_REQUEST);
	}
	MPI_Bsend_init(OUT(1), WORLD, pair), MPI_Start(pair);
	CHECK(MPI_Ssend(out, 1, (MPI_Datatype)pair[0], peer, 0, WORLD) == MPI_ERR_TYPE && MPI_Wait(pair, &status) == MPI_ERR_BUFFER);
	MPI_Request_free(pair);

	// The error goes to the handler of the communicator, although that has been freed.
	MPI_Comm_dup(WORLD, &dup);
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
	earn_bias();
	in[1] = -1;
	MPI_Irecv(IN(1), dup, pair), MPI_Send(OUT(2), dup), MPI_Comm_free(&dup);
	CHECK(MPI_Wait(pair, &status) == MPI_ERR_TRUNCATE && in[1] == -1);

	MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
	CHECK(MPI_Put(AT_PEER(out), win) == MPI_ERR_RMA_SYNC && MPI_Win_flush(peer, win) == MPI_ERR_RMA_SYNC && MPI_Win_unlock(peer, win) == MPI_ERR_RMA_SYNC);
	CHECK(MPI_Win_complete(win) == MPI_ERR_RMA_SYNC && MPI_Win_wait(win) == MPI_ERR_RMA_SYNC && MPI_Win_unlock_all(win) == MPI_ERR_RMA_SYNC);
	CHECK(MPI_Win_lock(0, peer, 0, win) == MPI_ERR_LOCKTYPE && MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win) == MPI_SUCCESS);
	CHECK(MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win) == MPI_ERR_RMA_SYNC && MPI_Win_lock_all(0, win) == MPI_ERR_RMA_SYNC);
	CHECK(MPI_Win_fence(0, win) == MPI_ERR_RMA_SYNC && MPI_Win_start(just_peer, 0, win) == MPI_ERR_RMA_SYNC);
	CHECK(MPI_Put(out, 2, MPI_DOUBLE, peer, 0, 2, MPI_DOUBLE, win) == MPI_ERR_RMA_RANGE && MPI_Win_unlock(peer, win) == MPI_SUCCESS);
}

// Both calls have their plans, so only the digests tell that the ranks disagree.
static void a_mismatch_is_found(void) {
	MPI_Comm dup;
	MPI_Comm_dup(WORLD, &dup);
	for (int i = 0; i < 1000; i++) MPI_Allreduce(out, in, 1, MPI_DOUBLE, i % 2 ? MPI_MIN : MPI_MAX, dup);
	MPI_Comm_set_errhandler(dup, MPI_ERRORS_RETURN);
	CHECK(MPI_Allreduce(out, in, 1, MPI_DOUBLE, rank ? MPI_MIN : MPI_MAX, dup) != MPI_SUCCESS);
	MPI_Comm_free(&dup);

	// Here only the directory of rank 1's record does.
	MPI_Comm_dup(WORLD, &dup);
	for (int i = 0; i < 1000; i++) MPI_Gatherv(out, 1 + i % 2 * rank, MPI_INT, in, (int[]){1, 1 + i % 2}, places, MPI_INT, 0, dup);
	MPI_Comm_set_errhandler(dup, MPI_ERRORS_RETURN);
	CHECK(MPI_Gatherv(out, 1 + rank, MPI_INT, in, ones, places, MPI_INT, 0, dup) != MPI_SUCCESS || rank == 1);
	MPI_Comm_free(&dup);
}

static void test_edges(void) {
	MPI_Group all;
	void *base;
	peer = 1 - rank;
	MPI_Comm_group(WORLD, &all), MPI_Group_incl(all, 1, &peer, &just_peer);
	MPI_Win_allocate(8, 8, MPI_INFO_NULL, WORLD, &base, &win);
	stay_in_c();
	the_switch_sends_all_to_go();
	a_submitted_receive_makes_progress();
	a_synchronous_send_waits();
	the_w_forms_agree();
	errors_are_found();
	a_mismatch_is_found();
	MPI_Win_free(&win);
}

// Rounds of messages between all ranks, sent, received and completed in every way. Each
// receive must get the oldest message that it matches.

enum { MOST = 80, MOST_RANKS = 4, ALL_MESSAGES = MOST * MOST_RANKS, TAGS = 3, LONGEST = 20000 };

static const int lengths[] = {0, 1, 8, 8, 8, 8, 16, 37, 191, 192, 256, 639, 640, 1016, 1024, 1025, 5000, 8192, 8193, LONGEST};
enum { SHORT_LENGTHS = 15, ALL_LENGTHS = sizeof lengths / sizeof *lengths };

static int round_now;

static uint64_t pair_of(int from, int to) { return mix(mix(seed, round_now), from * MOST_RANKS + to); }
static bool has_long(void) { return mix(seed, round_now) % 4 == 0; }
static int count_of(int from, int to) { return from == to ? round_now % 16 == 0 : pair_of(from, to) % 32 ? pair_of(from, to) % 5 : MOST; }
static int tag_of(int from, int to, int i) { return round_now * (TAGS + 1) + mix(pair_of(from, to), i) % TAGS; }
static int length_of(int from, int to, int i) { return lengths[mix(pair_of(from, to), i) / TAGS % (has_long() ? ALL_LENGTHS : SHORT_LENGTHS)]; }
static uint8_t first_byte(int from, int to, int i) { return mix(pair_of(from, to), i) >> 20; }

static struct operation {
	int peer, tag, room;
	uint8_t *buf;
	MPI_Status status;
} sends[ALL_MESSAGES], receives[ALL_MESSAGES], *owners[2 * ALL_MESSAGES];
static MPI_Request requests[2 * ALL_MESSAGES], persistent[2 * ALL_MESSAGES];
static int sent, received, started, prepared;

static MPI_Request *request_for(struct operation *o) { return owners[started] = o, &requests[started++]; }

#define ARGUMENTS(o) (o)->buf, (o)->room, MPI_BYTE, (o)->peer, (o)->tag, WORLD

static void start_prepared(struct operation *o) {
	MPI_Request *q = request_for(o);
	*q = persistent[prepared++];
	EITHER((choose(2) ? MPI_Start(q) : MPI_Startall(1, q)));
}

static void send_all(void) {
	for (int to = 0; to < size; to++)
		for (int i = 0; i < count_of(rank, to); i++) {
			struct operation *o = &sends[sent++];
			*o = (struct operation){to, tag_of(rank, to, i), length_of(rank, to, i)};
			o->buf = malloc(o->room);
			for (int j = 0, first = first_byte(rank, to, i); j < o->room; j++) o->buf[j] = first + j;
			int way = choose(16);
			if (way < 4 && o->room <= 1024) {
				EITHER((way ? MPI_Send : MPI_Bsend)(ARGUMENTS(o)));
			} else if (way == 4) {
				(choose(2) ? MPI_Send_init : choose(2) ? MPI_Ssend_init : MPI_Bsend_init)(ARGUMENTS(o), &persistent[prepared]);
				start_prepared(o);
			} else {
				EITHER((way == 5 || way == 7 ? MPI_Issend : way == 6 ? MPI_Ibsend : MPI_Isend)(ARGUMENTS(o), request_for(o)));
			}
		}
}

// plan lists the receives: in order with any tag, or shuffled and perhaps from any source.
static void plan(void) {
	int way = choose(4);
	for (int from = 0; from < size; from++)
		for (int i = 0; i < count_of(from, rank); i++)
			receives[received++] = (struct operation){way == 2 ? MPI_ANY_SOURCE : from, way == 0 && choose(2) ? MPI_ANY_TAG : tag_of(from, rank, i),
				way < 2 ? length_of(from, rank, i) + choose(2) : has_long() ? LONGEST : 1024};
	for (int i = 0; i < received; i++) {
		struct operation *other = &receives[way < 2 ? i : i + choose(received - i)], o = *other;
		*other = receives[i], receives[i] = o;
		receives[i].buf = malloc(o.room);
	}
}

static void post_receive(struct operation *o) {
	if (choose(8)) {
		EITHER(MPI_Irecv(ARGUMENTS(o), request_for(o)));
	} else {
		MPI_Recv_init(ARGUMENTS(o), &persistent[prepared]);
		start_prepared(o);
	}
}

// The receive that follows a probe gets the probed message, even with the same wildcards.
static void receive_now(struct operation *o) {
	MPI_Status probed;
	MPI_Message message;
	MPI_Request q;
	int way = choose(6), found = 0;
	if (way == 0) EITHER(MPI_Probe(o->peer, o->tag, WORLD, &probed));
	while (way == 1 && !found) EITHER(MPI_Iprobe(o->peer, o->tag, WORLD, &found, &probed));
	while (way == 2 && !found) EITHER(MPI_Improbe(o->peer, o->tag, WORLD, &found, &message, &probed));
	if (way == 3) EITHER(MPI_Mprobe(o->peer, o->tag, WORLD, &message, &probed));
	if (way != 2 && way != 3) {
		EITHER(MPI_Recv(ARGUMENTS(o), &o->status));
	} else if (choose(2)) {
		EITHER(MPI_Mrecv(o->buf, o->room, MPI_BYTE, &message, &o->status));
	} else {
		EITHER(MPI_Imrecv(o->buf, o->room, MPI_BYTE, &message, &q));
		EITHER(MPI_Wait(&q, &o->status));
	}
	if (way <= 3) {
		int expected, got;
		MPI_Get_count(&probed, MPI_BYTE, &expected), MPI_Get_count(&o->status, MPI_BYTE, &got);
		CHECK(probed.MPI_SOURCE == o->status.MPI_SOURCE && probed.MPI_TAG == o->status.MPI_TAG && expected == got);
	}
}

static void completed(int i, MPI_Status status) {
	CHECK(owners[i]);
	owners[i]->status = status, owners[i] = NULL;
}

static void complete_requests(void) {
	static MPI_Status statuses[2 * ALL_MESSAGES];
	static int indices[2 * ALL_MESSAGES];
	for (int left = started, way = choose(8), n; left > 0; left -= n) {
		int first = 0, done = 1;
		if (choose(16) == 0) way = choose(8);
		while (!owners[first]) first++;
		n = 1, indices[0] = first;
		switch (way) {
		case 0: EITHER(MPI_Wait(&requests[first], statuses)); break;
		case 1: EITHER(MPI_Test(&requests[first], &n, statuses)); break;
		case 2: EITHER(MPI_Waitany(started, requests, indices, statuses)); break;
		case 3: EITHER(MPI_Testany(started, requests, indices, &n, statuses)); break;
		case 4: EITHER(MPI_Waitsome(started, requests, &n, indices, statuses)); break;
		case 5: EITHER(MPI_Testsome(started, requests, &n, indices, statuses)); break;
		default:
			EITHER((way == 6 ? MPI_Waitall(started, requests, statuses) : MPI_Testall(started, requests, &done, statuses)));
			n = 0;
			for (int i = 0; done && i < started; i++)
				if (owners[i])
					statuses[n] = statuses[i], indices[n++] = i;
				else
					CHECK(statuses[i].MPI_SOURCE == MPI_ANY_SOURCE && statuses[i].MPI_TAG == MPI_ANY_TAG);
		}
		for (int i = 0; i < n; i++) completed(indices[i], statuses[i]);
	}
	int live = 0;
	for (int i = 0; i < started; i++) live += requests[i] != MPI_REQUEST_NULL;
	CHECK(live == prepared);
	while (prepared > 0) MPI_Request_free(&persistent[--prepared]);
}

static void check_receives(void) {
	bool taken[MOST_RANKS][MOST] = {0};
	for (struct operation *o = receives; o < receives + received; o++) {
		int from = o->status.MPI_SOURCE, i = 0, length;
		CHECK(from >= 0 && from < size && (o->peer == from || o->peer == MPI_ANY_SOURCE));
		while (i < count_of(from, rank) && (taken[from][i] || (o->tag != MPI_ANY_TAG && o->tag != tag_of(from, rank, i)))) i++;
		CHECK(i < count_of(from, rank));
		taken[from][i] = true;
		EITHER(MPI_Get_count(&o->status, MPI_BYTE, &length));
		CHECK(o->status.MPI_TAG == tag_of(from, rank, i) && length == length_of(from, rank, i));
		for (int j = 0, first = first_byte(from, rank, i); j < length; j++) CHECK(o->buf[j] == (uint8_t)(first + j));
	}
}

// A Go rank sends this word with its type's code.
static void pass_a_word(void) {
	int next = (rank + 1) % size, last = (rank + size - 1) % size, tag = round_now * (TAGS + 1) + TAGS;
	double out = round_now + rank, in = out;
	MPI_Request q = MPI_REQUEST_NULL;
	switch (choose(4)) {
	case 0: EITHER(MPI_Sendrecv(&out, 1, MPI_DOUBLE, next, tag, &in, 1, MPI_DOUBLE, last, tag, WORLD, MPI_STATUS_IGNORE)); break;
	case 1: EITHER(MPI_Sendrecv_replace(&in, 1, MPI_DOUBLE, next, tag, last, tag, WORLD, MPI_STATUS_IGNORE)); break;
	case 2: EITHER(MPI_Isendrecv(&out, 1, MPI_DOUBLE, next, tag, &in, 1, MPI_DOUBLE, last, tag, WORLD, &q)); break;
	default: EITHER(MPI_Isendrecv_replace(&in, 1, MPI_DOUBLE, next, tag, last, tag, WORLD, &q));
	}
	EITHER(MPI_Wait(&q, MPI_STATUS_IGNORE));
	CHECK(in == round_now + last);
}

static void exchange_messages(int rounds) {
	MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0);
	for (round_now = 0; round_now < rounds; round_now++) {
		sent = received = started = 0;
		plan();
		int early = choose(2) ? received : choose(received + 1);
		for (int i = 0; i < early; i++) post_receive(&receives[i]);
		if (choose(256) == 0) usleep(2000); // for the progress goroutine
		send_all();
		for (int i = early; i < received; i++) (choose(4) ? receive_now : post_receive)(&receives[i]);
		complete_requests();
		check_receives();
		pass_a_word();
		while (sent > 0) free(sends[--sent].buf);
		while (received > 0) free(receives[--received].buf);
	}
}

// Rounds of one-sided calls. In each, every rank adds 1 to the first three words of every
// part, under one kind of epoch, and holds C's operations against Go's on words of its own.

enum { ATOMIC, BULK, LOCKED, OWN, WORDS = OWN + 2 * MOST_RANKS };
enum { FENCE, PSCW, EXCLUSIVE, LOCK_ALL, EPOCHS };

static MPI_Win win;

static void add_one(int to, bool may_flush) {
	static const int64_t one = 1, ones[] = {1, 1};
	static int64_t old;
	int64_t expected = 0, next = 1;
	MPI_Request q = MPI_REQUEST_NULL;
	for (int word = ATOMIC, way = choose(may_flush ? 32 : 2); word <= BULK; word++)
		switch (way < 31 ? way % 6 : 6) {
		case 0: EITHER(MPI_Accumulate(&one, 1, MPI_INT64_T, to, word, 1, MPI_INT64_T, MPI_SUM, win)); break;
		case 1: EITHER(MPI_Fetch_and_op(&one, &old, MPI_INT64_T, to, word, MPI_SUM, win)); break;
		case 2: EITHER(MPI_Get_accumulate(&one, 1, MPI_INT64_T, &old, 1, MPI_INT64_T, to, word, 1, MPI_INT64_T, MPI_SUM, win)); break;
		case 3:
		case 4:
			EITHER((way % 2 ? MPI_Raccumulate(&one, 1, MPI_INT64_T, to, word, 1, MPI_INT64_T, MPI_SUM, win, &q)
				: MPI_Rget_accumulate(&one, 1, MPI_INT64_T, &old, 1, MPI_INT64_T, to, word, 1, MPI_INT64_T, MPI_SUM, win, &q)));
			EITHER(MPI_Wait(&q, MPI_STATUS_IGNORE));
			break;
		case 5:
			for (;; expected = old, next = old + 1) {
				EITHER(MPI_Compare_and_swap(&next, &expected, &old, MPI_INT64_T, to, word, win));
				EITHER(MPI_Win_flush_local(to, win));
				if (old == expected) break;
			}
			break;
		default: // shuts the gate
			EITHER(MPI_Accumulate(ones, 2, MPI_INT64_T, to, word++, 2, MPI_INT64_T, MPI_SUM, win));
		}
}

// apply does one of the calls, which may be wrong, on the word at disp.
static int apply(uint64_t choice, uint64_t *result, int to, MPI_Aint disp) {
	static const MPI_Datatype types[] = {MPI_INT, MPI_UNSIGNED, MPI_LONG, MPI_UINT64_T, MPI_DOUBLE, MPI_FLOAT, MPI_SHORT, MPI_2INT, MPI_DATATYPE_NULL};
	static const MPI_Op ops[] = {MPI_SUM, MPI_MIN, MPI_MAX, MPI_BAND, MPI_BOR, MPI_BXOR, MPI_REPLACE, MPI_NO_OP, MPI_LAND, MPI_LOR, MPI_PROD, MPI_OP_NULL};
	MPI_Datatype type = types[mix(choice, 1) % 9];
	MPI_Op op = ops[mix(choice, 2) % 12];
	uint64_t operand = mix(choice, 3) % 16 ? mix(choice, 4) * 0x101 : -1, compare = mix(choice, 5) % 2 ? *result : operand;
	void *origin = mix(choice, 6) % 32 ? &operand : NULL;
	if (mix(choice, 7) % 32 == 0) disp = mix(choice, 8) % 2 ? WORDS : -1;
	if (mix(choice, 9) % 32 == 0) to = mix(choice, 10) % 2 ? size : MPI_PROC_NULL;
	int code;
	switch (choice % 5) {
	case 0: code = MPI_Put(origin, 1, type, to, disp, 1, type, win); break;
	case 1: code = MPI_Get(result, 1, type, to, disp, 1, type, win); break;
	case 2: code = MPI_Accumulate(origin, 1, type, to, disp, 1, type, op, win); break;
	case 3: code = MPI_Fetch_and_op(origin, result, type, to, disp, op, win); break;
	default: code = MPI_Compare_and_swap(origin, &compare, result, type, to, disp, win);
	}
	MPI_Win_flush_all(win);
	return code;
}

static void compare_with_go(int to) {
	MPI_Aint own = OWN + 2 * rank;
	uint64_t results[2] = {0}, words[2];
	MPI_Request q;
	MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
	for (int i = 0; i < 8; i++) {
		uint64_t choice = choose(1 << 30);
		int code = apply(choice, &results[0], to, own);
		suspend(1);
		CHECK(apply(choice, &results[1], to, own + 1) == code);
		suspend(-1);
		EITHER(MPI_Rget(words, 2, MPI_UINT64_T, to, own, 2, MPI_UINT64_T, win, &q));
		EITHER(MPI_Wait(&q, MPI_STATUS_IGNORE));
		CHECK(results[0] == results[1] && words[0] == words[1]);
	}
	MPI_Win_set_errhandler(win, MPI_ERRORS_ARE_FATAL);
}

// accumulate_runs does each accumulate twice, on memory that starts alike: once as it comes, and once in Go.
static void accumulate_runs(int rounds) {
	enum { LONGEST = 80 };
	static const MPI_Datatype types[] = {MPI_DOUBLE, MPI_DOUBLE, MPI_DOUBLE, MPI_INT, MPI_UNSIGNED, MPI_LONG, MPI_FLOAT};
	static const MPI_Op ops[] = {MPI_SUM, MPI_SUM, MPI_SUM, MPI_MIN, MPI_MAX, MPI_REPLACE, MPI_NO_OP, MPI_BXOR, MPI_LAND};
	static const uint64_t odd[] = {0, 1ull << 63, 0x7ffull << 52, 0xfffull << 52, -1};
	uint64_t (*parts)[LONGEST], operands[LONGEST], results[2][LONGEST] = {0};
	MPI_Win_allocate(2 * sizeof *parts, 1, MPI_INFO_NULL, WORLD, &parts, &win);
	MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
	MPI_Win_lock_all(0, win);
	int stayed = 0;
	for (int round = 0; round < rounds; round++) {
		for (int i = 0; i < LONGEST; i++) {
			parts[0][i] = parts[1][i] = choose(128) ? mix(round, i) * 0x101 : odd[choose(5)];
			operands[i] = choose(128) ? parts[0][i] + choose(9) : odd[choose(5)];
		}
		MPI_Datatype t = types[choose(7)];
		MPI_Op op = ops[choose(9)];
		int n = choose(choose(2) ? 20 : LONGEST), shift = 4 * choose(2), fetches = choose(2), overlaps = choose(16) == 0, codes[2];
		for (int in_go = 0; in_go < 2; in_go++) {
			void *origin = overlaps ? parts[in_go] : operands;
			MPI_Aint disp = in_go * sizeof *parts + shift;
			long before = entries;
			suspend(in_go);
			codes[in_go] = fetches ? MPI_Get_accumulate(origin, n, t, results[in_go], n, t, rank, disp, n, t, op, win)
				: MPI_Accumulate(origin, n, t, rank, disp, n, t, op, win);
			suspend(-in_go);
			stayed += n > 1 && entries == before;
		}
		MPI_Win_flush(rank, win);
		CHECK(codes[0] == codes[1] && !memcmp(parts[0], parts[1], sizeof *parts) && !memcmp(results[0], results[1], sizeof *results));
	}
	CHECK(stayed > rounds / 20);
	MPI_Win_unlock_all(win);
	MPI_Win_free(&win);
}

static void add_under_lock(int to) {
	int64_t count;
	EITHER(MPI_Win_lock(MPI_LOCK_EXCLUSIVE, to, 0, win));
	EITHER(MPI_Get(&count, 1, MPI_INT64_T, to, LOCKED, 1, MPI_INT64_T, win));
	EITHER(MPI_Win_flush(to, win));
	if (count++, choose(512) == 0) usleep(2000); // the others go to sleep
	EITHER(MPI_Put(&count, 1, MPI_INT64_T, to, LOCKED, 1, MPI_INT64_T, win));
	add_one(to, true);
	EITHER(MPI_Win_unlock(to, win));
}

static void access_windows(int rounds, bool created) {
	int64_t *words, locked = 0;
	MPI_Group all, others;
	MPI_Comm_group(WORLD, &all);
	MPI_Group_excl(all, 1, &rank, &others);
	if (created)
		MPI_Win_create(words = malloc(8 * WORDS), 8 * WORDS, 8, MPI_INFO_NULL, WORLD, &win);
	else
		MPI_Win_allocate(8 * WORDS, 8, MPI_INFO_NULL, WORLD, &words, &win);
	memset(words, 0, 8 * WORDS);
	MPI_Barrier(WORLD);
	for (int round = 0, last = FENCE; round < rounds; round++) {
		int epoch = mix(seed, round / 8) % EPOCHS;
		if (epoch != last) MPI_Barrier(WORLD);
		if ((last = epoch) == FENCE) {
			EITHER(MPI_Win_fence(0, win));
			if (round % 8) CHECK(words[ATOMIC] == round * (size - 1));
			EITHER(MPI_Win_fence(MPI_MODE_NOPRECEDE, win));
		} else if (epoch == PSCW) {
			EITHER(MPI_Win_post(others, 0, win));
			EITHER(MPI_Win_start(others, 0, win));
		} else if (epoch == LOCK_ALL) {
			EITHER(MPI_Win_lock_all(0, win));
			compare_with_go(choose(size));
		}
		for (int to = 0; to < size; to++)
			if (to != rank) epoch == EXCLUSIVE ? add_under_lock(to) : add_one(to, epoch == LOCK_ALL);
		if (epoch == FENCE) {
			EITHER(MPI_Win_fence(MPI_MODE_NOSUCCEED, win));
		} else if (epoch == PSCW) {
			EITHER(MPI_Win_complete(win));
			EITHER(MPI_Win_wait(win));
			CHECK(words[ATOMIC] == (round + 1) * (size - 1));
		} else if (epoch == LOCK_ALL) {
			EITHER(MPI_Win_unlock_all(win));
		}
		locked += epoch == EXCLUSIVE;
	}
	MPI_Barrier(WORLD);
	EITHER(MPI_Win_sync(win));
	CHECK(words[ATOMIC] == rounds * (size - 1) && words[BULK] == words[ATOMIC] && words[LOCKED] == locked * (size - 1));
	MPI_Win_free(&win);
	if (created) free(words);
}

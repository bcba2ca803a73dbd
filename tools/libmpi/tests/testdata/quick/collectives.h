// Short collectives in a changing order and in all three forms. Each is made twice, and
// must give the same bits whether it may stay in C or is left to Go.

enum { ELEMENTS = 4, KINDS = 20 };

// On two ranks the ring has each edge twice. In the slope a rank sends to all that are above it.
static MPI_Comm ring_of_ranks, slope;

struct buffers {
	uint64_t out[ELEMENTS * MOST_RANKS], in[ELEMENTS * MOST_RANKS];
};

#define FORMS(Name, name, ...) \
	(form == 0 ? MPI_##Name(__VA_ARGS__) : form == 1 ? MPI_I##name(__VA_ARGS__, q) : MPI_##Name##_init(__VA_ARGS__, MPI_INFO_NULL, q))

static int collect(uint64_t choice, int form, struct buffers *b, MPI_Request *q) {
	static const MPI_Datatype types[] = {MPI_DOUBLE, MPI_DOUBLE, MPI_INT, MPI_UNSIGNED, MPI_LONG, MPI_UINT64_T, MPI_FLOAT};
	static const MPI_Op ops[] = {MPI_SUM, MPI_MIN, MPI_MAX, MPI_PROD, MPI_BAND, MPI_BOR, MPI_BXOR, MPI_LAND, MPI_LOR};
	MPI_Datatype t = types[mix(choice, 1) % 7];
	MPI_Op op = ops[mix(choice, 2) % (t == MPI_DOUBLE || t == MPI_FLOAT ? 4 : 9)];
	int n = mix(choice, 3) % (ELEMENTS + 1), root = mix(choice, 4) % size, in_place = mix(choice, 5) % 3 == 0;
	void *out = in_place ? MPI_IN_PLACE : b->out, *rooted = rank == root ? out : b->out;
	// The v forms have blocks of several sizes, in either order. A persistent one copies these lists.
	int counts[MOST_RANKS], pairs[MOST_RANKS], displs[MOST_RANKS];
	for (int i = 0; i < size; i++) {
		counts[i] = mix(choice, 7 + i) % 3, pairs[i] = mix(choice, 7 + i + rank) % 3;
		displs[i] = ELEMENTS * (mix(choice, 20) % 2 ? i : size - 1 - i) + mix(choice, 21) % 2;
	}
	switch (choice % KINDS) {
	case 0: return FORMS(Barrier, barrier, WORLD);
	case 1: return FORMS(Bcast, bcast, b->in, n, t, root, WORLD);
	case 2: return FORMS(Gather, gather, rooted, n, t, b->in, n, t, root, WORLD);
	case 3: return FORMS(Scatter, scatter, b->out, n, t, in_place && rank == root ? MPI_IN_PLACE : b->in, n, t, root, WORLD);
	case 4: return FORMS(Allgather, allgather, out, n, t, b->in, n, t, WORLD);
	case 5: return FORMS(Alltoall, alltoall, out, n, t, b->in, n, t, WORLD);
	case 6: return FORMS(Reduce, reduce, rooted, b->in, n, t, op, root, WORLD);
	case 7: return FORMS(Allreduce, allreduce, out, b->in, n, t, op, WORLD);
	case 8: return FORMS(Reduce_scatter_block, reduce_scatter_block, out, b->in, n, t, op, WORLD);
	case 9: return FORMS(Scan, scan, out, b->in, n, t, op, WORLD);
	case 10: return FORMS(Gatherv, gatherv, rooted, counts[rank], t, b->in, counts, displs, t, root, WORLD);
	case 11: return FORMS(Scatterv, scatterv, b->out, counts, displs, t, in_place && rank == root ? MPI_IN_PLACE : b->in, counts[rank], t, root, WORLD);
	case 12: return FORMS(Allgatherv, allgatherv, out, counts[rank], t, b->in, counts, displs, t, WORLD);
	case 13: return FORMS(Alltoallv, alltoallv, out, pairs, displs, t, b->in, pairs, displs, t, WORLD);
	case 14:
		MPI_Type_size(t, &n);
		for (int i = 0; i < size; i++) displs[i] *= n;
		MPI_Datatype each[MOST_RANKS] = {t, t, t, t};
		return FORMS(Alltoallw, alltoallw, out, pairs, displs, each, b->in, pairs, displs, each, WORLD);
	case 15: return FORMS(Neighbor_allgather, neighbor_allgather, b->out, n, t, b->in, n, t, slope);
	case 16: return FORMS(Neighbor_alltoall, neighbor_alltoall, b->out, n, t, b->in, n, t, in_place ? slope : ring_of_ranks);
	case 17: return FORMS(Neighbor_allgatherv, neighbor_allgatherv, b->out, counts[rank], t, b->in, counts, displs, t, slope);
	case 18: return FORMS(Neighbor_alltoallv, neighbor_alltoallv, b->out, pairs + rank + 1, displs, t, b->in, pairs, displs, t, slope);
	default: return FORMS(Exscan, exscan, out, b->in, n, t, op, WORLD);
	}
}

// The words include both zeros, both infinities and a NaN.
static void fill(struct buffers *b, uint64_t key) {
	static const uint64_t odd[] = {0, 0, 1ull << 63, 1ull << 63, 0x7ffull << 52, 0xfffull << 52, -1};
	for (int i = 0; i < ELEMENTS * MOST_RANKS; i++) {
		uint64_t x = mix(key, i);
		b->out[i] = b->in[i] = x % 14 < 7 ? odd[x % 7] : x * 0x101;
	}
}

static void run_collectives(int rounds) {
	static const int ranks[MOST_RANKS + 1] = {0, 1, 2, 3}, weights[MOST_RANKS];
	MPI_Cart_create(WORLD, 1, &size, &(int){1}, 0, &ring_of_ranks);
	MPI_Dist_graph_create_adjacent(WORLD, rank, ranks, weights, size - 1 - rank, ranks + rank + 1, weights, MPI_INFO_NULL, 0, &slope);
	for (int round = 0; round < rounds / 4; round++) {
		uint64_t choices[] = {mix(seed, round), mix(seed, round + 1)};
		int form = mix(choices[0], 6) % 3, repeats = form == 2 ? 100 : 10;
		struct buffers b[2], first;
		MPI_Request q[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
		for (int i = 0; form == 2 && i < 2; i++) collect(choices[i], form, &b[i], &q[i]);
		for (int turn = 0; turn < 2 * repeats; turn++) {
			int i = turn / 2 % 3 == 0, in_go = turn % 2 != rank % 2;
			fill(&b[i], mix(mix(round, turn / 2), rank));
			if (choose(2048) == 0) usleep(1000);
			suspend(in_go);
			CHECK((form == 2 ? MPI_Start(&q[i]) : collect(choices[i], form, &b[i], &q[i])) == MPI_SUCCESS);
			MPI_Wait(&q[i], MPI_STATUS_IGNORE);
			suspend(-in_go);
			if (turn % 2 == 0) first = b[i];
			CHECK(memcmp(&first, &b[i], sizeof first) == 0);
		}
		for (int i = 0; form == 2 && i < 2; i++) MPI_Request_free(&q[i]);
	}
}

// A root that only writes runs ahead of its readers until its slots are full, and they catch up in batches.
static void stream_from_root(int rounds) {
	for (int round = 0; round < 8 * rounds; round++) {
		int word = rank == 0 ? round : -1;
		if (choose(2048) == 0) usleep(1000);
		EITHER(MPI_Bcast(&word, 1, MPI_INT, 0, WORLD));
		CHECK(word == round);
	}
}

// A Go rank makes these too.
static void sum_up(int rounds) {
	for (int round = 0; round < rounds; round++) {
		double mine = round + rank, all;
		EITHER(MPI_Allreduce(&mine, &all, 1, MPI_DOUBLE, MPI_SUM, WORLD));
		CHECK(all == size * round + size * (size - 1) / 2);
		EITHER(MPI_Bcast(&mine, 1, MPI_DOUBLE, round % size, WORLD));
		CHECK(mine == round + round % size);
		if (round % 4 == 0) EITHER(MPI_Barrier(WORLD));
	}
}

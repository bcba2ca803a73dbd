// Room for long arrays, and the lengths that a call's arguments only imply.
#include "layer.h"

struct block {
	size_t size;
	word data[];
};

// Blocks are kept, so that a loop allocates nothing. A call has two arrays at most,
// and a callback or another thread may be in one too.
enum { SPARES = 8 };
static struct block *spares[SPARES];

void *borrow_block(struct room *r, size_t size) {
	struct block *b = NULL;
	for (int i = 0; i < SPARES && !b; i++) b = __atomic_exchange_n(&spares[i], NULL, __ATOMIC_ACQUIRE);
	if (!b || b->size < size) {
		free(b);
		b = allocate(sizeof *b + size);
		b->size = size;
	}
	r->block = b;
	return b->data;
}

void return_block(struct block *b) {
	for (int i = 0; i < SPARES && b; i++) b = __atomic_exchange_n(&spares[i], b, __ATOMIC_ACQ_REL);
	free(b);
}

// usable leaves the error about a null or wild communicator to the call itself.
static handle usable(MPI_Comm comm) { return comm == MPI_COMM_NULL ? 0 : Comm_in(comm); }

int peers(MPI_Comm comm) {
	handle c = usable(comm);
	int inter, n = 0;
	if (c && !Tandem_Comm_test_inter(c, &inter)) (inter ? Tandem_Comm_remote_size : Tandem_Comm_size)(c, &n);
	return n;
}

static int degree(MPI_Comm comm, int outgoing) {
	handle c = usable(comm);
	int topology, rank, weighted, n[2] = {0};
	if (!c || Tandem_Topo_test(c, &topology)) return 0;
	switch (topology) {
	case STD_CART:
		Tandem_Cartdim_get(c, n);
		return 2 * *n;
	case STD_GRAPH:
		Tandem_Comm_rank(c, &rank);
		Tandem_Graph_neighbors_count(c, rank, n);
		return *n;
	case STD_DIST_GRAPH:
		Tandem_Dist_graph_neighbors_count(c, &n[0], &n[1], &weighted);
	}
	return n[outgoing];
}

int sources(MPI_Comm comm) { return degree(comm, 0); }
int destinations(MPI_Comm comm) { return degree(comm, 1); }

// at_root returns the sum of count lengths, or count if there are none. Other ranks
// than the root may pass anything, and get 0.
int at_root(int root, MPI_Comm comm, int count, const int *lengths) {
	handle c = usable(comm);
	int rank, sum = 0;
	if (!c || Tandem_Comm_rank(c, &rank) || rank != root) return 0;
	if (!lengths) return count;
	for (int i = 0; i < count; i++) sum += lengths[i];
	return sum;
}

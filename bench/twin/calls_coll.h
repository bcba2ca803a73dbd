/* The collective calls: see calls_coll.go. */

enum { ROOT = 0 };

static struct {
    MPI_Comm comm;
    int *counts, *displs, *byte_displs;
    MPI_Aint *long_displs;
    MPI_Datatype *types;
    int ranks, blocks; /* that are summed; that a neighbour sends and that differ */
} g;

/* COLLECTIVE defines a function that makes a call in the chosen form. In the persistent one, it only prepares. */
#define COLLECTIVE(name, Name, Iname, ...)                             \
    MAY_BE_ABSENT(MPI_##Name##_init)                                   \
    static void call_##name(void)                                      \
    {                                                                  \
        if (c.form == BLOCKING) {                                      \
            MPI_##Name(__VA_ARGS__);                                   \
        } else if (c.form == NONBLOCKING) {                            \
            MPI_##Iname(__VA_ARGS__, c.requests);                      \
            wait_for(c.requests);                                      \
        } else if (!(k.absent = !MPI_##Name##_init)) {                 \
            MPI_##Name##_init(__VA_ARGS__, MPI_INFO_NULL, c.requests); \
            c.persistent = 1;                                          \
        }                                                              \
    }

#define BLOCK(buffer) c.buffer, c.count, MPI_DOUBLE
#define BLOCKS(buffer) c.buffer, g.counts, g.displs, MPI_DOUBLE
#define TYPED(buffer, displs) c.buffer, g.counts, g.displs, g.types
#define SUM(counts) c.send, c.recv, counts, MPI_DOUBLE, MPI_SUM

COLLECTIVE(barrier, Barrier, Ibarrier, g.comm)
COLLECTIVE(bcast, Bcast, Ibcast, rank == ROOT ? c.send : c.recv, c.count, MPI_DOUBLE, ROOT, g.comm)
COLLECTIVE(gather, Gather, Igather, BLOCK(send), BLOCK(recv), ROOT, g.comm)
COLLECTIVE(gatherv, Gatherv, Igatherv, BLOCK(send), BLOCKS(recv), ROOT, g.comm)
COLLECTIVE(scatter, Scatter, Iscatter, BLOCK(send), BLOCK(recv), ROOT, g.comm)
COLLECTIVE(scatterv, Scatterv, Iscatterv, BLOCKS(send), BLOCK(recv), ROOT, g.comm)
COLLECTIVE(allgather, Allgather, Iallgather, BLOCK(send), BLOCK(recv), g.comm)
COLLECTIVE(allgatherv, Allgatherv, Iallgatherv, BLOCK(send), BLOCKS(recv), g.comm)
COLLECTIVE(alltoall, Alltoall, Ialltoall, BLOCK(send), BLOCK(recv), g.comm)
COLLECTIVE(alltoallv, Alltoallv, Ialltoallv, BLOCKS(send), BLOCKS(recv), g.comm)
COLLECTIVE(alltoallw, Alltoallw, Ialltoallw, TYPED(send, byte_displs), TYPED(recv, byte_displs), g.comm)
COLLECTIVE(reduce, Reduce, Ireduce, SUM(c.count), ROOT, g.comm)
COLLECTIVE(allreduce, Allreduce, Iallreduce, SUM(c.count), g.comm)
COLLECTIVE(reducescatter, Reduce_scatter, Ireduce_scatter, SUM(g.counts), g.comm)
COLLECTIVE(reducescatterblock, Reduce_scatter_block, Ireduce_scatter_block, SUM(c.count), g.comm)
COLLECTIVE(scan, Scan, Iscan, SUM(c.count), g.comm)
COLLECTIVE(exscan, Exscan, Iexscan, SUM(c.count), g.comm)
COLLECTIVE(neighborallgather, Neighbor_allgather, Ineighbor_allgather, BLOCK(send), BLOCK(recv), g.comm)
COLLECTIVE(neighborallgatherv, Neighbor_allgatherv, Ineighbor_allgatherv, BLOCK(send), BLOCKS(recv), g.comm)
COLLECTIVE(neighboralltoall, Neighbor_alltoall, Ineighbor_alltoall, BLOCK(send), BLOCK(recv), g.comm)
COLLECTIVE(neighboralltoallv, Neighbor_alltoallv, Ineighbor_alltoallv, BLOCKS(send), BLOCKS(recv), g.comm)
COLLECTIVE(neighboralltoallw, Neighbor_alltoallw, Ineighbor_alltoallw, TYPED(send, long_displs), TYPED(recv, long_displs), g.comm)

static double sum_over(size_t i) { return g.ranks * value(0, i) + g.ranks * (g.ranks - 1) / 2; }

static double want_broadcast(size_t i) { return value(ROOT, i); }
static double want_gathered(size_t i) { return value(i / c.count, i % c.count); }
static double want_scattered(size_t i) { return value(ROOT, rank * c.count + i); }
static double want_transposed(size_t i) { return value(i / c.count, rank * c.count + i % c.count); }
static double want_own_sum(size_t i) { return sum_over(rank * c.count + i); }

static double want_from_neighbors(size_t i)
{
    int side = i / c.count;
    return value((rank + size - 1 + 2 * side) % size, (1 - side) % g.blocks * c.count + i % c.count);
}

static void start_one(void)
{
    MPI_Start(c.requests);
    wait_for(c.requests);
}

static void free_ring(void) { MPI_Comm_free(&g.comm); }

static void describe_blocks(void)
{
    g.counts = aligned(size * sizeof *g.counts);
    g.displs = aligned(size * sizeof *g.displs);
    g.byte_displs = aligned(size * sizeof *g.byte_displs);
    g.long_displs = aligned(size * sizeof *g.long_displs);
    g.types = aligned(size * sizeof *g.types);
    for (int i = 0; i < size; i++) {
        g.counts[i] = c.count;
        g.displs[i] = i * c.count;
        g.long_displs[i] = g.byte_displs[i] = i * c.count * sizeof(double);
        g.types[i] = MPI_DOUBLE;
    }
}

static void collective_setup(void)
{
    int at_root = rank == ROOT;
    const struct {
        int chosen;
        void (*call)(void);
        int sent, received; /* blocks */
        double (*want)(size_t);
        int ranks; /* that are summed */
    } all[] = {
        {is(2, "barrier"), call_barrier, 0, 0, NULL, 0},
        {is(2, "bcast"), call_bcast, at_root, !at_root, want_broadcast, 0},
        {is(2, "gather"), call_gather, 1, at_root * size, want_gathered, 0},
        {is(2, "gatherv"), call_gatherv, 1, at_root * size, want_gathered, 0},
        {is(2, "scatter"), call_scatter, at_root * size, 1, want_scattered, 0},
        {is(2, "scatterv"), call_scatterv, at_root * size, 1, want_scattered, 0},
        {is(2, "allgather"), call_allgather, 1, size, want_gathered, 0},
        {is(2, "allgatherv"), call_allgatherv, 1, size, want_gathered, 0},
        {is(2, "alltoall"), call_alltoall, size, size, want_transposed, 0},
        {is(2, "alltoallv"), call_alltoallv, size, size, want_transposed, 0},
        {is(2, "alltoallw"), call_alltoallw, size, size, want_transposed, 0},
        {is(2, "reduce"), call_reduce, 1, at_root, sum_over, size},
        {is(2, "allreduce"), call_allreduce, 1, 1, sum_over, size},
        {is(2, "reducescatter"), call_reducescatter, size, 1, want_own_sum, size},
        {is(2, "reducescatterblock"), call_reducescatterblock, size, 1, want_own_sum, size},
        {is(2, "scan"), call_scan, 1, 1, sum_over, rank + 1},
        {is(2, "exscan"), call_exscan, 1, 1, sum_over, rank},
        {is(2, "neighborallgather"), call_neighborallgather, 1, 2, want_from_neighbors, 0},
        {is(2, "neighborallgatherv"), call_neighborallgatherv, 1, 2, want_from_neighbors, 0},
        {is(2, "neighboralltoall"), call_neighboralltoall, 2, 2, want_from_neighbors, 0},
        {is(2, "neighboralltoallv"), call_neighboralltoallv, 2, 2, want_from_neighbors, 0},
        {is(2, "neighboralltoallw"), call_neighboralltoallw, 2, 2, want_from_neighbors, 0},
    }, *it = all;
    while (!it->chosen)
        require(++it < all + sizeof all / sizeof *all, "no such call");
    call_buffers(it->sent, it->received);
    describe_blocks();
    g.comm = WORLD;
    g.ranks = it->ranks;
    g.blocks = it->sent;
    if ((c.want = it->want) == sum_over && g.ranks == 0) /* the result is undefined */
        c.received = 0;
    if (c.want == want_from_neighbors) {
        MPI_Cart_create(WORLD, 1, &size, (int[]){1}, 0, &g.comm);
        c.finish = free_ring;
        if (size == 2 && g.blocks == 2) {
            g.blocks = 1;
            memcpy(c.send + c.count, c.send, c.count * sizeof(double));
        }
    }
    c.step = it->call;
    if ((c.form = form()) == PERSISTENT) {
        it->call();
        c.step = start_one;
    }
}

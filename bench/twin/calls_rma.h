/* The one-sided calls: see calls_rma.go. */

enum { PUT, GET, ACCUMULATE, GET_ACCUMULATE, FETCH_AND_OP, COMPARE_AND_SWAP, RPUT, RGET, RACCUMULATE, RGET_ACCUMULATE };
enum { FENCE, PSCW, EXCLUSIVE, SHARED, LOCK_ALL, FLUSH, FLUSH_LOCAL };

static struct {
    int op, sync, target, origin;
    double *local;
    int64_t operand, compare, old;
    MPI_Group origins, targets;
} w;

#define THERE w.target, 0, c.count, MPI_DOUBLE

static inline void operate(void)
{
    switch (w.op) {
    case PUT:
        MPI_Put(BLOCK(send), THERE, k.win);
        return;
    case GET:
        MPI_Get(BLOCK(recv), THERE, k.win);
        return;
    case ACCUMULATE:
        MPI_Accumulate(BLOCK(send), THERE, MPI_SUM, k.win);
        return;
    case GET_ACCUMULATE:
        MPI_Get_accumulate(BLOCK(send), BLOCK(recv), THERE, MPI_SUM, k.win);
        return;
    case FETCH_AND_OP:
        w.operand = 1;
        MPI_Fetch_and_op(&w.operand, &w.old, MPI_INT64_T, w.target, 0, MPI_SUM, k.win);
        return;
    case COMPARE_AND_SWAP:
        w.compare = w.operand++;
        MPI_Compare_and_swap(&w.operand, &w.compare, &w.old, MPI_INT64_T, w.target, 0, k.win);
        return;
    case RPUT:
        MPI_Rput(BLOCK(send), THERE, k.win, c.requests);
        break;
    case RGET:
        MPI_Rget(BLOCK(recv), THERE, k.win, c.requests);
        break;
    case RACCUMULATE:
        MPI_Raccumulate(BLOCK(send), THERE, MPI_SUM, k.win, c.requests);
        break;
    case RGET_ACCUMULATE:
        MPI_Rget_accumulate(BLOCK(send), BLOCK(recv), THERE, MPI_SUM, k.win, c.requests);
    }
    wait_for(c.requests);
}

static void one_sided_step(void)
{
    switch (w.sync) {
    case FENCE:
        operate();
        MPI_Win_fence(0, k.win);
        break;
    case PSCW:
        MPI_Win_post(w.origins, 0, k.win);
        MPI_Win_start(w.targets, 0, k.win);
        operate();
        MPI_Win_complete(k.win);
        MPI_Win_wait(k.win);
        break;
    case EXCLUSIVE:
    case SHARED:
        MPI_Win_lock(w.sync == SHARED ? MPI_LOCK_SHARED : MPI_LOCK_EXCLUSIVE, w.target, 0, k.win);
        operate();
        MPI_Win_unlock(w.target, k.win);
        break;
    case LOCK_ALL:
        MPI_Win_lock_all(0, k.win);
        operate();
        MPI_Win_unlock_all(k.win);
        break;
    case FLUSH:
        operate();
        MPI_Win_flush(w.target, k.win);
        break;
    case FLUSH_LOCAL:
        operate();
        MPI_Win_flush_local(w.target, k.win);
    }
}

/* effect returns the operation without a request that does what this one does. */
static int effect(void) { return w.op >= RPUT ? w.op - RPUT : w.op; }

static double want_fetched(size_t i) { return effect() == GET ? value(w.target, i) : (k.done - 1) * value(rank, i); }

static void one_sided_finish(void)
{
    if (w.sync >= FLUSH)
        MPI_Win_unlock_all(k.win);
    MPI_Barrier(WORLD);
    if (effect() >= FETCH_AND_OP)
        require(*(int64_t *)w.local == k.done && w.old == k.done - 1, "wrong count");
    else if (effect() != GET)
        for (int i = 0; i < c.count; i++)
            require(w.local[i] == (effect() == PUT ? 1 : k.done) * value(w.origin, i), "wrong data");
    MPI_Win_free(&k.win);
    MPI_Group_free(&w.origins);
    MPI_Group_free(&w.targets);
}

static void one_sided_setup(void)
{
    memset(&w, 0, sizeof w);
    w.op = PICK(2, "put", "get", "accumulate", "getaccumulate", "fetchandop", "compareandswap", "rput", "rget", "raccumulate", "rgetaccumulate");
    w.sync = PICK(3, "fence", "pscw", "exclusive", "shared", "lockall", "flush", "flushlocal");
    w.target = (rank + 1) % size;
    w.origin = (rank + size - 1) % size;
    call_buffers(effect() < FETCH_AND_OP, effect() == GET || effect() == GET_ACCUMULATE);
    if (PICK(4, "allocated", "created"))
        MPI_Win_create(w.local = aligned(k.bytes), k.bytes, 8, MPI_INFO_NULL, WORLD, &k.win);
    else /* whole cache lines for each rank, as Tandem allocates by itself */
        MPI_Win_allocate((k.bytes + LINE - 1) / LINE * LINE, 8, MPI_INFO_NULL, WORLD, &w.local, &k.win);
    memset(w.local, 0, k.bytes);
    if (effect() == GET) {
        memcpy(w.local, c.send, c.sent * sizeof(double));
        c.sent = 0;
    }
    MPI_Group world;
    MPI_Comm_group(WORLD, &world);
    MPI_Group_incl(world, 1, &w.origin, &w.origins);
    MPI_Group_incl(world, 1, &w.target, &w.targets);
    MPI_Group_free(&world);
    MPI_Barrier(WORLD);
    if (w.sync == FENCE)
        MPI_Win_fence(0, k.win);
    if (w.sync >= FLUSH)
        MPI_Win_lock_all(0, k.win);
    c.step = one_sided_step;
    c.want = want_fetched;
    c.finish = one_sided_finish;
}

/* The point-to-point calls: see calls_p2p.go and calls_complete.go. */

MAY_BE_ABSENT(MPI_Isendrecv)
MAY_BE_ABSENT(MPI_Isendrecv_replace)

enum { FEW = 4, HALO_NEIGHBORS = 6, BUFFERED_MESSAGES = 8 };
enum { STANDARD, SYNCHRONOUS, BUFFERED, READY, SENDRECV, REPLACE };
enum { ANY_SOURCE = 1, ANY_TAG = 2 };

static const struct send_mode {
    int (*send)(const void *, int, MPI_Datatype, int, int, MPI_Comm);
    int (*isend)(const void *, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);
    int (*init)(const void *, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);
} send_modes[] = {
    {MPI_Send, MPI_Isend, MPI_Send_init},
    {MPI_Ssend, MPI_Issend, MPI_Ssend_init},
    {MPI_Bsend, MPI_Ibsend, MPI_Bsend_init},
    {MPI_Rsend, MPI_Irsend, MPI_Rsend_init},
};

static struct {
    struct send_mode mode;
    int n, wildcard, probe, turn;
    struct {
        double *send, *recv;
        int dest, source;
    } routes[MANY];
    double *turns[2];
    void (*complete)(int n, MPI_Request *);
} p;

/* The arguments that send message i, that match it, and that receive it. */
#define OUT(i) p.routes[i].send, c.count, MPI_DOUBLE, p.routes[i].dest, i
#define MATCH(i) p.wildcard & ANY_SOURCE ? MPI_ANY_SOURCE : p.routes[i].source, p.wildcard & ANY_TAG ? MPI_ANY_TAG : i
#define IN(i) p.routes[i].recv, c.count, MPI_DOUBLE, MATCH(i)

static double want_routed(size_t i) { return value(p.routes[i / c.count].source, i); }

static void routes(int n, void (*step)(void))
{
    call_buffers(n, n);
    for (int i = 0; i < n; i++) {
        int distance = 1 + i % (size - 1);
        p.routes[i].send = c.send + i * c.count;
        p.routes[i].recv = c.recv + i * c.count;
        p.routes[i].dest = (rank + distance) % size;
        p.routes[i].source = (rank - distance + size) % size;
    }
    p.n = n;
    c.want = want_routed;
    c.step = step;
}

static void wait_each(int n, MPI_Request *requests)
{
    for (int i = 0; i < n; i++)
        wait_for(&requests[i]);
}

static void test_each(int n, MPI_Request *requests)
{
    for (int i = 0, done; i < n; i += !!done)
        MPI_Test(&requests[i], &done, MPI_STATUS_IGNORE);
}

static void wait_all(int n, MPI_Request *requests) { MPI_Waitall(n, requests, MPI_STATUSES_IGNORE); }

static void test_all(int n, MPI_Request *requests)
{
    for (int done = 0; !done;)
        MPI_Testall(n, requests, &done, MPI_STATUSES_IGNORE);
}

static void wait_any(int n, MPI_Request *requests)
{
    for (int left = n, index; left > 0; left--)
        MPI_Waitany(n, requests, &index, MPI_STATUS_IGNORE);
}

static void test_any(int n, MPI_Request *requests)
{
    for (int left = n, index, done; left > 0; left -= !!done)
        MPI_Testany(n, requests, &index, &done, MPI_STATUS_IGNORE);
}

static void wait_some(int n, MPI_Request *requests)
{
    for (int left = n, done, indices[2 * MANY]; left > 0; left -= done)
        MPI_Waitsome(n, requests, &done, indices, MPI_STATUSES_IGNORE);
}

static void test_some(int n, MPI_Request *requests)
{
    for (int left = n, done, indices[2 * MANY]; left > 0; left -= done)
        MPI_Testsome(n, requests, &done, indices, MPI_STATUSES_IGNORE);
}

static void round_trip(void)
{
    if (rank == 0)
        p.mode.send(OUT(0), WORLD);
    MPI_Recv(IN(0), WORLD, MPI_STATUS_IGNORE);
    if (rank != 0)
        p.mode.send(OUT(0), WORLD);
}

static void one_way(void)
{
    if (rank == 0)
        p.mode.send(OUT(0), WORLD);
    else
        MPI_Recv(IN(0), WORLD, MPI_STATUS_IGNORE);
}

static void exchange(void)
{
    for (int i = 0; i < p.n; i++)
        MPI_Irecv(IN(i), WORLD, &c.requests[i]);
    for (int i = 0; i < p.n; i++)
        p.mode.isend(OUT(i), WORLD, &c.requests[p.n + i]);
    p.complete(2 * p.n, c.requests);
}

static void start_all(void)
{
    MPI_Startall(c.persistent, c.requests);
    wait_all(c.persistent, c.requests);
}

static void persistent_exchange(int n)
{
    routes(n, start_all);
    for (int i = 0; i < n; i++) {
        MPI_Recv_init(IN(i), WORLD, &c.requests[i]);
        p.mode.init(OUT(i), WORLD, &c.requests[n + i]);
    }
    c.persistent = 2 * n;
}

/* In a ready exchange, requests 0 and 1 receive by turns, and request 2 sends. */

static void ready_post(void)
{
    if (c.form == PERSISTENT)
        MPI_Start(&c.requests[p.turn]);
    else
        MPI_Irecv(p.turns[p.turn], c.count, MPI_DOUBLE, MATCH(0), WORLD, &c.requests[p.turn]);
}

static void ready_send(void)
{
    if (c.form == BLOCKING) {
        MPI_Rsend(OUT(0), WORLD);
        return;
    }
    if (c.form == PERSISTENT)
        MPI_Start(&c.requests[2]);
    else
        MPI_Irsend(OUT(0), WORLD, &c.requests[2]);
    wait_for(&c.requests[2]);
}

static void ready_step(void)
{
    c.recv = p.turns[p.turn];
    p.turn ^= 1;
    ready_post();
    ready_send();
    wait_for(&c.requests[p.turn ^ 1]);
}

static void ready_finish(void)
{
    ready_send();
    wait_for(&c.requests[p.turn]);
    for (int i = 0; c.form == PERSISTENT && i < 3; i++)
        MPI_Request_free(&c.requests[i]);
}

static void ready_exchange(void)
{
    routes(1, ready_step);
    p.turns[0] = aligned(k.bytes);
    p.turns[1] = c.recv;
    if (c.form == PERSISTENT) {
        for (int i = 0; i < 2; i++)
            MPI_Recv_init(p.turns[i], c.count, MPI_DOUBLE, MATCH(0), WORLD, &c.requests[i]);
        MPI_Rsend_init(OUT(0), WORLD, &c.requests[2]);
    }
    ready_post();
    c.finish = ready_finish;
    MPI_Barrier(WORLD);
}

static void sendrecv(void)
{
    for (int i = 0; i < p.n; i++)
        if (c.form == BLOCKING) {
            MPI_Sendrecv(OUT(i), IN(i), WORLD, MPI_STATUS_IGNORE);
        } else {
            MPI_Isendrecv(OUT(i), IN(i), WORLD, c.requests);
            wait_for(c.requests);
        }
}

static void replace(void)
{
    c.send[0]++;
    if (c.form == BLOCKING) {
        MPI_Sendrecv_replace(OUT(0), peer, 0, WORLD, MPI_STATUS_IGNORE);
    } else {
        MPI_Isendrecv_replace(OUT(0), peer, 0, WORLD, c.requests);
        wait_for(c.requests);
    }
}

static double want_replaced(size_t i) { return value(rank ^ k.done % 2, i) + (i == 0 ? k.done : 0); }

static void probe(void)
{
    enum { PROBE, IPROBE, MPROBE, IMPROBE };
    MPI_Status status;
    MPI_Message message;
    int found = 0, count;
    MPI_Isend(OUT(0), WORLD, &c.requests[0]);
    if (p.probe == PROBE)
        MPI_Probe(MATCH(0), WORLD, &status);
    if (p.probe == MPROBE)
        MPI_Mprobe(MATCH(0), WORLD, &message, &status);
    while (p.probe == IPROBE && !found)
        MPI_Iprobe(MATCH(0), WORLD, &found, &status);
    while (p.probe == IMPROBE && !found)
        MPI_Improbe(MATCH(0), WORLD, &found, &message, &status);
    MPI_Get_count(&status, MPI_DOUBLE, &count);
    if (p.probe == MPROBE) {
        MPI_Mrecv(c.recv, count, MPI_DOUBLE, &message, MPI_STATUS_IGNORE);
    } else if (p.probe == IMPROBE) {
        MPI_Imrecv(c.recv, count, MPI_DOUBLE, &message, &c.requests[1]);
        wait_for(&c.requests[1]);
    } else {
        MPI_Recv(c.recv, count, MPI_DOUBLE, status.MPI_SOURCE, status.MPI_TAG, WORLD, MPI_STATUS_IGNORE);
    }
    wait_for(&c.requests[0]);
}

static void probe_nothing(void)
{
    int found;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, WORLD, &found, MPI_STATUS_IGNORE);
    require(!found, "found a message that nobody sent");
}

static void detach(void)
{
    void *buffer;
    int bytes;
    MPI_Buffer_detach(&buffer, &bytes);
}

static void send_setup(void)
{
    int mode = PICK(2, "standard", "synchronous", "buffered", "ready", "sendrecv", "replace");
    if (mode <= READY)
        p.mode = send_modes[mode];
    if (is(3, "oneway")) {
        routes(1, one_way);
        *(rank == 0 ? &c.received : &c.sent) = 0;
        return;
    }
    c.form = form();
    if (mode == BUFFERED) {
        int bytes = BUFFERED_MESSAGES * (k.bytes + MPI_BSEND_OVERHEAD);
        MPI_Buffer_attach(aligned(bytes), bytes);
        c.finish = detach;
    }
    if (mode == READY) {
        ready_exchange();
    } else if (mode == SENDRECV) {
        routes(1, sendrecv);
        k.absent = c.form == NONBLOCKING && !MPI_Isendrecv;
    } else if (mode == REPLACE) {
        routes(1, replace);
        c.recv = c.send;
        c.want = want_replaced;
        k.absent = c.form == NONBLOCKING && !MPI_Isendrecv_replace;
    } else if (c.form == PERSISTENT) {
        persistent_exchange(1);
    } else {
        routes(1, c.form == BLOCKING ? round_trip : exchange);
    }
}

static void point_to_point_setup(void)
{
    static void (*const completions[])(int, MPI_Request *) = {wait_each, test_each, wait_all, test_all, wait_any, test_any, wait_some, test_some};
    enum { SEND, PROBE, WILDCARD, COMPLETE, EXCHANGE };
    memset(&p, 0, sizeof p);
    p.mode = send_modes[STANDARD];
    p.complete = wait_all;
    switch (PICK(1, "send", "probe", "wildcard", "complete", "exchange")) {
    case SEND:
        send_setup();
        break;
    case PROBE:
        p.probe = PICK(2, "probe", "iprobe", "mprobe", "improbe");
        p.wildcard = PICK(3, "exact", "both", "empty") ? ANY_SOURCE | ANY_TAG : 0;
        routes(!is(3, "empty"), is(3, "empty") ? probe_nothing : probe);
        break;
    case WILDCARD:
        p.wildcard = 1 + PICK(2, "source", "tag", "both");
        routes(is(3, "many") ? MANY : 1, is(3, "blocking") ? round_trip : exchange);
        break;
    case COMPLETE:
        p.complete = completions[PICK(2, "wait", "test", "waitall", "testall", "waitany", "testany", "waitsome", "testsome")];
        routes(PICK(3, "few", "many") ? MANY : FEW, exchange);
        break;
    case EXCHANGE:
        if ((c.form = form()) == PERSISTENT)
            persistent_exchange(PICK(2, "six", "many") ? MANY : HALO_NEIGHBORS);
        else
            routes(HALO_NEIGHBORS, c.form == BLOCKING ? sendrecv : exchange);
    }
}

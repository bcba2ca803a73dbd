/*
 * What the kernels of the calls group share. They do exactly the work of those in
 * bench/internal/kernel/calls*.go, and find their way by the words of their name.
 */

enum { MAX_WORDS = 8, MANY = 64 };
enum form { BLOCKING, NONBLOCKING, PERSISTENT };

static struct {
    char text[128], *words[MAX_WORDS]; /* calls, the family, and so on */
    int count;                         /* doubles in a block */
    double *send, *recv;
    size_t sent, received; /* their lengths */
    enum form form;
    MPI_Request requests[2 * MANY];
    int persistent; /* so many of them need freeing */
    void (*step)(void), (*finish)(void);
    double (*want)(size_t i);
} c;

/* An MPI may lack a call that is new in MPI 4. It is then null, and its rows are left out. */
#define PRAGMA(text) _Pragma(#text)
#define MAY_BE_ABSENT(function) PRAGMA(weak function)

static int is(int word, const char *name) { return c.words[word] && strcmp(c.words[word], name) == 0; }

static int pick(int word, const char *const *names)
{
    int i = 0;
    while (names[i] && !is(word, names[i]))
        i++;
    require(names[i] != NULL, "no such call");
    return i;
}

/* PICK returns which of some names a word is. */
#define PICK(word, ...) pick(word, (const char *const[]){__VA_ARGS__, NULL})

static enum form form(void) { return PICK(3, "blocking", "nonblocking", "persistent"); }

static double value(int sender, size_t i) { return 1 + sender + i % 1021 * 64; }

static void call_buffers(size_t sent, size_t received)
{
    c.send = aligned((c.sent = sent * c.count) * sizeof(double));
    c.recv = aligned((c.received = received * c.count) * sizeof(double));
    for (size_t i = 0; i < c.sent; i++)
        c.send[i] = value(rank, i);
}

static void wait_for(MPI_Request *request) { MPI_Wait(request, MPI_STATUS_IGNORE); }

#include "calls_p2p.h"
#include "calls_coll.h"
#include "calls_rma.h"

static void call_setup(void)
{
    memset(&c, 0, sizeof c);
    snprintf(c.text, sizeof c.text, "%s", k.spec);
    for (int i = 0; i < MAX_WORDS; i++)
        c.words[i] = strtok(i == 0 ? c.text : NULL, "/");
    c.count = k.bytes / 8;
    if (is(1, "coll"))
        collective_setup();
    else if (is(1, "rma"))
        one_sided_setup();
    else
        point_to_point_setup();
}

static double back_to_back(long n)
{
    double start = now();
    for (; n > 0; n--)
        c.step();
    return now() - start;
}

static volatile double touch_zero, touch_sum;

static void touch(void)
{
    double zero = touch_zero, sum = 0;
    for (size_t i = 0; i < c.sent; i += LINE / 8)
        c.send[i] += zero;
    for (size_t i = 0; i < c.received; i += LINE / 8)
        sum += c.recv[i];
    touch_sum = sum;
}

static double between_computing(long n)
{
    const double slowest_reading = 100e-9;
    double busy = 5e-6 + (c.sent + c.received) / 2 * 1e-9, in_steps = 0, reading = 0, end = now();
    for (long i = 0; i < n; i++) {
        touch();
        while (now() - end < busy)
            ;
        double before = now(), begin = now();
        c.step();
        end = now();
        in_steps += end - begin;
        reading += fmin(begin - before, slowest_reading);
    }
    return fmax(in_steps - reading, n * 1e-9);
}

static void call_run(long n) { slowest(k.compute ? between_computing(n) : back_to_back(n)); }

static void call_check(void)
{
    for (int i = 0; i < c.persistent; i++)
        MPI_Request_free(&c.requests[i]);
    if (c.finish)
        c.finish();
    for (size_t i = 0; i < c.received; i++)
        require(c.recv[i] == c.want(i), "wrong data");
}

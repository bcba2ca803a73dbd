/*
 * The kernels of the C twin, which twin.c includes and measures. Each does exactly
 * the work of the kernel of the same name in bench/internal/kernel: change both or neither.
 */
#define _POSIX_C_SOURCE 200809L
#ifdef TWIN_ABI_HEADER
#include <mpi_abi.h>
#else
#include <mpi.h>
#endif
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define WORLD MPI_COMM_WORLD

enum { PAGE = 4096, LINE = 64, WINDOW = 64, STRIDE = 8, WAITING = 10000, PIECE = 64, HARNESS_TAG = WAITING + 1 };

static int rank, size, peer;
static const char *file_path;

/* The state of the kernel that is being measured. */
static struct {
    const char *spec;
    int bytes, compute;
    int absent;     /* this MPI lacks the call */
    int ops;        /* operations in one iteration */
    long done;      /* iterations so far */
    double untimed; /* seconds of this batch that do not count */
    double timed;   /* if not 0, those that do */
    uint8_t *send, *recv;
    uint64_t sum, want;
    void *blocks[16];
    int block_count;
    int *order, *counts, *displs;
    MPI_Request *requests;
    MPI_Datatype type;
    MPI_Win win;
    MPI_File file;
} k;

static double now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + t.tv_nsec * 1e-9;
}

static void require(int ok, const char *complaint)
{
    if (!ok) {
        fprintf(stderr, "twin: rank %d: %s: %s\n", rank, k.spec, complaint);
        MPI_Abort(WORLD, 1);
    }
}

/* aligned returns touched, zeroed memory that lasts as long as the kernel. */
static void *aligned(size_t bytes)
{
    void *block;
    require(posix_memalign(&block, PAGE, bytes + PAGE) == 0, "out of memory");
    k.blocks[k.block_count++] = block;
    return memset(block, 0, bytes + PAGE);
}

/* slowest makes rank 0's time for this batch that of the slowest rank. */
static void slowest(double seconds)
{
    k.timed = seconds;
    if (rank != 0)
        MPI_Send(&seconds, 1, MPI_DOUBLE, 0, HARNESS_TAG, WORLD);
    for (int from = 1; rank == 0 && from < size; from++) {
        MPI_Recv(&seconds, 1, MPI_DOUBLE, from, HARNESS_TAG, WORLD, MPI_STATUS_IGNORE);
        k.timed = fmax(k.timed, seconds);
    }
}

static uint8_t pattern(int sender, size_t i) { return 1 + (i + 31 * sender) % 251; }

static void fill(uint8_t *b, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        b[i] = pattern(rank, i);
}

static void expect(const uint8_t *b, size_t bytes, int sender, size_t from)
{
    for (size_t i = 0; i < bytes; i++)
        require(b[i] == pattern(sender, from + i), "wrong data");
}

static void buffers(size_t bytes)
{
    k.send = aligned(bytes);
    k.recv = aligned(bytes);
    fill(k.send, bytes);
}

static void check_from_peer(void) { expect(k.recv, k.bytes, peer, 0); }

/* Ping-pong. */

static void pingpong_setup(void)
{
    buffers(k.bytes);
    k.ops = 2;
}

static void bounce(long n, int count, MPI_Datatype type)
{
    for (; n > 0; n--) {
        if (rank == 0)
            MPI_Send(k.send, count, type, peer, 0, WORLD);
        MPI_Recv(k.recv, count, type, peer, 0, WORLD, MPI_STATUS_IGNORE);
        if (rank == 1)
            MPI_Send(k.send, count, type, peer, 0, WORLD);
    }
}

static void pingpong_run(long n) { bounce(n, k.bytes, MPI_BYTE); }

static void unaligned_setup(void)
{
    pingpong_setup();
    k.send += 1;
    k.recv += 3;
    fill(k.send, k.bytes);
}

static void allocmem_setup(void)
{
    MPI_Alloc_mem(k.bytes, MPI_INFO_NULL, &k.send);
    MPI_Alloc_mem(k.bytes, MPI_INFO_NULL, &k.recv);
    fill(k.send, k.bytes);
    memset(k.recv, 0, k.bytes);
    k.ops = 2;
}

static void allocmem_check(void)
{
    check_from_peer();
    MPI_Free_mem(k.send);
    MPI_Free_mem(k.recv);
}

static void write_and_send(uint8_t stamp)
{
    uint8_t *b = k.send;
    for (int i = 0, bytes = k.bytes; i < bytes; i += LINE)
        b[i] = stamp;
    MPI_Send(b, k.bytes, MPI_BYTE, peer, 0, WORLD);
}

static void fresh_run(long n)
{
    for (; n > 0; n--) {
        uint8_t stamp = ++k.want % 251;
        if (rank == 0)
            write_and_send(stamp);
        MPI_Recv(k.recv, k.bytes, MPI_BYTE, peer, 0, WORLD, MPI_STATUS_IGNORE);
        uint8_t differences = 0;
        for (int i = 0; i < k.bytes; i += LINE)
            differences |= k.recv[i] ^ stamp;
        k.sum |= differences;
        if (rank == 1)
            write_and_send(stamp);
    }
}

static void fresh_check(void)
{
    require(k.sum == 0, "stale data");
    for (int i = 0; i < k.bytes; i += LINE)
        k.recv[i] = pattern(peer, i);
    check_from_peer();
}

static void strided_setup(void)
{
    buffers((size_t)k.bytes * STRIDE);
    MPI_Type_vector(k.bytes / 8, 1, STRIDE, MPI_DOUBLE, &k.type);
    MPI_Type_commit(&k.type);
    k.ops = 2;
}

static void strided_run(long n) { bounce(n, 1, k.type); }

static void strided_check(void)
{
    for (size_t i = 0; i < (size_t)k.bytes * STRIDE; i++)
        require(k.recv[i] == (i / 8 % STRIDE == 0 ? pattern(peer, i) : 0), "wrong data");
    MPI_Type_free(&k.type);
}

/* Many messages in flight. */

static void flood(long n, int step, int sends, int receives)
{
    MPI_Request requests[2 * WINDOW];
    for (; n > 0; n--) {
        int posted = 0;
        for (int i = 0; receives && i < WINDOW; i++)
            MPI_Irecv(k.recv + i * step, k.bytes, MPI_BYTE, peer, 0, WORLD, &requests[posted++]);
        for (int i = 0; sends && i < WINDOW; i++)
            MPI_Isend(k.send + i * step, k.bytes, MPI_BYTE, peer, 0, WORLD, &requests[posted++]);
        MPI_Waitall(posted, requests, MPI_STATUSES_IGNORE);
        if (!sends)
            MPI_Send(k.send, 0, MPI_BYTE, peer, 1, WORLD);
        if (!receives)
            MPI_Recv(k.recv, 0, MPI_BYTE, peer, 1, WORLD, MPI_STATUS_IGNORE);
    }
}

static void rate_setup(void)
{
    buffers((size_t)k.bytes * WINDOW);
    k.ops = WINDOW;
}

static void rate_run(long n) { flood(n, k.bytes, rank == 0, rank == 1); }
static void rate_check(void) { expect(k.recv, rank == 1 ? (size_t)k.bytes * WINDOW : 0, peer, 0); }

static void stream_setup(void)
{
    buffers(k.bytes);
    k.ops = WINDOW;
}

static void stream_run(long n) { flood(n, 0, rank == 0, rank == 1); }
static void stream_check(void) { expect(k.recv, rank == 1 ? k.bytes : 0, peer, 0); }

static void twoway_setup(void)
{
    buffers(k.bytes);
    k.ops = 2 * WINDOW;
}

static void twoway_run(long n) { flood(n, 0, 1, 1); }

static void shuffled_setup(void)
{
    buffers((size_t)k.bytes * WAITING);
    k.requests = aligned(WAITING * sizeof(MPI_Request));
    k.order = aligned(WAITING * sizeof(int));
    uint32_t state = 1;
    for (int i = 0; i < WAITING; i++) {
        state = state * 1664525 + 1013904223;
        int j = (state >> 8) % (i + 1);
        k.order[i] = k.order[j];
        k.order[j] = i;
    }
    k.ops = WAITING;
}

static void shuffled_run(long n)
{
    for (; n > 0 && rank == 1; n--) {
        for (int tag = 0; tag < WAITING; tag++)
            MPI_Isend(k.send + tag * k.bytes, k.bytes, MPI_BYTE, peer, tag, WORLD, &k.requests[tag]);
        MPI_Send(k.send, 0, MPI_BYTE, peer, WAITING, WORLD);
        MPI_Waitall(WAITING, k.requests, MPI_STATUSES_IGNORE);
        MPI_Recv(k.recv, 0, MPI_BYTE, peer, WAITING, WORLD, MPI_STATUS_IGNORE);
    }
    for (; n > 0; n--) {
        double start = now();
        MPI_Recv(k.recv, 0, MPI_BYTE, peer, WAITING, WORLD, MPI_STATUS_IGNORE);
        k.untimed += now() - start;
        for (int i = 0; i < WAITING; i++)
            MPI_Recv(k.recv + k.order[i] * k.bytes, k.bytes, MPI_BYTE, peer, k.order[i], WORLD, MPI_STATUS_IGNORE);
        start = now();
        MPI_Send(k.send, 0, MPI_BYTE, peer, WAITING, WORLD);
        k.untimed += now() - start;
    }
}

static void shuffled_check(void) { expect(k.recv, rank == 0 ? (size_t)k.bytes * WAITING : 0, peer, 0); }

/* Windows. k.recv is this rank's part. */

static void window_setup(void)
{
    k.send = aligned(k.bytes);
    fill(k.send, k.bytes);
    /* Whole cache lines for each rank, as Tandem allocates by itself. */
    MPI_Win_allocate((k.bytes + LINE - 1) / LINE * LINE, 1, MPI_INFO_NULL, WORLD, &k.recv, &k.win);
    memset(k.recv, 0, k.bytes);
    MPI_Barrier(WORLD);
    MPI_Win_lock_all(0, k.win);
}

static void end_epoch(void)
{
    MPI_Win_unlock_all(k.win);
    MPI_Barrier(WORLD);
}

static void put_run(long n)
{
    for (; n > 0 && rank == 0; n--) {
        MPI_Put(k.send, k.bytes, MPI_BYTE, peer, 0, k.bytes, MPI_BYTE, k.win);
        MPI_Win_flush(peer, k.win);
    }
}

static void put_check(void)
{
    end_epoch();
    stream_check();
    MPI_Win_free(&k.win);
}

static void fetchadd_run(long n)
{
    for (int64_t one = 1, old; n > 0; n--) {
        MPI_Fetch_and_op(&one, &old, MPI_INT64_T, 0, 0, MPI_SUM, k.win);
        MPI_Win_flush(0, k.win);
    }
    MPI_Barrier(WORLD); /* rank 0 holds the word and the clock, and may be done first */
}

static void fetchadd_check(void)
{
    end_epoch();
    require(rank != 0 || *(int64_t *)k.recv == k.done * size, "additions were lost");
    MPI_Win_free(&k.win);
}

/* Collectives. */

static void nothing(void) {}

static void barrier_run(long n)
{
    for (; n > 0; n--)
        MPI_Barrier(WORLD);
}

static void allreduce_setup(void)
{
    buffers(k.bytes);
    for (int i = 0; i < k.bytes / 8; i++)
        ((double *)k.send)[i] = i + rank + 1;
}

static void allreduce_run(long n)
{
    for (; n > 0; n--)
        MPI_Allreduce(k.send, k.recv, k.bytes / 8, MPI_DOUBLE, MPI_SUM, WORLD);
}

static void allreduce_check(void)
{
    for (int i = 0; i < k.bytes / 8; i++)
        require(((double *)k.recv)[i] == (double)i * size + size * (size + 1) / 2, "wrong sum");
}

static void alltoall_setup(void) { buffers((size_t)k.bytes * size); }

static void alltoall_run(long n)
{
    for (; n > 0; n--)
        MPI_Alltoall(k.send, k.bytes, MPI_BYTE, k.recv, k.bytes, MPI_BYTE, WORLD);
}

static void alltoall_check(void)
{
    for (size_t from = 0; from < (size_t)size; from++)
        expect(k.recv + from * k.bytes, k.bytes, from, (size_t)rank * k.bytes);
}

static void sparse_setup(void)
{
    alltoall_setup();
    k.counts = aligned(size * sizeof(int));
    k.displs = aligned(size * sizeof(int));
    k.counts[(rank + 1) % size] = k.counts[(rank + size - 1) % size] = k.bytes;
    for (int i = 0; i < size; i++)
        k.displs[i] = i * k.bytes;
}

static void sparse_run(long n)
{
    for (; n > 0; n--)
        MPI_Alltoallv(k.send, k.counts, k.displs, MPI_BYTE, k.recv, k.counts, k.displs, MPI_BYTE, WORLD);
}

static void sparse_check(void)
{
    for (int from = 0; from < size; from++)
        expect(k.recv + k.displs[from], k.counts[from], from, k.displs[rank]);
}

/* Files. */

static void file_setup(void)
{
    buffers(k.bytes / size);
    MPI_Type_vector(k.bytes / size / PIECE, PIECE, PIECE * size, MPI_BYTE, &k.type);
    MPI_Type_commit(&k.type);
    MPI_File_open(WORLD, file_path, MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &k.file);
    require(MPI_File_set_view(k.file, rank * PIECE, MPI_BYTE, k.type, "native", MPI_INFO_NULL) == MPI_SUCCESS, "cannot open the file");
}

static void file_run(long n)
{
    for (; n > 0; n--) {
        MPI_File_write_at_all(k.file, 0, k.send, k.bytes / size, MPI_BYTE, MPI_STATUS_IGNORE);
        MPI_File_read_at_all(k.file, 0, k.recv, k.bytes / size, MPI_BYTE, MPI_STATUS_IGNORE);
    }
}

static void file_check(void)
{
    expect(k.recv, k.bytes / size, rank, 0);
    MPI_File_close(&k.file);
    MPI_Type_free(&k.type);
}

/*
 * The C twin of Tandem's benchmark. It measures the kernels as bench/internal/kernel does.
 *
 *     twin MICROSECONDS SAMPLES FILE [KERNEL/BYTES[/compute]]...
 *
 * For each KERNEL/BYTES, rank 0 prints up to SAMPLES times for one operation,
 * in nanoseconds, each from a batch of about MICROSECONDS. FILE is a path that
 * the file kernel may create. MPI's default error handler ends the job.
 */
#include "kernels.h"
#include "calls.h"
#include "programs.h"

/* A kernel serves each spec that begins with its name and a slash. Its check also frees its MPI objects. */
static const struct kernel {
    const char *name;
    void (*setup)(void), (*run)(long), (*check)(void);
} kernels[] = {
    {"pingpong", pingpong_setup, pingpong_run, check_from_peer},
    {"unaligned", unaligned_setup, pingpong_run, check_from_peer},
    {"allocmem", allocmem_setup, pingpong_run, allocmem_check},
    {"fresh", pingpong_setup, fresh_run, fresh_check},
    {"strided", strided_setup, strided_run, strided_check},
    {"rate", rate_setup, rate_run, rate_check},
    {"stream", stream_setup, stream_run, stream_check},
    {"twoway", twoway_setup, twoway_run, check_from_peer},
    {"shuffled", shuffled_setup, shuffled_run, shuffled_check},
    {"put", window_setup, put_run, put_check},
    {"fetchadd", window_setup, fetchadd_run, fetchadd_check},
    {"barrier", nothing, barrier_run, nothing},
    {"allreduce", allreduce_setup, allreduce_run, allreduce_check},
    {"alltoall", alltoall_setup, alltoall_run, alltoall_check},
    {"sparse", sparse_setup, sparse_run, sparse_check},
    {"file", file_setup, file_run, file_check},
    {"calls", call_setup, call_run, call_check},
    {"programs/halo", halo_setup, halo_run, halo_check},
    {"programs/cg", cg_setup, cg_run, cg_check},
    {"programs/transpose", transpose_setup, transpose_run, transpose_check},
};

enum { MAX_SAMPLES = 1000, WARM_UP_BARRIERS = 20 };

/* share_batch gives every rank the length of the next batch, which rank 0 chose. */
static long share_batch(long n)
{
    for (int to = 1; rank == 0 && to < size; to++)
        MPI_Send(&n, 1, MPI_LONG, to, HARNESS_TAG, WORLD);
    if (rank != 0)
        MPI_Recv(&n, 1, MPI_LONG, 0, HARNESS_TAG, WORLD, MPI_STATUS_IGNORE);
    return n;
}

/* first times a job's first round trip. The ranks may not talk before it, so they meet by the clock. */
static void first(void)
{
    const double grid = 0.05;
    pingpong_setup();
    for (double meet = (long)(now() / grid + 1.2) * grid; now() < meet;)
        ;
    double start = now();
    pingpong_run(1);
    double elapsed = now() - start;
    check_from_peer();
    if (rank == 0)
        printf("result %s - %.3f\n", k.spec, elapsed * 1e9 / 2);
}

static void measure(const struct kernel *kernel, double batch, int wanted)
{
    double samples[MAX_SAMPLES], spent = 0;
    int taken = 0;
    kernel->setup();
    for (long n = !k.absent; (n = share_batch(n)) > 0;) {
        int warm = k.done > 0;
        k.untimed = 0;
        MPI_Barrier(WORLD);
        double start = now();
        kernel->run(n);
        double elapsed = now() - start;
        k.done += n;
        if (rank != 0 || !warm)
            continue;
        if (elapsed < batch / (taken == 0 ? 2 : 8)) {
            spent = taken = 0;
            n = 1 + n * (elapsed * 10 < batch ? 10 : batch / elapsed);
            continue;
        }
        samples[taken++] = (k.timed ? k.timed : elapsed - k.untimed) * 1e9 / n / k.ops;
        spent += elapsed;
        if (taken == wanted || (spent > 2 * batch * wanted && (taken >= 3 || spent > 0.25)))
            n = 0;
    }
    if (!k.absent)
        kernel->check();
    MPI_Barrier(WORLD);
    if (rank == 0) {
        printf(k.absent ? "absent %s" : "result %s -", k.spec);
        for (int i = 0; i < taken; i++)
            printf(" %.3f", samples[i]);
        printf("\n");
        fflush(stdout);
    }
    while (k.block_count > 0)
        free(k.blocks[--k.block_count]);
}

static int begins_with(const char *name) { return strncmp(k.spec, name, strlen(name)) == 0 && k.spec[strlen(name)] == '/'; }

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    peer = rank ^ 1;
    k.spec = "usage";
    require(argc >= 4 && atoi(argv[2]) > 0 && atoi(argv[2]) <= MAX_SAMPLES, "twin MICROSECONDS SAMPLES FILE [KERNEL/BYTES]...");
    file_path = argv[3];
    for (int arg = 4; arg < argc; arg++) {
        memset(&k, 0, sizeof k);
        k.spec = argv[arg];
        k.ops = 1;
        require(sscanf(k.spec, "%*[a-z/]%d", &k.bytes) == 1 && k.bytes >= 0, "want KERNEL/BYTES");
        k.compute = strstr(k.spec, "/compute") != NULL;
        if (begins_with("first")) {
            first();
            continue;
        }
        barrier_run(arg == 4 ? WARM_UP_BARRIERS : 0);
        const struct kernel *kernel = NULL;
        for (size_t i = 0; i < sizeof kernels / sizeof kernels[0]; i++)
            if (begins_with(kernels[i].name))
                kernel = &kernels[i];
        require(kernel != NULL, "no such kernel");
        measure(kernel, atof(argv[1]) * 1e-6, atoi(argv[2]));
    }
    MPI_Finalize();
    return 0;
}

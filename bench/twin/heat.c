/*
 * The C twin of examples/heat, without its picture and checkpoints: the same
 * tiles, halo swaps, steps and check. Change both or neither.
 *
 *     heat --size POINTS ...
 */
#define _XOPEN_SOURCE 700
#ifdef TWIN_ABI_HEADER
#include <mpi_abi.h>
#else
#include <mpi.h>
#endif
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CHECK_EVERY = 100, HEATERS = 5, SWAPS = 8 };

static const double radius = 0.05, tolerance = 1e-8;
static const struct {
    double x, y, power;
} heaters[HEATERS] = {{0.27, 0.30, 1.0}, {0.76, 0.70, 0.8}, {0.50, 0.54, 0.25}, {0.72, 0.24, -0.9}, {0.24, 0.76, -0.8}};

/* This rank's tile. Pairs are {row, column}. */
static MPI_Comm grid;
static MPI_Request swaps[SWAPS];
static int n, start[2], size[2], shape[2];
static double h, *u, *source, communicating;

static double now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + t.tv_nsec * 1e-9;
}

/* field returns the heating at u[k] or, if exact, the true temperature there. */
static double field(int k, int exact)
{
    double x = (start[1] + k % shape[1]) * h, y = (start[0] + k / shape[1]) * h, sum = 0;
    for (int i = 0; i < HEATERS; i++) {
        double dx = x - heaters[i].x, dy = y - heaters[i].y, d = dx * dx + dy * dy + radius * radius;
        sum += heaters[i].power * (exact ? -log(d) : 4 * radius * radius / (d * d));
    }
    return sum;
}

/* line returns row or column i of u, without the corners. */
static MPI_Datatype line(int dim, int i)
{
    int from[2] = {1, 1}, count[2] = {size[0], size[1]};
    MPI_Datatype type;
    from[dim] = i;
    count[dim] = 1;
    MPI_Type_create_subarray(2, shape, count, from, MPI_ORDER_C, MPI_DOUBLE, &type);
    MPI_Type_commit(&type);
    return type;
}

static void prepare(int rank, int ranks)
{
    int dims[2] = {0, 0}, periods[2] = {0, 0}, coords[2];
    MPI_Dims_create(ranks, 2, dims);
    MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 0, &grid);
    MPI_Cart_coords(grid, rank, 2, coords);
    for (int d = 0; d < 2; d++) {
        start[d] = coords[d] * n / dims[d];
        size[d] = (coords[d] + 1) * n / dims[d] - start[d];
        shape[d] = size[d] + 2;
    }
    u = malloc(sizeof(double) * shape[0] * shape[1]);
    source = malloc(sizeof(double) * shape[0] * shape[1]);
    if (!u || !source)
        MPI_Abort(grid, 1);
    MPI_Request *swap = swaps;
    for (int d = 0; d < 2; d++) {
        int neighbour[2], edge[2] = {1, size[d]}, halo[2] = {0, size[d] + 1};
        MPI_Cart_shift(grid, d, 1, &neighbour[0], &neighbour[1]);
        for (int side = 0; side < 2; side++) {
            MPI_Datatype in = line(d, halo[side]), out = line(d, edge[side]);
            MPI_Recv_init(u, 1, in, neighbour[side], 0, grid, swap++);
            MPI_Send_init(u, 1, out, neighbour[side], 0, grid, swap++);
            MPI_Type_free(&in);
            MPI_Type_free(&out);
        }
    }
    h = 1.0 / (n + 1);
    for (int k = 0; k < shape[0] * shape[1]; k++) {
        int row = start[0] + k / shape[1], column = start[1] + k % shape[1];
        int on_rim = row % (n + 1) == 0 || column % (n + 1) == 0;
        u[k] = on_rim ? field(k, 1) : 0;
        source[k] = on_rim ? 0 : h * h * field(k, 0);
    }
}

static int first_in(int row, int colour) { return row * shape[1] + 1 + (start[0] + row + start[1] + colour) % 2; }

static inline double shift(double omega, int k, int width)
{
    return omega * ((u[k - width] + u[k + width] + u[k - 1] + u[k + 1] + source[k]) / 4 - u[k]);
}

/* step updates every point. Before a look at the convergence, it returns this rank's largest change. */
static double step(double omega, int look)
{
    double most = 0;
    for (int colour = 0, width = shape[1]; colour < 2; colour++) {
        double since = now();
        MPI_Startall(SWAPS, swaps);
        MPI_Waitall(SWAPS, swaps, MPI_STATUSES_IGNORE);
        communicating += now() - since;
        for (int row = 1; look && row <= size[0]; row++)
            for (int k = first_in(row, colour); k < (row + 1) * width - 1; k += 2)
                most = fmax(most, fabs(shift(omega, k, width)));
        for (int row = 1; row <= size[0]; row++)
            for (int k = first_in(row, colour); k < (row + 1) * width - 1; k += 2)
                u[k] += shift(omega, k, width);
    }
    return most;
}

static double largest(double x)
{
    double since = now();
    MPI_Allreduce(MPI_IN_PLACE, &x, 1, MPI_DOUBLE, MPI_MAX, grid);
    communicating += now() - since;
    return x;
}

int main(int argc, char **argv)
{
    int rank, ranks, steps = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (argc < 3 || (n = atoi(argv[2])) < ranks)
        MPI_Abort(MPI_COMM_WORLD, 2);
    prepare(rank, ranks);

    MPI_Barrier(grid);
    double omega = 2 / (1 + sin(M_PI * h)), since = now();
    while (steps < 10 * n + CHECK_EVERY) {
        int look = ++steps % CHECK_EVERY == 0;
        double change = step(omega, look);
        if (!look)
            continue;
        change = largest(change);
        if (rank == 0) { /* as in Go, this wakes the launcher, which has no core of its own */
            printf("step %5d: largest change %.3e\n", steps, change);
            fflush(stdout);
        }
        if (change <= tolerance)
            break;
    }
    double seconds[2] = {now() - since, communicating}, worst = 0;
    MPI_Allreduce(MPI_IN_PLACE, seconds, 2, MPI_DOUBLE, MPI_SUM, grid);

    for (int row = 1; row <= size[0]; row++)
        for (int k = row * shape[1] + 1; k < (row + 1) * shape[1] - 1; k++)
            worst = fmax(worst, fabs(u[k] - field(k, 1)));
    worst = largest(worst);
    if (rank == 0) {
        printf("converged after %d steps\n", steps);
        printf("the average rank took %.3f ms, of which %.3f ms communicating\n", 1e3 * seconds[0] / ranks, 1e3 * seconds[1] / ranks);
        printf("verified: within %.3e of the exact solution\n", worst);
    }
    for (int i = 0; i < SWAPS; i++)
        MPI_Request_free(&swaps[i]);
    MPI_Finalize();
    return !(worst <= h * h / (radius * radius) + tolerance * n);
}

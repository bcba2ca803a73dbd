/* The kernels that are whole programs: see bench/internal/kernel/programs.go. */

#include "compute.h"

enum { HALO_STEPS = 10, CG_STEPS = 30, SHIFTS = 6 };

static struct {
    MPI_Comm grid;
    int n, side, dims[3], coords[3];
    long points; /* with the halo */
    struct box whole, core, faces[SHIFTS];
    struct shift {
        MPI_Datatype face, halo;
        int dest, source;
    } shifts[SHIFTS];
    double *u[2], *start, *x, *r, *p, *q;
} cube;

static MPI_Datatype layer(int dim, int at)
{
    struct box box = cube.whole;
    MPI_Datatype type;
    box.start[dim] = at;
    box.size[dim] = 1;
    MPI_Type_create_subarray(3, (int[]){cube.side, cube.side, cube.side}, box.size, box.start, MPI_ORDER_C, MPI_DOUBLE, &type);
    MPI_Type_commit(&type);
    return type;
}

static void new_cube(void)
{
    int n = k.bytes;
    memset(&cube, 0, sizeof cube);
    cube.n = n;
    cube.side = n + 2;
    cube.points = (long)cube.side * cube.side * cube.side;
    cube.core = cube.whole = (struct box){{1, 1, 1}, {n, n, n}};
    MPI_Dims_create(size, 3, cube.dims);
    MPI_Cart_create(WORLD, 3, cube.dims, (int[]){1, 1, 1}, 0, &cube.grid);
    MPI_Cart_coords(cube.grid, rank, 3, cube.coords);
    for (int dim = 0; dim < 3; dim++) {
        int below, above;
        MPI_Cart_shift(cube.grid, dim, 1, &below, &above);
        cube.shifts[2 * dim] = (struct shift){layer(dim, n), layer(dim, 0), above, below};
        cube.shifts[2 * dim + 1] = (struct shift){layer(dim, 1), layer(dim, n + 1), below, above};
        for (int far = 0; far < 2; far++) {
            struct box *face = &cube.faces[2 * dim + far];
            *face = cube.core;
            face->start[dim] = far ? n : 1;
            face->size[dim] = 1;
        }
        cube.core.start[dim] = 2;
        cube.core.size[dim] = n - 2;
    }
}

/* locate tells where in the whole grid point i within the halo lies, and returns its index. */
static int locate(int i, int at[3])
{
    int n = cube.n, local[3] = {i / n / n, i / n % n, i % n};
    for (int dim = 0; dim < 3; dim++)
        at[dim] = cube.coords[dim] * n + local[dim];
    return ((local[0] + 1) * cube.side + local[1] + 1) * cube.side + local[2] + 1;
}

static double *zeros(void) { return aligned(cube.points * sizeof(double)); }

static double *sample(double (*field)(const int[3]))
{
    double *u = zeros();
    for (int i = 0, at[3]; i < cube.n * cube.n * cube.n; i++) {
        int index = locate(i, at);
        u[index] = field(at);
    }
    return u;
}

static void expect_field(const double *u, double factor, double (*field)(const int[3]))
{
    for (int i = 0, at[3]; i < cube.n * cube.n * cube.n; i++) {
        int index = locate(i, at);
        require(fabs(u[index] - factor * field(at)) < 1e-6, "wrong answer");
    }
    for (int i = 0; i < SHIFTS; i++) {
        MPI_Type_free(&cube.shifts[i].face);
        MPI_Type_free(&cube.shifts[i].halo);
    }
    MPI_Comm_free(&cube.grid);
}

/* A halo exchange with overlap. */

static const double halo_own = 0.25, halo_neighbour = 0.125;

static double angle(int dim) { return 2 * acos(-1) / (cube.dims[dim] * cube.n); }
static double wave(const int at[3]) { return sin(1 + angle(0) * at[0]) * sin(1 + angle(1) * at[1]) * sin(1 + angle(2) * at[2]); }

static void halo_setup(void)
{
    new_cube();
    cube.start = sample(wave);
    cube.u[0] = zeros();
    cube.u[1] = zeros();
    k.ops = HALO_STEPS;
}

static void halo_run(long n)
{
    MPI_Request requests[2 * SHIFTS];
    for (; n > 0; n--) {
        combine(cube.u[0], cube.start, cube.points, 1, 0);
        for (int step = 0; step < HALO_STEPS; step++) {
            double *in = cube.u[step % 2], *out = cube.u[1 - step % 2];
            for (int tag = 0; tag < SHIFTS; tag++)
                MPI_Irecv(in, 1, cube.shifts[tag].halo, cube.shifts[tag].source, tag, cube.grid, &requests[tag]);
            for (int tag = 0; tag < SHIFTS; tag++)
                MPI_Isend(in, 1, cube.shifts[tag].face, cube.shifts[tag].dest, tag, cube.grid, &requests[SHIFTS + tag]);
            stencil(out, in, cube.side, cube.core, halo_own, halo_neighbour);
            MPI_Waitall(2 * SHIFTS, requests, MPI_STATUSES_IGNORE);
            for (int i = 0; i < SHIFTS; i++)
                stencil(out, in, cube.side, cube.faces[i], halo_own, halo_neighbour);
        }
    }
}

static void halo_check(void)
{
    expect_field(cube.u[0], pow(halo_own + 2 * halo_neighbour * (cos(angle(0)) + cos(angle(1)) + cos(angle(2))), HALO_STEPS), wave);
}

/* Conjugate gradients. cube.start is the right-hand side. */

static const double cg_own = 7, cg_neighbour = -1;

static double answer(const int at[3])
{
    long mix = 0;
    for (int dim = 0; dim < 3; dim++) {
        int length = cube.dims[dim] * cube.n;
        mix = 31 * mix + (at[dim] + length) % length;
    }
    return mix % 101 * (mix % 103) % 107 / 107.0;
}

static double right_hand_side(const int at[3])
{
    double sum = cg_own * answer(at);
    for (int i = 0; i < 6; i++) {
        int beside[3] = {at[0], at[1], at[2]};
        beside[i / 2] += 2 * (i % 2) - 1;
        sum += cg_neighbour * answer(beside);
    }
    return sum;
}

static void cg_setup(void)
{
    new_cube();
    cube.start = sample(right_hand_side);
    cube.x = zeros();
    cube.r = zeros();
    cube.p = zeros();
    cube.q = zeros();
    k.ops = CG_STEPS;
}

static double global_dot(double *u, double *v)
{
    double total = dot(u, v, cube.points);
    MPI_Allreduce(MPI_IN_PLACE, &total, 1, MPI_DOUBLE, MPI_SUM, cube.grid);
    return total;
}

static void cg_run(long n)
{
    for (; n > 0; n--) {
        combine(cube.x, cube.start, cube.points, 0, 0);
        combine(cube.r, cube.start, cube.points, 1, 0);
        combine(cube.p, cube.start, cube.points, 1, 0);
        double residual = global_dot(cube.r, cube.r);
        for (int step = 0; step < CG_STEPS; step++) {
            for (int tag = 0; tag < SHIFTS; tag++) {
                struct shift *s = &cube.shifts[tag];
                MPI_Sendrecv(cube.p, 1, s->face, s->dest, tag, cube.p, 1, s->halo, s->source, tag, cube.grid, MPI_STATUS_IGNORE);
            }
            stencil(cube.q, cube.p, cube.side, cube.whole, cg_own, cg_neighbour);
            double before = residual, curvature = global_dot(cube.p, cube.q);
            combine(cube.x, cube.p, cube.points, before / curvature, 1);
            combine(cube.r, cube.q, cube.points, -before / curvature, 1);
            residual = global_dot(cube.r, cube.r);
            combine(cube.p, cube.r, cube.points, 1, residual / before);
        }
    }
}

static void cg_check(void) { expect_field(cube.x, 1, answer); }

/* A distributed transpose. */

static struct {
    long n, rows;
    double *in, *send, *recv, *out;
} matrix;

static void transpose_setup(void)
{
    matrix.n = k.bytes;
    matrix.rows = matrix.n / size;
    long points = matrix.rows * matrix.n;
    matrix.in = aligned(points * sizeof(double));
    matrix.send = aligned(points * sizeof(double));
    matrix.recv = aligned(points * sizeof(double));
    matrix.out = aligned(points * sizeof(double));
    for (long i = 0; i < points; i++)
        matrix.in[i] = 1 + rank * points + i;
}

static void transpose_run(long n)
{
    for (long rows = matrix.rows; n > 0; n--) {
        for (int to = 0; to < size; to++)
            copy_square(matrix.send + to * rows * rows, matrix.in + to * rows, rows, rows, 1, matrix.n);
        MPI_Alltoall(matrix.send, rows * rows, MPI_DOUBLE, matrix.recv, rows * rows, MPI_DOUBLE, WORLD);
        for (int from = 0; from < size; from++)
            copy_square(matrix.out + from * rows, matrix.recv + from * rows * rows, rows, matrix.n, rows, 1);
    }
}

static void transpose_check(void)
{
    for (long i = 0, n = matrix.n; i < matrix.rows * n; i++)
        require(matrix.out[i] == 1 + i % n * n + rank * matrix.rows + i / n, "wrong data");
}

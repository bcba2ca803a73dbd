/*
 * The loops of the solvers: see bench/internal/compute. On x86-64 they are its very
 * instructions, and a test there prints what they must be.
 */

struct box {
    int start[3], size[3];
};

struct loop {
    double *out, *in;
    long planes, rows, n, row, plane, step, row_gap, plane_gap, out_gap;
    double a, b;
};

#ifdef __x86_64__

void stencil_loop(struct loop *), combine_loop(struct loop *), dot_loop(struct loop *), copy_loop(struct loop *);

__asm__(".pushsection .text\n"
        "loop_out = 0; loop_in = 8; loop_planes = 16; loop_rows = 24; loop_n = 32; loop_row = 40; loop_plane = 48\n"
        "loop_step = 56; loop_rowgap = 64; loop_planegap = 72; loop_outgap = 80; loop_a = 88; loop_b = 96\n"

        "stencil_loop:\n"
        "movq loop_in(%rdi), %rsi\n"
        "movq loop_out(%rdi), %rdx\n"
        "subq %rsi, %rdx\n"
        "movq loop_row(%rdi), %r8\n"
        "movq %r8, %r9\n"
        "negq %r9\n"
        "movq loop_plane(%rdi), %r10\n"
        "movq %r10, %r11\n"
        "negq %r11\n"
        "movsd loop_a(%rdi), %xmm2\n"
        "movsd loop_b(%rdi), %xmm3\n"
        ".balign 64\n"
        "stencil_plane:\n"
        "movq loop_rows(%rdi), %rax\n"
        "stencil_row:\n"
        "movq loop_n(%rdi), %rcx\n"
        "stencil_point:\n"
        "movsd -8(%rsi), %xmm0\n"
        "addsd 8(%rsi), %xmm0\n"
        "addsd (%rsi,%r9,1), %xmm0\n"
        "addsd (%rsi,%r8,1), %xmm0\n"
        "addsd (%rsi,%r11,1), %xmm0\n"
        "addsd (%rsi,%r10,1), %xmm0\n"
        "mulsd %xmm3, %xmm0\n"
        "movsd (%rsi), %xmm1\n"
        "mulsd %xmm2, %xmm1\n"
        "addsd %xmm1, %xmm0\n"
        "movsd %xmm0, (%rsi,%rdx,1)\n"
        "addq $8, %rsi\n"
        "decq %rcx\n"
        "jne stencil_point\n"
        "addq loop_rowgap(%rdi), %rsi\n"
        "decq %rax\n"
        "jne stencil_row\n"
        "addq loop_planegap(%rdi), %rsi\n"
        "decq loop_planes(%rdi)\n"
        "jne stencil_plane\n"
        "ret\n"

        "combine_loop:\n"
        "movq loop_in(%rdi), %rsi\n"
        "movq loop_out(%rdi), %rdx\n"
        "movq loop_n(%rdi), %rcx\n"
        "movsd loop_a(%rdi), %xmm2\n"
        "movsd loop_b(%rdi), %xmm3\n"
        "xorq %rax, %rax\n"
        ".balign 64\n"
        "combine_point:\n"
        "movsd (%rsi,%rax,8), %xmm0\n"
        "mulsd %xmm2, %xmm0\n"
        "movsd (%rdx,%rax,8), %xmm1\n"
        "mulsd %xmm3, %xmm1\n"
        "addsd %xmm1, %xmm0\n"
        "movsd %xmm0, (%rdx,%rax,8)\n"
        "incq %rax\n"
        "decq %rcx\n"
        "jne combine_point\n"
        "ret\n"

        "dot_loop:\n"
        "movq loop_in(%rdi), %rsi\n"
        "movq loop_out(%rdi), %rdx\n"
        "movq loop_n(%rdi), %rcx\n"
        "xorps %xmm1, %xmm1\n"
        "xorq %rax, %rax\n"
        ".balign 64\n"
        "dot_point:\n"
        "movsd (%rdx,%rax,8), %xmm0\n"
        "mulsd (%rsi,%rax,8), %xmm0\n"
        "addsd %xmm0, %xmm1\n"
        "incq %rax\n"
        "decq %rcx\n"
        "jne dot_point\n"
        "movsd %xmm1, loop_a(%rdi)\n"
        "ret\n"

        "copy_loop:\n"
        "movq loop_in(%rdi), %rsi\n"
        "movq loop_out(%rdi), %rdx\n"
        "movq loop_rows(%rdi), %rax\n"
        "movq loop_step(%rdi), %r8\n"
        ".balign 64\n"
        "copy_row:\n"
        "movq loop_n(%rdi), %rcx\n"
        "copy_point:\n"
        "movq (%rsi), %r9\n"
        "movq %r9, (%rdx)\n"
        "addq %r8, %rsi\n"
        "addq $8, %rdx\n"
        "decq %rcx\n"
        "jne copy_point\n"
        "addq loop_rowgap(%rdi), %rsi\n"
        "addq loop_outgap(%rdi), %rdx\n"
        "decq %rax\n"
        "jne copy_row\n"
        "ret\n"
        ".popsection");

#else

static void stencil_loop(struct loop *l)
{
    long row = l->row / 8, plane = l->plane / 8;
    for (long i = 0; i < l->planes; i++)
        for (long j = 0; j < l->rows; j++) {
            double *out = l->out + i * plane + j * row, *in = l->in + i * plane + j * row;
            for (long at = 0; at < l->n; at++)
                out[at] = l->b * (in[at - 1] + in[at + 1] + in[at - row] + in[at + row] + in[at - plane] + in[at + plane]) + l->a * in[at];
        }
}

static void combine_loop(struct loop *l)
{
    for (long i = 0; i < l->n; i++)
        l->out[i] = l->a * l->in[i] + l->b * l->out[i];
}

static void dot_loop(struct loop *l)
{
    double sum = 0;
    for (long i = 0; i < l->n; i++)
        sum += l->out[i] * l->in[i];
    l->a = sum;
}

static void copy_loop(struct loop *l)
{
    for (long i = 0, to = 0, from = 0; i < l->rows; i++, to += l->out_gap / 8, from += l->row_gap / 8)
        for (long j = 0; j < l->n; j++, to++, from += l->step / 8)
            l->out[to] = l->in[from];
}

#endif

static void stencil(double *out, double *in, long side, struct box box, double a, double b)
{
    long first = (box.start[0] * side + box.start[1]) * side + box.start[2];
    stencil_loop(&(struct loop){
        .out = out + first, .in = in + first, .planes = box.size[0], .rows = box.size[1], .n = box.size[2], .a = a, .b = b,
        .row = 8 * side, .plane = 8 * side * side, .row_gap = 8 * (side - box.size[2]), .plane_gap = 8 * side * (side - box.size[1])});
}

static void combine(double *out, double *in, long n, double a, double b)
{
    combine_loop(&(struct loop){.out = out, .in = in, .n = n, .a = a, .b = b});
}

static double dot(double *x, double *y, long n)
{
    struct loop l = {.out = x, .in = y, .n = n};
    dot_loop(&l);
    return l.a;
}

static void copy_square(double *out, double *in, long n, long out_row, long in_row, long in_step)
{
    copy_loop(&(struct loop){.out = out, .in = in, .rows = n, .n = n, .step = 8 * in_step, .row_gap = 8 * (in_row - n * in_step), .out_gap = 8 * (out_row - n)});
}

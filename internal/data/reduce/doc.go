// Package reduce holds MPI's reduction operators and the kernels that apply them.
//
// An engine binds an [Op] to a datatype once per call, which checks that the two
// go together and allocates nothing. The [Kernel] computes dst = a op b, where a
// is the operand of the lower rank, or a window's present content. dst may be
// exactly a or b, and must otherwise not overlap them. Nothing need be aligned.
//
// # Results
//
// Integers wrap. A floating-point result that is not a number is always the
// quiet NaN with no sign and no payload. Min and Max yield it if either operand
// is NaN, and order -0 below +0. MinLoc and MaxLoc take the smaller index of
// equal values and of two NaNs. Logical operators take any nonzero value as true
// and yield 0 or 1. So a predefined reduction gives the same bits in either order
// of its operands, from every kernel, and wherever the work is split. Only the
// grouping of three or more operands is left for a collective to keep fixed.
//
// # Collectives
//
// [Kernel.Packed] reads packed operands where they lie, such as in a peer's
// shared memory, and writes the result in the same pass. Below one vector it is
// a plain Go loop. Ranks may split a large buffer at any multiple of
// [Kernel.Grain]. To fold many operands, finish a piece that fits the L1 cache
// before starting the next: Packed(d, r0, r1), Packed(d, d, r2), and so on.
// [Kernel.Apply] takes buffers in any layout, so a user's buffer can meet a
// packed one without a copy of the whole.
//
// A user function has two operands and works on the type's own layout. It runs
// with no copy when dst is b, with one when dst is neither operand, and with two
// when dst is a. Fold from the highest rank down to make it cheapest.
//
// # Windows
//
// [Op.BindAccumulate] gives the kernel, with the target as a and the origin as
// b. No kernel is atomic. [Kernel.Word] is the step of a compare-and-swap loop
// on an element of up to 8 bytes; Sum on integers, BitAnd, BitOr and Replace give
// what the hardware's atomic instructions do. [ID] travels in messages, and
// [ID.Op] checks one that a peer wrote.
//
// # Kernels
//
// One table gives a Go loop for each legal kind and operator. On amd64, loops
// for AVX2 and AVX-512 come from the generator in gen and are chosen by cpuid;
// the Go twin finishes the bytes past the last whole vector.
package reduce

// Each routine begins by putting its argument where C has it. From there on it is
// the same as in bench/twin/compute.h, and uses only registers that C lets it change.

#include "go_asm.h"
#include "textflag.h"

TEXT ·stencilLoop(SB), NOSPLIT, $0-8
	MOVQ l+0(FP), DI
	MOVQ loop_in(DI), SI
	MOVQ loop_out(DI), DX
	SUBQ SI, DX
	MOVQ loop_row(DI), R8
	MOVQ R8, R9
	NEGQ R9
	MOVQ loop_plane(DI), R10
	MOVQ R10, R11
	NEGQ R11
	MOVSD loop_a(DI), X2
	MOVSD loop_b(DI), X3
	PCALIGN $64
stencil_plane:
	MOVQ loop_rows(DI), AX
stencil_row:
	MOVQ loop_n(DI), CX
stencil_point:
	MOVSD -8(SI), X0
	ADDSD 8(SI), X0
	ADDSD (SI)(R9*1), X0
	ADDSD (SI)(R8*1), X0
	ADDSD (SI)(R11*1), X0
	ADDSD (SI)(R10*1), X0
	MULSD X3, X0
	MOVSD (SI), X1
	MULSD X2, X1
	ADDSD X1, X0
	MOVSD X0, (SI)(DX*1)
	ADDQ $8, SI
	DECQ CX
	JNE stencil_point
	ADDQ loop_rowGap(DI), SI
	DECQ AX
	JNE stencil_row
	ADDQ loop_planeGap(DI), SI
	DECQ loop_planes(DI)
	JNE stencil_plane
	RET

TEXT ·combineLoop(SB), NOSPLIT, $0-8
	MOVQ l+0(FP), DI
	MOVQ loop_in(DI), SI
	MOVQ loop_out(DI), DX
	MOVQ loop_n(DI), CX
	MOVSD loop_a(DI), X2
	MOVSD loop_b(DI), X3
	XORQ AX, AX
	PCALIGN $64
combine_point:
	MOVSD (SI)(AX*8), X0
	MULSD X2, X0
	MOVSD (DX)(AX*8), X1
	MULSD X3, X1
	ADDSD X1, X0
	MOVSD X0, (DX)(AX*8)
	INCQ AX
	DECQ CX
	JNE combine_point
	RET

TEXT ·dotLoop(SB), NOSPLIT, $0-8
	MOVQ l+0(FP), DI
	MOVQ loop_in(DI), SI
	MOVQ loop_out(DI), DX
	MOVQ loop_n(DI), CX
	XORPS X1, X1
	XORQ AX, AX
	PCALIGN $64
dot_point:
	MOVSD (DX)(AX*8), X0
	MULSD (SI)(AX*8), X0
	ADDSD X0, X1
	INCQ AX
	DECQ CX
	JNE dot_point
	MOVSD X1, loop_a(DI)
	RET

TEXT ·copyLoop(SB), NOSPLIT, $0-8
	MOVQ l+0(FP), DI
	MOVQ loop_in(DI), SI
	MOVQ loop_out(DI), DX
	MOVQ loop_rows(DI), AX
	MOVQ loop_step(DI), R8
	PCALIGN $64
copy_row:
	MOVQ loop_n(DI), CX
copy_point:
	MOVQ (SI), R9
	MOVQ R9, (DX)
	ADDQ R8, SI
	ADDQ $8, DX
	DECQ CX
	JNE copy_point
	ADDQ loop_rowGap(DI), SI
	ADDQ loop_outGap(DI), DX
	DECQ AX
	JNE copy_row
	RET

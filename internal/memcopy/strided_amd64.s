#include "textflag.h"

// COPY_BLOCKS copies CX > 0 blocks from SI to DI, whose strides are R9 and R8,
// and prefetches BX bytes ahead of DI.
#define COPY_BLOCKS(MOVE, R) \
	PCALIGN $32; \
loop: \
	PREFETCHT0 (DI)(BX*1); \
	MOVE (SI), R; \
	MOVE R, (DI); \
	ADDQ R9, SI; \
	ADDQ R8, DI; \
	DECQ CX; \
	JNZ  loop

#define LOAD_ARGUMENTS \
	MOVQ d+0(FP), DI; \
	MOVQ s+8(FP), SI; \
	MOVQ dstStride+16(FP), R8; \
	MOVQ srcStride+24(FP), R9; \
	MOVQ count+32(FP), CX; \
	MOVQ ahead+40(FP), BX

TEXT ·scatter4(SB), NOSPLIT, $0-48
	LOAD_ARGUMENTS
	COPY_BLOCKS(MOVL, AX)
	RET

TEXT ·scatter8(SB), NOSPLIT, $0-48
	LOAD_ARGUMENTS
	COPY_BLOCKS(MOVQ, AX)
	RET

TEXT ·scatter16(SB), NOSPLIT, $0-48
	LOAD_ARGUMENTS
	COPY_BLOCKS(MOVUPS, X0)
	RET

#include "textflag.h"

// PACKED_AHEAD is how far, in bytes, the packed side is prefetched. That side is
// usually a transport's cell, whose lines lie in another core's cache.
#define PACKED_AHEAD 1024

// GATHER is PREFETCHW PACKED_AHEAD(DI), which the assembler does not know.
#define GATHER BYTE $0x0f; BYTE $0x0d; BYTE $0x8f; LONG $PACKED_AHEAD

// SCATTER also prefetches the destination, by the 48 blocks in BX, which cover
// the latency of the L3 cache.
#define SCATTER PREFETCHT0 (DI)(BX*1); PREFETCHT0 PACKED_AHEAD(SI)

#define COPY_BLOCKS(PREFETCH, MOVE, R) \
	MOVQ d+0(FP), DI; \
	MOVQ s+8(FP), SI; \
	MOVQ dstStride+16(FP), R8; \
	MOVQ srcStride+24(FP), R9; \
	MOVQ count+32(FP), CX; \
	IMUL3Q $48, R8, BX; \
	PCALIGN $64; \
loop: \
	PREFETCH; \
	MOVE (SI), R; \
	MOVE R, (DI); \
	ADDQ R9, SI; \
	ADDQ R8, DI; \
	DECQ CX; \
	JNZ  loop

TEXT ·gather4(SB), NOSPLIT, $0-40
	COPY_BLOCKS(GATHER, MOVL, AX)
	RET

TEXT ·gather8(SB), NOSPLIT, $0-40
	COPY_BLOCKS(GATHER, MOVQ, AX)
	RET

TEXT ·gather16(SB), NOSPLIT, $0-40
	COPY_BLOCKS(GATHER, MOVUPS, X0)
	RET

TEXT ·scatter4(SB), NOSPLIT, $0-40
	COPY_BLOCKS(SCATTER, MOVL, AX)
	RET

TEXT ·scatter8(SB), NOSPLIT, $0-40
	COPY_BLOCKS(SCATTER, MOVQ, AX)
	RET

TEXT ·scatter16(SB), NOSPLIT, $0-40
	COPY_BLOCKS(SCATTER, MOVUPS, X0)
	RET

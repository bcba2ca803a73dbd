#include "textflag.h"

// func moveString(dst, src *byte, n int)
TEXT ·moveString(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ	dst+0(FP), DI
	MOVQ	src+8(FP), SI
	MOVQ	n+16(FP), CX
	REP; MOVSB
	RET

// BLOCK copies 128 bytes, and leaves the flags of what remains in CX.
#define BLOCK(STORE) \
	VMOVDQU	(SI), Y0   \
	VMOVDQU	32(SI), Y1 \
	VMOVDQU	64(SI), Y2 \
	VMOVDQU	96(SI), Y3 \
	STORE	Y0, (DI)   \
	STORE	Y1, 32(DI) \
	STORE	Y2, 64(DI) \
	STORE	Y3, 96(DI) \
	ADDQ	$128, SI   \
	ADDQ	$128, DI   \
	SUBQ	$128, CX

// func movePrefetching(dst, src *byte, n int)
// The hardware's prefetcher stops at each page, so fetch a page ahead. A
// prefetch past the end of a mapping does not fault.
TEXT ·movePrefetching(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ	dst+0(FP), DI
	MOVQ	src+8(FP), SI
	MOVQ	n+16(FP), CX
loop:
	PREFETCHT2	4096(SI)
	PREFETCHT2	4160(SI)
	BLOCK(VMOVDQU)
	JHI	loop
	VZEROUPPER
	RET

// func moveStreaming(dst, src *byte, n int)
// Non-temporal stores do not read the lines that they replace. The fence orders
// them before the store that reports the copy.
TEXT ·moveStreaming(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ	dst+0(FP), DI
	MOVQ	src+8(FP), SI
	MOVQ	n+16(FP), CX
loop:
	BLOCK(VMOVNTDQ)
	JHI	loop
	SFENCE
	VZEROUPPER
	RET

// SPOIL writes to the two lines that BLOCK has just read, and keeps the flags.
#define SPOIL \
	MOVB	$0, -128(SI) \
	MOVB	$0, -64(SI)

// HALVES copies 128 bytes of each half, DX apart, and does AFTER with each.
#define HALVES(AFTER) \
	BLOCK(VMOVDQU)          \
	AFTER                   \
	LEAQ	-128(SI)(DX*1), SI \
	LEAQ	-128(DI)(DX*1), DI \
	BLOCK(VMOVDQU)          \
	AFTER                   \
	SUBQ	DX, SI          \
	SUBQ	DX, DI          \
	TESTQ	CX, CX

#define KEEP

// func moveHalves(dst, src *byte, n int)
// The hardware prefetches only so far ahead of each stream, so two streams keep more
// lines on their way from a distant cache.
TEXT ·moveHalves(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ	dst+0(FP), DI
	MOVQ	src+8(FP), SI
	MOVQ	n+16(FP), CX
	MOVQ	CX, DX
	SHRQ	$1, DX
loop:
	HALVES(KEEP)
	JNE	loop
	VZEROUPPER
	RET

// func drainCached(dst, src *byte, n int)
TEXT ·drainCached(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ	dst+0(FP), DI
	MOVQ	src+8(FP), SI
	MOVQ	n+16(FP), CX
	MOVQ	CX, DX
	SHRQ	$1, DX
loop:
	HALVES(SPOIL)
	JNE	loop
	VZEROUPPER
	RET

// func drainStreaming(dst, src *byte, n int)
TEXT ·drainStreaming(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ	dst+0(FP), DI
	MOVQ	src+8(FP), SI
	MOVQ	n+16(FP), CX
loop:
	BLOCK(VMOVNTDQ)
	SPOIL
	JHI	loop
	SFENCE
	VZEROUPPER
	RET

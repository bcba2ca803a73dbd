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

// HALVES is BLOCK for each of two halves that lie DX apart. All loads come first: one
// that follows a store to the same offset in another page would wait for it.
#define HALVES \
	VMOVDQU	(SI), Y0 \
	VMOVDQU	32(SI), Y1 \
	VMOVDQU	64(SI), Y2 \
	VMOVDQU	96(SI), Y3 \
	VMOVDQU	(SI)(DX*1), Y4 \
	VMOVDQU	32(SI)(DX*1), Y5 \
	VMOVDQU	64(SI)(DX*1), Y6 \
	VMOVDQU	96(SI)(DX*1), Y7 \
	VMOVDQU	Y0, (DI) \
	VMOVDQU	Y1, 32(DI) \
	VMOVDQU	Y2, 64(DI) \
	VMOVDQU	Y3, 96(DI) \
	VMOVDQU	Y4, (DI)(DX*1) \
	VMOVDQU	Y5, 32(DI)(DX*1) \
	VMOVDQU	Y6, 64(DI)(DX*1) \
	VMOVDQU	Y7, 96(DI)(DX*1) \
	ADDQ	$128, SI \
	ADDQ	$128, DI \
	SUBQ	$256, CX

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
	HALVES
	JHI	loop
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
	HALVES
	SPOIL
	MOVB	$0, -128(SI)(DX*1)
	MOVB	$0, -64(SI)(DX*1)
	JHI	loop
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

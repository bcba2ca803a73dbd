#include "textflag.h"

// func moveMasked(dst, src *byte, mask uint64, step, count int)
TEXT ·moveMasked(SB), NOSPLIT|NOFRAME, $0-40
	MOVQ	dst+0(FP), DI
	MOVQ	src+8(FP), SI
	MOVQ	mask+16(FP), AX
	MOVQ	step+24(FP), DX
	MOVQ	count+32(FP), CX
	KMOVQ	AX, K1
loop:
	VMOVDQU8.Z	(SI), K1, Z0
	VMOVDQU8	Z0, K1, (DI)
	ADDQ	DX, SI
	ADDQ	DX, DI
	DECQ	CX
	JNZ	loop
	VZEROUPPER
	RET

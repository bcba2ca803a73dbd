#include "textflag.h"

// BEGIN and END enclose the conversion of eight elements, from index AX on.
#define BEGIN \
	MOVQ dst+0(FP), DI \
	MOVQ src+8(FP), SI \
	MOVQ n+16(FP), CX \
	XORL AX, AX \
	PCALIGN $32 \
next:

#define END \
	ADDQ $8, AX \
	CMPQ AX, CX \
	JLT  next \
	VZEROUPPER

TEXT ·widenIEEE(SB), NOSPLIT, $0-24
	BEGIN
	VCVTPH2PS (SI)(AX*2), Y0
	VMOVDQU   Y0, (DI)(AX*4)
	END
	RET

TEXT ·widenBrain(SB), NOSPLIT, $0-24
	BEGIN
	VPMOVZXWD (SI)(AX*2), Y0
	VPSLLD    $16, Y0, Y0
	VMOVDQU   Y0, (DI)(AX*4)
	END
	RET

TEXT ·narrowIEEE(SB), NOSPLIT, $0-24
	BEGIN
	VMOVDQU   (SI)(AX*4), Y0
	VCVTPS2PH $0, Y0, X0
	VMOVDQU   X0, (DI)(AX*2)
	END
	RET

TEXT ·narrowBrain(SB), NOSPLIT, $0-24
	VPCMPEQD Y4, Y4, Y4
	VPSRLD   $17, Y4, Y5 // just under half of the last place
	VPSRLD   $31, Y4, Y4 // 1
	VPSLLD   $6, Y4, Y6  // a NaN's quiet bit
	BEGIN
	VMOVDQU      (SI)(AX*4), Y0
	VPSRLD       $16, Y0, Y1
	VPAND        Y4, Y1, Y2
	VPADDD       Y5, Y2, Y2
	VPADDD       Y0, Y2, Y2
	VPSRLD       $16, Y2, Y2
	VPOR         Y6, Y1, Y1
	VCMPPS       $3, Y0, Y0, Y3
	VBLENDVPS    Y3, Y1, Y2, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSDW    X1, X0, X0
	VMOVDQU      X0, (DI)(AX*2)
	END
	RET

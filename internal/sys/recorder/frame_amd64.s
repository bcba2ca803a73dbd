#include "textflag.h"

// func ownFrame() *frame
TEXT ·ownFrame(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ	BP, ret+0(FP)
	RET

// func readCounter() int64
TEXT ·readCounter(SB), NOSPLIT|NOFRAME, $0-8
	RDTSC
	SHLQ	$32, DX
	ORQ	DX, AX
	MOVQ	AX, ret+0(FP)
	RET

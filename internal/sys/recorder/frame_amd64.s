#include "textflag.h"

// func here() (goroutine uintptr, own *frame)
TEXT ·here(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ	(TLS), AX
	MOVQ	AX, goroutine+0(FP)
	MOVQ	BP, own+8(FP)
	RET

// func readCounter() int64
TEXT ·readCounter(SB), NOSPLIT|NOFRAME, $0-8
	RDTSC
	SHLQ	$32, DX
	ORQ	DX, AX
	MOVQ	AX, ret+0(FP)
	RET

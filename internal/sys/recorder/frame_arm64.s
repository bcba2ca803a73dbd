#include "textflag.h"

// func here() (goroutine uintptr, own *frame)
TEXT ·here(SB), NOSPLIT|NOFRAME, $0-16
	MOVD	g, R0
	MOVD	R0, goroutine+0(FP)
	MOVD	R29, own+8(FP)
	RET

// func readCounter() int64
TEXT ·readCounter(SB), NOSPLIT|NOFRAME, $0-8
	MRS	CNTVCT_EL0, R0
	MOVD	R0, ret+0(FP)
	RET

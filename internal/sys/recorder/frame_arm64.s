#include "textflag.h"

// func ownFrame() *frame
TEXT ·ownFrame(SB), NOSPLIT|NOFRAME, $0-8
	MOVD	R29, ret+0(FP)
	RET

// func readCounter() int64
TEXT ·readCounter(SB), NOSPLIT|NOFRAME, $0-8
	MRS	CNTVCT_EL0, R0
	MOVD	R0, ret+0(FP)
	RET

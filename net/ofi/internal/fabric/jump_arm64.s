//go:build !go1.27

#include "textflag.h"
#include "funcdata.h"

// jump is called as a C function. The function that it jumps to returns in its place.
TEXT jump<>(SB), NOSPLIT|NOFRAME, $0
	MOVD 0(R0), R16
	LDP  40(R0), (R4, R5)
	LDP  24(R0), (R2, R3)
	LDP  8(R0), (R0, R1)
	JMP  (R16)

// func onSystemStack(words unsafe.Pointer) int32
TEXT ·onSystemStack(SB), NOSPLIT, $32-12
	NO_LOCAL_POINTERS
	MOVD $jump<>(SB), R0
	MOVD words+0(FP), R1
	MOVD R0, 8(RSP)
	MOVD R1, 16(RSP)
	CALL runtime·asmcgocall(SB)
	MOVW 24(RSP), R0
	MOVW R0, ret+8(FP)
	RET

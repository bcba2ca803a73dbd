//go:build !go1.27

#include "textflag.h"
#include "funcdata.h"

// jump is called as a C function. The function that it jumps to returns in its place.
TEXT jump<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ 0(DI), R10
	MOVQ 16(DI), SI
	MOVQ 24(DI), DX
	MOVQ 32(DI), CX
	MOVQ 40(DI), R8
	MOVQ 48(DI), R9
	MOVQ 8(DI), DI
	JMP  R10

// func onSystemStack(words unsafe.Pointer) int32
TEXT ·onSystemStack(SB), NOSPLIT, $24-12
	NO_LOCAL_POINTERS
	LEAQ jump<>(SB), AX
	MOVQ words+0(FP), BX
	MOVQ AX, 0(SP)
	MOVQ BX, 8(SP)
	CALL runtime·asmcgocall(SB)
	MOVL 16(SP), AX
	MOVL AX, ret+8(FP)
	RET

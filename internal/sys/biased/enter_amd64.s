//go:build !race

#include "go_asm.h"
#include "textflag.h"

// The runtime keeps the address of the running goroutine's record, which never
// moves, in the thread's storage.

// func goroutine() uintptr
TEXT ·goroutine(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ	(TLS), AX
	MOVQ	AX, ret+0(FP)
	RET

// func lock(m *Mutex)
TEXT ·lock(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ	m+0(FP), AX
	MOVQ	Mutex_owner(AX), BX
	TESTQ	BX, BX
	JEQ	slowly
	MOVQ	(TLS), CX
	CMPQ	CX, owner_goroutine(BX)
	JNE	slowly
	MOVL	$1, owner_inside(BX)
	CMPQ	BX, Mutex_owner(AX)
	JNE	revoked
	RET
revoked:
	MOVL	$0, owner_inside(BX)
slowly:
	JMP	·lockSlowly(SB)

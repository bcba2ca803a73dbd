//go:build !race

#include "go_asm.h"
#include "textflag.h"

// The thread's storage holds what goroutine.ID returns.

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
	CMPB	Mutex_due(AX), $0
	JNE	errand
	RET
errand:
	JMP	·runErrand(SB)
revoked:
	MOVL	$0, owner_inside(BX)
slowly:
	JMP	·lockSlowly(SB)

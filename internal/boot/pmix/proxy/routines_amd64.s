#include "go_asm.h"
#include "textflag.h"

// All but locate run only in the helper, under C's calling convention.

#define SYS_read 0
#define SYS_write 1
#define SYS_exit_group 231

// start is the entry point: __libc_start_main(main, argc, argv, 0, 0, rtld_fini, stack_end).
TEXT start<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ	DX, R9
	MOVQ	SP, AX
	MOVQ	(AX), SI
	LEAQ	8(AX), DX
	SUBQ	$16, SP
	MOVQ	AX, (SP)
	MOVL	$const_mainAddress, DI
	XORL	CX, CX
	XORL	R8, R8
	MOVL	$const_tableAddress, AX
	MOVQ	(8*const_libcStartMain)(AX), AX
	CALL	AX
	UD2

// main is serve(firstSocket).
TEXT main<>(SB), NOSPLIT|NOFRAME, $0
	MOVL	$const_firstSocket, DI
	MOVL	$const_serveAddress, AX
	JMP	AX

// serve(socket) sends the table of imports. Then it answers calls until the socket closes.
TEXT serve<>(SB), NOSPLIT|NOFRAME, $0
	MOVL	DI, BX
	SUBQ	$const_callBytes, SP // which also aligns the stack
	MOVL	$const_tableAddress, SI
	MOVL	$const_tableBytes, DX

reply:
	MOVL	BX, DI
	MOVL	$SYS_write, AX
	SYSCALL
	MOVQ	SP, SI
	MOVL	$const_callBytes, DX
	MOVL	$SYS_read, AX
	SYSCALL
	CMPQ	AX, DX
	JNE	exit

	MOVQ	0(SI), DI
	MOVQ	8(SI), R10
	MOVQ	16(SI), DX
	MOVQ	24(SI), CX
	MOVQ	32(SI), R8
	MOVQ	40(SI), R9
	MOVQ	64(SI), R11
	MOVUPS	48(SI), X0 // the last two arguments go on the stack
	MOVUPS	X0, (SI)
	MOVQ	R10, SI
	XORL	AX, AX // no floating-point arguments
	CALL	R11
	MOVQ	SP, SI
	MOVQ	AX, (SI)
	MOVL	$8, DX
	JMP	reply

exit:
	XORL	DI, DI
	MOVL	$SYS_exit_group, AX
	SYSCALL

// callback sends its first nine arguments, and returns.
TEXT callback<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ	SP, R11
	LEAQ	-const_callbackBytes(R11), AX // in the red zone
	MOVQ	DI, 0(AX)
	MOVQ	SI, 8(AX)
	MOVQ	DX, 16(AX)
	MOVQ	CX, 24(AX)
	MOVQ	R8, 32(AX)
	MOVQ	R9, 40(AX)
	MOVUPS	8(R11), X0
	MOVUPS	X0, 48(AX)
	MOVQ	24(R11), CX
	MOVQ	CX, 64(AX)
	MOVL	$const_callbackSocket, DI
	MOVQ	AX, SI
	MOVL	$const_callbackBytes, DX
	MOVL	$SYS_write, AX
	SYSCALL
	RET

// func locate() (start, main, serve, callback unsafe.Pointer)
TEXT ·locate(SB), NOSPLIT, $0-32
	LEAQ	start<>(SB), AX
	MOVQ	AX, start+0(FP)
	LEAQ	main<>(SB), AX
	MOVQ	AX, main+8(FP)
	LEAQ	serve<>(SB), AX
	MOVQ	AX, serve+16(FP)
	LEAQ	callback<>(SB), AX
	MOVQ	AX, callback+24(FP)
	RET

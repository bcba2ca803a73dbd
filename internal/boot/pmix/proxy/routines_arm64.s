#include "go_asm.h"
#include "textflag.h"

// All but locate run only in the helper, under C's calling convention.

#define SYS_read 63
#define SYS_write 64
#define SYS_exit_group 94

// start is the entry point: __libc_start_main(main, argc, argv, 0, 0, rtld_fini, stack_end).
TEXT start<>(SB), NOSPLIT|NOFRAME, $0
	MOVD	R0, R5
	MOVD	RSP, R6
	MOVD	(R6), R1
	ADD	$8, R6, R2
	MOVD	$const_mainAddress, R0
	MOVD	ZR, R3
	MOVD	ZR, R4
	MOVD	$const_tableAddress, R16
	MOVD	(8*const_libcStartMain)(R16), R16
	CALL	(R16)
	UNDEF

// main is serve(firstSocket).
TEXT main<>(SB), NOSPLIT|NOFRAME, $0
	MOVD	$const_firstSocket, R0
	MOVD	$const_serveAddress, R16
	JMP	(R16)

// serve(socket) sends the table of imports. Then it answers calls until the socket closes.
TEXT serve<>(SB), NOSPLIT|NOFRAME, $0
	MOVD	R0, R19
	SUB	$(const_callBytes+8), RSP // which stays aligned
	MOVD	$const_tableAddress, R1
	MOVD	$const_tableBytes, R2

reply:
	MOVD	R19, R0
	MOVD	$SYS_write, R8
	SVC
	MOVD	R19, R0
	MOVD	RSP, R1
	MOVD	$const_callBytes, R2
	MOVD	$SYS_read, R8
	SVC
	CMP	R0, R2
	BNE	exit

	MOVD	64(R1), R16
	LDP	48(R1), (R6, R7)
	LDP	32(R1), (R4, R5)
	LDP	16(R1), (R2, R3)
	LDP	0(R1), (R0, R1)
	CALL	(R16)
	MOVD	RSP, R1
	MOVD	R0, (R1)
	MOVD	$8, R2
	JMP	reply

exit:
	MOVD	ZR, R0
	MOVD	$SYS_exit_group, R8
	SVC

// callback sends its first nine arguments, and returns.
TEXT callback<>(SB), NOSPLIT|NOFRAME, $0
	STP.W	(R6, R7), -16(RSP) // below the ninth
	STP.W	(R4, R5), -16(RSP)
	STP.W	(R2, R3), -16(RSP)
	STP.W	(R0, R1), -16(RSP)
	MOVD	$const_callbackSocket, R0
	MOVD	RSP, R1
	MOVD	$const_callbackBytes, R2
	MOVD	$SYS_write, R8
	SVC
	ADD	$64, RSP
	RET

// func locate() (start, main, serve, callback unsafe.Pointer)
TEXT ·locate(SB), NOSPLIT, $0-32
	MOVD	$start<>(SB), R0
	MOVD	R0, start+0(FP)
	MOVD	$main<>(SB), R0
	MOVD	R0, main+8(FP)
	MOVD	$serve<>(SB), R0
	MOVD	R0, serve+16(FP)
	MOVD	$callback<>(SB), R0
	MOVD	R0, callback+24(FP)
	RET

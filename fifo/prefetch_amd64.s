#include "textflag.h"

// func prefetchForWrite(p *byte)
TEXT ·prefetchForWrite(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ	p+0(FP), AX
	BYTE $0x0f; BYTE $0x0d; BYTE $0x08 // PREFETCHW (AX), which CPUs without it ignore
	RET

TEXT ·prefetch(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ	p+0(FP), AX
	PREFETCHT0	(AX)
	RET

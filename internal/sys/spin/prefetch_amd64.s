#include "textflag.h"

TEXT ·PrefetchForWrite(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ	word+0(FP), AX
	BYTE $0x0f; BYTE $0x0d; BYTE $0x08 // PREFETCHW (AX), which CPUs without it ignore
	RET

TEXT ·Prefetch(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ	word+0(FP), AX
	PREFETCHT0	(AX)
	RET

#include "textflag.h"

// func Pause()
// YIELD is a no-op on most arm64 cores; ISB stalls for about as long as PAUSE.
TEXT ·Pause(SB), NOSPLIT|NOFRAME, $0-0
	ISB	$15
	RET

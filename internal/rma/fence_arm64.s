#include "textflag.h"

TEXT ·fence(SB), NOSPLIT, $0-0
	DMB $0xb // ISH
	RET

// A frame of 2 MiB, which the runtime rounds up. This assembles for every CPU.
TEXT ·Reserve(SB), 0, $2097152-0
	RET

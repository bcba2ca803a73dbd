package param

// HangReport is how long a rank waits before the job explains itself; 0 means for ever.
var HangReport = newDuration("hang_report", "0s",
	"How long a rank may wait for the same thing before rank 0 prints where all ranks are, under any launcher. The job goes on. `0` means for ever.")

// RaceBuffers shows the race detector who owns a request's buffers.
var RaceBuffers = newBool("race_buffers", "true",
	"Whether a program built with `-race` reports touching a buffer that a pending request owns.")

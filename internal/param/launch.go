package param

// KillDelay is the time from SIGTERM to SIGKILL when a job ends.
var KillDelay = newDuration("kill_delay", "1s",
	"How long ranks have between SIGTERM and SIGKILL when their job is ended. Raise it for programs that save their state on SIGTERM.")

package param

// The settings of the profile and the trace.
var (
	// Profile is the file that gets the job's profile.
	Profile = newString("profile", "",
		"The file that gets a profile of the job: where its time in MPI went, and who waited for whom. `tandem profile show` reads it.").agreed()

	// Trace is the file that gets the job's timeline.
	Trace = newString("trace", "", "The file that gets a timeline of the job's calls, messages and regions, which Perfetto opens.").agreed()

	// TraceBuffer bounds each rank's trace.
	TraceBuffer = newSize("trace_buffer", "16M", 4<<10, 1<<30,
		"The memory for each rank's trace. An event takes 48 bytes; those that find no room are dropped, and counted.")
)

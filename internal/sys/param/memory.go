package param

var (
	// ShmDir is where segments live.
	ShmDir = newString("shm_dir", "/dev/shm",
		"The directory that holds shared-memory segments.").
		mca("btl_sm_backing_directory", "btl_vader_backing_directory")

	// Hugepages is "off", "auto" or "required".
	Hugepages = newEnum("hugepages", "auto", []string{"off", "auto", "required"},
		"Whether shared memory lies on huge pages: never, where the machine offers them, or else an error.")
)

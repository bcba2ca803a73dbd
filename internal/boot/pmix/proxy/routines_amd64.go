package proxy

const (
	// Loader is where the ABI puts the dynamic loader.
	Loader         = "/lib64/ld-linux-x86-64.so.2"
	machine        = 62 // EM_X86_64
	relocateGlobal = 6  // R_X86_64_GLOB_DAT
)

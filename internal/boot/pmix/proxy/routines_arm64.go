package proxy

const (
	// Loader is where the ABI puts the dynamic loader.
	Loader         = "/lib/ld-linux-aarch64.so.1"
	machine        = 183  // EM_AARCH64
	relocateGlobal = 1025 // R_AARCH64_GLOB_DAT
)

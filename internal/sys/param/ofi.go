package param

// OFI is the transport over libfabric, which is not in the default.
const OFI Transport = "ofi"

var (
	// OFILibrary is the file that the ofi transport loads.
	OFILibrary = newString("ofi_library", "libfabric.so.1",
		"The libfabric that the `ofi` transport loads: a path, or a name for the dynamic loader to search for.")

	// OFIProvider chooses among libfabric's providers; "" leaves that to libfabric.
	OFIProvider = newString("ofi_provider", "",
		"The provider that the `ofi` transport uses, such as `verbs`, `efa`, `cxi` or `tcp`. By default it is the first that libfabric offers.").agreed()

	// OFIDomain chooses among a provider's devices; "" means the first.
	OFIDomain = newString("ofi_domain", "",
		"The provider's device, such as `mlx5_0` or `cxi1`. By default it is the first, or the one whose address `if_include` prefers.")
)

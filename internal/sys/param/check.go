package param

// Check makes ranks compare their collective calls.
var Check = newBool("check", "false",
	"Ranks compare each collective call, and report a disagreement on the operation, root, operator or byte count. From C, receives also compare types.").agreed()

package param

// Check makes ranks compare their collective calls.
var Check = newBool("check", "false",
	"Ranks compare each collective call before any data moves, so that all get the error of a disagreement from the faulty call itself. From C, receives also compare types.").agreed()

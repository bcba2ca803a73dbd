package param

// PortTimeout bounds a C program's wait for an accept; 0 means no bound.
var PortTimeout = newDuration("port_timeout", "3m",
	"How long `MPI_Comm_connect` waits for an accept, unless its info has a `timeout`. `0` means for ever. In Go the call's context decides.")

package param

import "math"

var (
	// LeavePinned turns the registration cache on.
	LeavePinned = newBool("leave_pinned", "true",
		"Whether the `rdma` or `ofi` transport keeps a buffer registered after a transfer, for the next one.").
		mca("mpi_leave_pinned")

	// RegistrationLimit bounds the program's memory that is registered at once.
	RegistrationLimit = newSize("registration_limit", "4G", 0, math.MaxInt,
		"How much of the program's memory a rank's `rdma` or `ofi` transport may have registered at once. "+
			"Past it, idle registrations are evicted, and then bytes are copied through the transport's own buffers.")
)

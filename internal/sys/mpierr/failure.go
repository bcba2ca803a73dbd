package mpierr

// The classes of ULFM, which the ABI does not have. The values are MPICH's.
const (
	ProcFailed Class = 101 + iota
	ProcFailedPending
	Revoked
)

var failures = map[Class]string{
	ProcFailed:        "a rank has died",
	ProcFailedPending: "a rank has died, and the request is still pending",
	Revoked:           "communicator revoked",
}

// IsFailure reports whether err comes from a death or a revocation, and so from no
// fault of the call.
func IsFailure(err error) bool { return err != nil && failures[ClassOf(err)] != "" }

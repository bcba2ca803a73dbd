//go:build !amd64 && !arm64

package proxy

// Start refuses other processors.
const (
	Loader                  = ""
	machine, relocateGlobal = 0, 0
)

func routines() []byte { return nil }

//go:build cgo || ofi

package main

// For tandem bench. With cgo the command is dynamic anyway. Without, it stays static
// unless the tag asks otherwise, so that it runs in any container.
import _ "github.com/tandem-mpi/tandem/net/ofi"

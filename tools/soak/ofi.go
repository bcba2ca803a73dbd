//go:build cgo || ofi

package main

import _ "github.com/tandem-mpi/tandem/net/ofi"

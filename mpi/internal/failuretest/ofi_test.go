//go:build ofi

package failuretest

import _ "github.com/tandem-mpi/tandem/net/ofi"

// With this tag, ofi takes the place of the other networks.
func init() {
	placements = []placement{placements[0], {"ofi", "ofi", []int{0}}, {"sm+ofi", "sm,ofi", []int{0, 0, 1}}}
}

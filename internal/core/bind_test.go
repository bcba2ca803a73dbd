package core

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/boot/boottest"
	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func TestSelfBindingAsksInProportionToTheRanks(t *testing.T) {
	if testenv.Role() == "" { // The ranks bind the process that they share.
		testenv.Rerun(t, "ranks", nil).Wait()
		return
	}
	for _, size := range []int{4, 40} {
		requests := boottest.Run(t, pmiserver.Job{Name: "job", Size: size}, true, func(c *pmi.Client) {
			assert.NoError(t, offerCPUs(c, nil))
			assert.NoError(t, c.Barrier())
			assert.NoError(t, bindSelf(c, proc.New(c.Rank(), nodemap.Of(make([]int, size)))))
		})
		assert.LessOrEqual(t, slices.Max(requests[1:]), 8)
		assert.LessOrEqual(t, requests[0], 9+2*size)
	}
}

package place

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/topotest"
)

func TestLocalityIsTheSameUnderEveryMask(t *testing.T) {
	machine := topotest.Uniform(2, 2, 2, 2, 1)
	whole := machine.Load(t)
	for list, want := range map[string]Locality{
		"0": {0, 0, 0}, "15": {14, 3, 1}, "10-11": {10, 2, 1}, "5-6": {-1, 1, 0}, "11-12": {-1, -1, 1}, "7-8": {-1, -1, -1},
	} {
		cpus := topotest.CPUs(t, list)
		machine.Allowed = list
		assert.Equal(t, want, LocalityOf(whole, cpus), list)
		assert.Equal(t, want, LocalityOf(machine.Load(t), cpus), list)
	}
	assert.Equal(t, Locality{-1, -1, -1}, LocalityOf(nil, binding.NewCPUSet(0)))
}

func TestOwnLocalityFollowsTheMask(t *testing.T) {
	topology, err := binding.Discover()
	require.NoError(t, err)
	assert.Equal(t, LocalityOf(topology, topology.CPUs()), OwnLocality())
}

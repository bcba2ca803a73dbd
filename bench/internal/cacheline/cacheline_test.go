package cacheline

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
)

func TestASideThatCannotBindEndsTheOther(t *testing.T) {
	mask, err := binding.Affinity()
	require.NoError(t, err)
	const absent = 65000
	for _, cpus := range [][2]int{{mask.First(), absent}, {absent, mask.First()}} {
		_, err := Latency(cpus[0], cpus[1], time.Hour)
		require.ErrorContains(t, err, "cannot time CPUs")
	}
}

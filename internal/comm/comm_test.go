package comm

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNoTwoContextsAreAlike(t *testing.T) {
	processes := []int{1<<20 - 1, 1 << 20, 1<<24 - 2}
	for process := range 70 {
		processes = append(processes, process)
	}
	seen := map[uint64]bool{0: true, Uses: true} // World's and Self's
	for _, process := range processes {
		for n := range uint64(70) {
			for _, context := range []uint64{NewContext(process, 1+n), NewContext(process, 1<<31-1-n)} {
				require.False(t, seen[context], "process %d, n %d", process, n)
				require.Zero(t, context%Uses)
				seen[context] = true
			}
		}
	}
}

package proc

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStatesOnlyMoveForward(t *testing.T) {
	table := New(1, []int{0, 1, 1})
	assert.Equal(t, []bool{false, true}, []bool{table.Local(0), table.Local(2)})
	table.Mark(0, Dead)
	table.Mark(0, Left)
	table.Mark(2, Left)
	assert.Equal(t, []State{Dead, Running, Left}, []State{table.State(0), table.State(1), table.State(2)})
}

func TestGrowthLosesNoChange(t *testing.T) {
	const size = 1000
	table := New(0, make([]int, size))
	var grower sync.WaitGroup
	grower.Go(func() {
		for i := range 10 * size {
			assert.Equal(t, size+i, table.Add(i))
		}
	})
	for id := range size {
		table.Mark(id, Left)
		assert.True(t, table.Watch(id))
	}
	grower.Wait()
	for id := range size {
		assert.Equal(t, Left, table.State(id))
		assert.False(t, table.Watch(id))
	}
	assert.Equal(t, 7, table.Nodes()[size+7])
}

package proc

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
)

func TestStatesOnlyMoveForward(t *testing.T) {
	table := New(1, nodemap.Of([]int{0, 1, 1}))
	assert.Equal(t, []bool{false, true}, []bool{table.Local(0), table.Local(2)})
	table.Mark(0, Dead)
	table.Mark(0, Left)
	table.Mark(2, Left)
	assert.Equal(t, []State{Dead, Running, Left}, []State{table.State(0), table.State(1), table.State(2)})
}

func TestGrowthLosesNoChange(t *testing.T) {
	const size = 1000
	table := New(0, nodemap.Of(make([]int, size)))
	var grower sync.WaitGroup
	grower.Go(func() {
		for i := range 10 * size {
			assert.Equal(t, size+i, table.Add(Name{"other", i}, i))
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
	assert.Equal(t, 7, table.Node(size+7))
	assert.Equal(t, Name{"other", 7}, table.Name(size+7))
}

func TestGuestsCountWhileConnected(t *testing.T) {
	table := New(0, nodemap.Of([]int{0, 0, 1}))
	table.SetWorld("b")
	near, far := table.Add(Name{"a", 5}, 0), table.Add(Name{"c", 0}, 1)
	assert.Equal(t, []bool{true, true, true, false}, []bool{table.Before(near, 0), table.Before(0, 1), table.Before(2, far), table.Before(far, near)})
	assert.Equal(t, []bool{false, true}, []bool{table.HasGuest([]int32{2, 0}, nil), table.HasGuest([]int32{0}, []int32{int32(near), 1})})
	assert.Equal(t, 3, table.OnNode())
	table.Mark(near, Parted)
	table.Mark(near, Dead)
	table.Mark(far, Parted)
	assert.Equal(t, 2, table.OnNode())
}

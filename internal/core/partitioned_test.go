package core

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPartitionTagsSkipThoseInUse(t *testing.T) {
	const quarter = 1 << 29
	tags := &partitionTags{taken: map[int]int{}}
	take := func(n int) int {
		first, err := tags.take(n)
		require.NoError(t, err)
		return first
	}
	require.Equal(t, []int{0, quarter, 2 * quarter}, []int{take(quarter), take(quarter), take(quarter)})
	tags.release(quarter)
	require.Equal(t, 3*quarter, take(1), "a free tag rests as long as it can")
	require.Equal(t, quarter, take(quarter))
	_, err := tags.take(quarter)
	require.ErrorContains(t, err, "used up")
}

package ranklist

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestString(t *testing.T) {
	assert.Equal(t, "rank 3", List{3}.String())
	assert.Equal(t, "ranks 0-2,5,7-8", List{0, 1, 2, 5, 7, 8}.String())
	assert.Equal(t, "ranks 1,3", Where(5, func(rank int) bool { return rank%2 == 1 }).String())
}

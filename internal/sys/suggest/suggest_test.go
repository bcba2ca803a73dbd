package suggest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNearest(t *testing.T) {
	words := []string{"sm", "tcp", "hugepages", "shm_dir", "Bind-To"}
	for word, want := range map[string]string{
		"smm": "sm", "tpc": "tcp", "TCP": "tcp", "hugepage": "hugepages", "huge": "hugepages",
		"shmdir": "shm_dir", "bindto": "Bind-To", "banana": "", "": "", strings.Repeat("s", 1<<20): "",
	} {
		assert.Equal(t, want, Nearest(word, words), "%.20s", word)
	}
	assert.Equal(t, `; did you mean "sm"?`, Hint("smm", words))
	assert.Empty(t, Hint("banana", words))
}

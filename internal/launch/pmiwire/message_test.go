package pmiwire

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALineThatWasCutIsDropped(t *testing.T) {
	for _, end := range []error{io.EOF, io.ErrUnexpectedEOF} {
		lines := NewScanner(io.MultiReader(strings.NewReader("cmd=init\ncmd=put key=port value=12"), iotest.ErrReader(end)))
		require.True(t, lines.Scan())
		assert.Equal(t, "cmd=init", lines.Text())
		assert.False(t, lines.Scan(), "%v", end)
	}
}

package port

import (
	"bytes"
	"net"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"tandem:SECRET@127.0.0.1:1,[::1]:2\r\n", "tandem:@", "tandem:a@b", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		secret, addrs, err := parse(text)
		if err != nil {
			require.ErrorIs(t, err, mpierr.Port)
			return
		}
		require.NotEmpty(t, secret)
		require.NotEmpty(t, addrs)
		require.Contains(t, text, scheme+secret+"@")
		again, err := wire.ParseAddrs(wire.FormatAddrs(addrs))
		require.NoError(t, err)
		require.Equal(t, addrs, again)
	})
}

func FuzzReadFrame(f *testing.F) {
	f.Add([]byte("\x02\x00\x00\x00abc"))
	f.Add([]byte("\xff\xff\xff\x3fa"))
	f.Fuzz(func(t *testing.T, data []byte) {
		stream := bytes.NewReader(data)
		if frame, err := readFrame(stream, maxFrame); err == nil {
			require.Equal(t, string(data[4:len(data)-stream.Len()]), string(frame))
		}
	})
}

// A pipe has no buffer at all.
func TestLongFramesCross(t *testing.T) {
	a, b := net.Pipe()
	long := bytes.Repeat([]byte("ab"), 1<<20)
	go func() { _, _ = trade(b, long, maxFrame) }()
	got, err := trade(a, long, maxFrame)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(long, got))
}

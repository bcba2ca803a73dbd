package tcp

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/network"
)

type frame struct {
	header transport.Header
	size   int
	data   string
}

// heard is what a stream of bytes has meant.
type heard struct {
	frames []frame
	failed bool
}

type listener struct {
	network.Discard
	heard
	t *testing.T
}

func (l *listener) Deliver(_ int, h transport.Header, size, offset int, part []byte) bool {
	if offset == 0 {
		l.frames = append(l.frames, frame{header: h, size: size})
	}
	last := &l.frames[len(l.frames)-1]
	require.Len(l.t, last.data, offset)
	last.data += string(part)
	return true
}

func (l *listener) Fail(int, error) { l.failed = true }

// decode is the plain twin of parse, for a whole stream.
func decode(stream []byte) (h heard) {
	for len(stream) >= network.HeaderSize {
		word := func(i int) uint64 { return binary.LittleEndian.Uint64(stream[8*i:]) }
		header, size := transport.Header{A: word(0), B: word(1), C: binary.LittleEndian.Uint32(stream[24:])}, int(word(2))
		stream = stream[network.HeaderSize:]
		if size == heartbeat {
			continue
		}
		if size < 0 || size > 0 && len(stream) == 0 {
			h.failed = size < 0 && size != goodbye
			break
		}
		n := min(size, len(stream))
		h.frames, stream = append(h.frames, frame{header, size, string(stream[:n])}), stream[n:]
	}
	return h
}

// Any bytes mean the same however the reads cut them.
func FuzzFrames(f *testing.F) {
	header := func(size int) []byte { return network.AppendHeader(nil, transport.Header{A: 1, B: 2}, size) }
	f.Add(slices.Concat(header(3), []byte("abc"), header(heartbeat), header(0), header(goodbye), header(0)), uint8(4))
	f.Add(slices.Concat(header(1<<62), []byte("abc")), uint8(23))
	f.Add(header(goodbye-1), uint8(0))
	site, err := network.NewSite(transport.Job{Nodes: nodemap.Of([]int{0, 0}), Secret: func() ([]byte, error) { return nil, nil }}, "tcp")
	require.NoError(f, err)
	tr := &module{site: site}
	f.Fuzz(func(t *testing.T, stream []byte, step uint8) {
		l := &listener{t: t}
		tr.receiver = l
		e := &endpoint{t: tr, peer: 1}
		for read := range slices.Chunk(stream, int(step)+1) {
			if e.parse(slices.Concat(e.partial, read)); e.state == gone {
				break
			}
		}
		require.Equal(t, decode(stream), l.heard)
	})
}

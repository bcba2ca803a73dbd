package tcp

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/network"
	"github.com/tandem-mpi/tandem/internal/transport/transporttest"
)

func TestConformance(t *testing.T) { transporttest.Run(t, transporttest.Config{Open: open}) }

func TestConformanceWhenEncrypted(t *testing.T) {
	transporttest.Run(t, transporttest.Config{Open: open, Settings: map[string]string{"encrypt": "always"}})
}

func TestStreamCutAtEveryByte(t *testing.T) {
	ranks := transporttest.Start(t, transporttest.Config{Open: open, Settings: map[string]string{"btl": "tcp", "preconnect": "true", "liveness": "0"}}, 2)
	from, to := ranks[0].Endpoint(1).(*endpoint), ranks[1].Endpoint(0).(*endpoint)
	write := func(data []byte) {
		require.Equal(t, len(data), from.socket.Flush(data))
		reads := to.reads
		ranks[1].PollUntil("the bytes arrive", func() bool { return to.reads > reads })
	}
	message := func(number uint64, size int) []byte {
		return append(network.AppendHeader(nil, transport.Header{A: number}, size), transporttest.Pattern(number, size)...)
	}
	stream := slices.Concat(message(1, 30), network.AppendHeader(nil, transport.Header{}, heartbeat), message(2, 0), message(3, 1))
	for cut := 1; cut < len(stream); cut++ {
		write(stream[:cut])
		write(stream[cut:])
		for i, size := range []int{30, 0, 1} {
			transporttest.Expect(t, ranks[1].Receive(), uint64(i+1), size)
		}
	}
	require.Empty(t, ranks[1].Failures)

	from.socket.Flush(network.AppendHeader(nil, transport.Header{}, goodbye-1))
	ranks[1].PollUntil("a bad size is refused", func() bool { return len(ranks[1].Failures) > 0 })
	assert.ErrorIs(t, ranks[1].Failures[0], errProtocol)
}

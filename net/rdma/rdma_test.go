package rdma

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/transporttest"
	"github.com/tandem-mpi/tandem/net/verbs"
)

func TestConformance(t *testing.T) { transporttest.Run(t, transporttest.Config{Open: open}) }

func TestConformanceWhenEncrypted(t *testing.T) {
	transporttest.Run(t, transporttest.Config{Open: open, Settings: map[string]string{"encrypt": "always"}})
}

// More transfers than the send queue holds, of sizes that are copied, registered,
// and refused at the limit, while messages compete for the same slots.
func TestTransfersAtTheLimit(t *testing.T) {
	const size, count = 1 << 20, 3 * sendDepth
	ranks := transporttest.Start(t, transporttest.Config{Open: open, Settings: map[string]string{"registration_limit": "1M"}}, 2)
	mem := transporttest.Pattern(1, size)
	region, ok := ranks[1].Endpoint(0).(transport.Remote).Register(mem)
	require.True(t, ok)
	_, ok = ranks[1].Endpoint(0).(transport.Remote).Register(make([]byte, 1))
	require.False(t, ok)
	want := bytes.Clone(mem)
	transporttest.Each(ranks, func(r *transporttest.Rank) {
		if r.Number == 1 {
			for i := range uint64(count) {
				transporttest.Expect(t, r.Receive(), i, 100)
			}
			return
		}
		remote := r.Endpoint(1).(transport.Remote)
		var reads [count][]byte
		for i := range count {
			n := []int{0, 8, slotSize, slotSize + 1, 300_000}[i%5]
			reads[i] = make([]byte, n)
			remote.Read(reads[i], region, i, uint64(2*i))
			remote.Write(transporttest.Pattern(uint64(i), n), region, size/2+i, uint64(2*i+1))
			copy(want[size/2+i:], transporttest.Pattern(uint64(i), n))
		}
		for i, got := range reads {
			r.Send(1, transport.Header{A: uint64(i)}, transporttest.Pattern(uint64(i), 100))
			assert.NoError(t, r.AwaitTransfer(uint64(2*i)))
			assert.NoError(t, r.AwaitTransfer(uint64(2*i+1)))
			assert.True(t, bytes.Equal(want[i:][:len(got)], got), "read %d", i)
		}
		remote.Read(make([]byte, 2), region, size-1, 2*count)
		assert.ErrorContains(t, r.AwaitTransfer(2*count), "outside what rank 1 registered")
	})
	assert.True(t, bytes.Equal(want, mem))
	assert.NotZero(t, ranks[0].Transport.(transport.Registrar).CacheCounters().Refusals)
}

func TestBadFragmentsAreRefused(t *testing.T) {
	for name, c := range map[string]struct {
		immediate uint32
		data      string
	}{
		"short header":         {opening, "short"},
		"longer than it says":  {opening, "header..header..\x01\x00\x00\x00\x00\x00\x00\x00ab"},
		"negative size":        {opening, "header..header..\xff\xff\xff\xff\xff\xff\xff\xff"},
		"continuation of none": {continuation, "bytes"},
		"unknown kind":         {goodbye + 1, "bytes"},
		"credits never lent":   {1<<kindBits | creditsOnly, ""},
	} {
		ranks := transporttest.Start(t, transporttest.Config{Open: open, Settings: map[string]string{"btl": "rdma", "preconnect": "true"}}, 2)
		bad := verbs.SendRequest{Opcode: verbs.SendWithImmediate, Immediate: c.immediate, Inline: true}
		require.True(t, ranks[0].Endpoint(1).(*endpoint).post(&bad, []byte(c.data), 0, step{}))
		ranks[1].PollUntil(name+" is refused", func() bool { return len(ranks[1].Failures) > 0 })
		assert.ErrorIs(t, ranks[1].Failures[0], errProtocol, name)
		assert.Empty(t, ranks[1].Inbox)
	}
}

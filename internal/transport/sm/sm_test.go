package sm

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/transporttest"
)

var config = transporttest.Config{Open: New}

func TestConformance(t *testing.T) { transporttest.Run(t, config) }

func TestConformanceWithoutCMA(t *testing.T) {
	transporttest.Run(t, transporttest.Config{Open: New, Settings: map[string]string{"cma": "off"}})
}

func TestConformanceAsTunedForOtherCPUs(t *testing.T) {
	transporttest.Run(t, transporttest.Config{Open: func(job transport.Job) (transport.Transport, error) {
		opened, err := New(job)
		if err == nil {
			opened.(*module).tune(!memcopy.ReplacesLines())
		}
		return opened, err
	}})
}

func TestAreaHoldsItsParts(t *testing.T) {
	require.Len(t, area(make([]byte, areaSize)).owners(), boxCount)
	require.LessOrEqual(t, segmentSize(1), 4<<20)
}

func TestSegmentIsUnlinkedOnceAllHaveAttached(t *testing.T) {
	dir := t.TempDir()
	transporttest.Start(t, transporttest.Config{Open: New, Settings: map[string]string{"shm_dir": dir}}, 3)
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Empty(t, left)
}

func holdsBox(r *transporttest.Rank, peer int) bool { return r.Endpoint(peer).(*endpoint).box != nil }

// More senders than boxes take turns at being busy, so that each moves between
// the queue and a box several times, with records unread in both.
func TestOrderSurvivesBoxesChangingHands(t *testing.T) {
	const senders = boxCount + 4
	ranks := transporttest.Start(t, config, senders+2)
	hub, sink := ranks[senders], ranks[senders+1]
	random := rand.New(rand.NewPCG(3, 4))
	var sent, received [senders]uint64
	var boxed [senders]bool
	check := func() {
		hub.Transport.Poll()
		for _, m := range hub.Inbox {
			transporttest.Expect(t, m, received[m.From], int(m.Header.B))
			received[m.From]++
		}
		hub.Inbox = nil
		require.LessOrEqual(t, len(hub.Transport.(*module).inboxes), boxCount)
	}
	send := func(r *transporttest.Rank, count int) {
		for range count {
			n, size := sent[r.Number], random.IntN(1<<random.IntN(11))
			for !r.Endpoint(hub.Number).Send(transport.Header{A: n, B: uint64(size)}, transporttest.Pattern(n, size)) {
				check()
			}
			sent[r.Number]++
		}
		boxed[r.Number] = boxed[r.Number] || holdsBox(r, hub.Number)
	}

	for round := range 4 {
		for i := range senders { // those that came last now come first
			send(ranks[(i+round*boxCount)%senders], 3*busyAfter)
		}
		for _, i := range random.Perm(senders) {
			if r := ranks[i]; holdsBox(r, hub.Number) && random.IntN(2) == 0 {
				for range 2 * reviewEvery { // busy with another peer
					for !r.Endpoint(sink.Number).Send(transport.Header{}, nil) {
						sink.Transport.Poll()
						sink.Inbox = nil
					}
				}
				for holdsBox(r, hub.Number) { // the hub's queue was full
					check()
					r.Transport.(*module).reviewBoxes()
				}
				send(r, 2)
			}
		}
		for received != sent {
			check()
		}
	}
	assert.NotContains(t, boxed[boxCount:], false, "latecomers get the boxes that others gave up")
	assert.Empty(t, hub.Failures)
}

func TestFragmentOutsideTheCellsIsRefused(t *testing.T) {
	ranks := transporttest.Start(t, config, 2)
	ep := ranks[0].Endpoint(1).(*endpoint)
	fragment{size: 100, at: cellCount*cellSize - 99, length: 100}.put(ep.claim(fragmentSize))
	ep.commit(formFragment)
	ranks[1].Transport.Poll()
	require.Empty(t, ranks[1].Inbox)
	require.Len(t, ranks[1].Failures, 1)
	require.ErrorIs(t, ranks[1].Failures[0], errCorrupt)
}

func TestTransferOutsideTheRegionIsRefused(t *testing.T) {
	ranks := transporttest.Start(t, config, 2)
	mem := make([]byte, 200)
	region, ok := ranks[1].Endpoint(0).(transport.Remote).Register(mem[:100])
	require.True(t, ok)
	ranks[0].Endpoint(1).(transport.Remote).Write(transporttest.Pattern(1, 50), region, 51, 1)
	require.ErrorIs(t, ranks[0].AwaitTransfer(1), errOutOfReach)
	require.Equal(t, make([]byte, 200), mem)
}

// A bounce buffer pays only if a reply overwrites the lines that were read in it.
func TestReplyIsCutLikeTheMessage(t *testing.T) {
	const tail = 5000
	ranks := transporttest.Start(t, config, 2)
	receiver := ranks[1].Transport.(*module)
	buffer := datatype.Bytes(transporttest.Pattern(7, 2*bounceSize+tail))
	m := transport.Message{Header: transport.Header{A: 7}, Buffer: &buffer, Size: buffer.Size()}
	for len(ranks[1].Inbox) == 0 {
		if m.Sent < m.Size {
			ranks[0].Endpoint(1).Stream(&m)
		}
		receiver.Poll()
	}
	transporttest.Expect(t, ranks[1].Inbox[0], 7, m.Size)
	var read []uint32
	for _, s := range receiver.bounces[bounceCount:] {
		read = append(read, s.read)
	}
	assert.Equal(t, []uint32{tail, bounceSize, bounceSize}, read)

	require.True(t, ranks[1].Endpoint(0).Send(transport.Header{A: 8}, transporttest.Pattern(8, receiver.minBounced+1)))
	for ranks[0].Transport.Poll() {
	}
	require.Len(t, ranks[0].Inbox, 1)
	transporttest.Expect(t, ranks[0].Inbox[0], 8, receiver.minBounced+1)
}

package rma

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// alone is the collectives of one rank.
type alone struct{}

func (alone) Barrier(string) error            { return nil }
func (alone) Bcast(string, []byte, int) error { return nil }

func (alone) Allgather(_ string, send, recv []byte) error {
	copy(recv, send)
	return nil
}

// selfServed returns a window of one rank over mem, and a link to its own server.
func selfServed(t testing.TB, mem []byte) *link {
	procs := proc.New(0, nodemap.Of([]int{0}))
	engine := p2p.New(p2p.Config{Procs: procs, Budget: 1 << 20})
	w, err := New(&comm.Comm{Engine: engine, Procs: procs, Local: []int32{0}, Peers: []int32{0}, Collectives: alone{}}, Spec{Flavor: Created, Mem: mem, Unit: 1})
	require.NoError(t, err)
	w.server = newServer(w)
	w.server.start()
	require.NoError(t, w.LockAll(NoCheck))
	t.Cleanup(func() { require.NoError(t, engine.Close()) })
	return w.linkTo(w.self)
}

// request sends a message as it is, and returns the server's verdict.
func (l *link) request(message []byte) error {
	l.mu.Lock()
	l.open = newBatch(l)
	l.open.message, l.open.reply = append(l.open.message, message...), make([]byte, 1<<20)
	l.issue()
	l.unconfirmed = true
	l.mu.Unlock()
	return l.flush(true)
}

func TestHeaderSize(t *testing.T) { require.Len(t, new(header).append(nil), headerSize) }

func TestServerChecksWhatArrives(t *testing.T) {
	mem := make([]byte, 64)
	l := selfServed(t, mem)
	ones := slices.Repeat([]byte{1}, 16)
	for i, c := range []struct {
		header
		body []byte
		want error
	}{
		{header{Kind: Put, Elem: datatype.Byte, Offset: 49, Count: 16, Size: 16}, ones, mpierr.RMARange},
		{header{Kind: Put, Elem: datatype.Byte, Offset: -1, Count: 16, Size: 16}, ones, mpierr.RMARange},
		{header{Kind: Put, Elem: datatype.Byte, Count: 8, Size: 16}, ones, mpierr.Truncate},
		{header{Kind: Put, Elem: datatype.Byte, Count: 16, Size: 16}, ones[:15], mpierr.Intern},
		{header{Kind: Put, Elem: datatype.KindCount, Count: 16, Size: 16}, ones, mpierr.Intern},
		{header{Kind: Put, Layout: 17, Count: 1}, ones, mpierr.Intern},
		{header{Kind: Get, Flags: wantsReply, Elem: datatype.Int64, Offset: 60, Count: 1}, nil, mpierr.RMARange},
		{header{Kind: Accumulate, Op: reduce.User, Elem: datatype.Int64, Count: 2, Size: 16}, ones, mpierr.Op},
		{header{Kind: Accumulate, Op: reduce.Sum, Elem: datatype.Int64, Count: 2, Size: 15}, ones[:15], mpierr.Intern},
		{header{Kind: CompareAndSwap, Flags: wantsReply, Elem: datatype.Float64, Count: 1, Size: 16}, ones, mpierr.Type},
		{header{Kind: kindAsk, Flags: wantsReply, Offset: 1, Count: math.MaxInt}, nil, mpierr.RMARange},
		{header{Kind: 99}, nil, mpierr.Intern},
	} {
		require.ErrorIs(t, l.request(append(c.append(nil), c.body...)), c.want, "request %d", i)
	}
	require.Equal(t, make([]byte, 64), mem)
	put := header{Kind: Put, Elem: datatype.Byte, Offset: 48, Count: 16, Size: 16}
	require.NoError(t, l.request(append(put.append(nil), ones...)))
	require.Equal(t, ones, mem[48:])
}

func TestServerStaysInsideTheWindow(t *testing.T) {
	mem := make([]byte, 3*64)
	l := selfServed(t, mem[64:128])
	number := rapid.OneOf(rapid.IntRange(-2, 70), rapid.SampledFrom([]int{0, 1, 2, 8, 16, 1 << 60, math.MaxInt, math.MinInt}))
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			h := header{
				Kind:   Kind(rapid.IntRange(0, int(CompareAndSwap)).Draw(t, "kind")),
				Flags:  rapid.Uint8Max(wantsReply).Draw(t, "flags"),
				Op:     reduce.ID(rapid.IntRange(0, 17).Draw(t, "op")),
				Elem:   datatype.Kind(rapid.IntRange(0, int(datatype.KindCount)).Draw(t, "elem")),
				Offset: number.Draw(t, "offset"), Count: number.Draw(t, "count"), Size: number.Draw(t, "size"),
			}
			_ = l.request(append(h.append(nil), slices.Repeat([]byte{1}, min(max(h.Size, 0), 100))...)) // either verdict will do
			require.Equal(t, make([]byte, 128), slices.Concat(mem[:64], mem[128:]))
		}
	})
}

// The request is done as if its lock had been granted, which waits for nothing.
func FuzzRecords(f *testing.F) {
	put := header{Kind: Put, Elem: datatype.Byte, Offset: 3, Count: 2, Size: 2}
	get := header{Kind: Get, Elem: datatype.Int32, Offset: 8, Count: 2}
	strided, err := datatype.Vector(2, 1, 3, datatype.Basic(datatype.Int8))
	require.NoError(f, err)
	layout := strided.AppendWire(nil)
	add := header{Kind: Accumulate, Op: reduce.Sum, Layout: uint32(len(layout)), Count: 1, Size: 2}
	f.Add(get.append(append(put.append(nil), 1, 2)))
	f.Add(slices.Concat(add.append(nil), layout, []byte{1, 2}, pingMessage))

	mem := make([]byte, 3*64)
	s := selfServed(f, mem[64:128]).w.server
	f.Fuzz(func(t *testing.T, message []byte) {
		var q request
		q.begin(s, 0, message)
		q.flags = wantsReply
		_ = q.doRecords() // either verdict will do
		require.Equal(t, make([]byte, 128), slices.Concat(mem[:64], mem[128:]))
	})
}

// No device reaches a rank's own memory, so each of these transfers fails.
func TestFailedDeviceTransferGoesInMessages(t *testing.T) {
	mem := make([]byte, 3*maxRequest)
	l, r := selfServed(t, mem), &region{size: len(mem), reach: p2p.Reach{Access: transport.DeviceAccess}}
	for _, n := range []int{1, 2 * maxRequest} {
		src, got := slices.Repeat([]byte{byte(1 + n%7)}, n), make([]byte, n)
		for _, o := range []Operation{{Kind: Put, Origin: datatype.Bytes(src)}, {Kind: Get, Result: datatype.Bytes(got)}} {
			o.Count, o.Type = n, datatype.Basic(datatype.Byte)
			var a attempt
			require.NoError(t, a.check(&o))
			a.shift(5)
			_, err := l.operate(&o, &a, r, false)
			require.NoError(t, err)
			require.NoError(t, l.flush(true))
			require.Equal(t, src, mem[5:][:n])
		}
		require.Equal(t, src, got)
	}
}

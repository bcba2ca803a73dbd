package mpi

import (
	"errors"
	"sync"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/race"
)

// Root is what the root of a collective passes as root on an intercommunicator.
// The rest of its group pass [ProcNull], and the other group passes its rank.
const Root = coll.Root

var errInPlace = mpierr.Buffer.Errorf("InPlace can only be the send buffer of a collective, or the receive buffer of a scatter")

// InPlace is passed as a collective's send buffer, or a scatter's receive buffer,
// to make the other buffer serve as both. Passing one buffer or slice twice does
// the same.
var InPlace = Buffer{err: errInPlace}

// A call collects the arguments of a collective, for any of its three forms.
type call coll.Call

func callOf(kind coll.Kind) *call { return &call{Kind: kind} }

func (k *call) with(send, recv *Buffer) *call {
	k.Send, k.Recv = send.data, recv.data
	if send.err != nil || recv.err != nil {
		k.SendErr, k.RecvErr = send.err, recv.err
		optional := &k.SendErr
		if k.Kind == coll.Scatter || k.Kind == coll.Scatterv {
			optional = &k.RecvErr
		}
		if errors.Is(*optional, errInPlace) {
			k.InPlace, *optional = true, nil
		}
	}
	return k
}

// withSlices is with, without the copies that making two Buffers would take.
func withSlices[T any](k *call, send, recv []T) *call {
	t, err := datatype.Of[T]()
	if err != nil {
		k.SendErr, k.RecvErr = err, err
		return k
	}
	k.Send.Mem, k.Send.Count, k.Send.Type = datatype.AsBytes(send), len(send), t
	k.Recv.Mem, k.Recv.Count, k.Recv.Type = datatype.AsBytes(recv), len(recv), t
	return k
}

func runPlain[T any](c *Comm, kind coll.Kind, send, recv []T, op *reduce.Op, root int) error {
	t, _ := datatype.Of[T]()
	if ch := c.core().Channel(); ch != nil && isPlain(t, root) {
		var mems [2][]byte
		mems[0], mems[1] = datatype.AsBytes(send), datatype.AsBytes(recv)
		plain := coll.Plain{Kind: kind, Root: int32(root), Type: t, Op: op}
		if recording() {
			return ch.RunRecorded(plain, &mems)
		}
		return ch.RunPlain(plain, &mems)
	}
	return c.run(withSlices(&call{Kind: kind, Root: root, Op: op}, send, recv))
}

func startPlain[T any](c *Comm, kind coll.Kind, send, recv []T, op *reduce.Op, root int) Request {
	t, _ := datatype.Of[T]()
	if ch := c.core().Channel(); ch != nil && isPlain(t, root) {
		var mems [2][]byte
		mems[0], mems[1] = datatype.AsBytes(send), datatype.AsBytes(recv)
		plain := coll.Plain{Kind: kind, Root: int32(root), Type: t, Op: op}
		r := started(ch.StartPlain(plain, &mems))
		if race.Enabled {
			r.q.Claim(plain.Claim(ch, datatype.AsBytes(send), datatype.AsBytes(recv)))
		}
		return r
	}
	return c.start(withSlices(&call{Kind: kind, Root: root, Op: op}, send, recv))
}

// isPlain reports whether a coll.Plain can describe a call. t is nil if the slices have no type.
func isPlain(t *datatype.Type, root int) bool {
	return t != nil && t.Extent() != 0 && root == int(int32(root))
}

func (k *call) broadcasting(buf *Buffer) *call {
	k.Recv, k.RecvErr = buf.data, buf.err
	return k
}

// blockLists holds room for the blocks of the w forms, which no call keeps.
var blockLists = sync.Pool{New: func() any { return new([]datatype.Buffer) }}

func takeList() *[]datatype.Buffer { return blockLists.Get().(*[]datatype.Buffer) }

func giveList(room *[]datatype.Buffer) {
	clear(*room)
	blockLists.Put(room)
}

func (k *call) listing(room *[]datatype.Buffer, send, recv []Buffer) *call {
	blocks := (*room)[:0]
	for _, list := range [][]Buffer{send, recv} {
		for i := range list {
			if blocks = append(blocks, list[i].data); k.Err == nil {
				k.Err = list[i].err
			}
		}
	}
	*room = blocks
	k.SendLayout.Blocks, k.RecvLayout.Blocks = blocks[:len(send)], blocks[len(send):]
	k.InPlace = k.Kind == coll.Alltoallw && (send == nil || len(send) == len(recv) && len(send) != 0 && &send[0] == &recv[0])
	return k
}

func (k *call) from(counts, displs []int) *call {
	k.SendLayout.Counts, k.SendLayout.Displs = counts, displs
	return k
}

func (k *call) into(counts, displs []int) *call {
	k.RecvLayout.Counts, k.RecvLayout.Displs = counts, displs
	return k
}

func (k *call) at(root int) *call {
	k.Root = root
	return k
}

func (k *call) by(op AnyOp) *call {
	k.Op = anyOp(op)
	return k
}

func (c *Comm) run(k *call) error { return c.core().Collective((*coll.Call)(k)) }

func (c *Comm) start(k *call) Request {
	r := started(c.core().StartCollective((*coll.Call)(k)))
	if race.Enabled {
		r.q.Claim(c.core().Channel().Claim((*coll.Call)(k)))
	}
	return r
}

func (c *Comm) prepare(k *call) (Persistent, error) {
	p, err := persistent(c.core().CollectiveInit((*coll.Call)(k)))
	if race.Enabled && err == nil {
		p.claim = &standingClaim{Claim: c.core().Channel().Claim((*coll.Call)(k))}
		p.claim.Stepped = false // it runs on a channel of its own, under another lock
	}
	return p, err
}

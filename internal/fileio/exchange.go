package fileio

import (
	"cmp"
	"context"
	"slices"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// The messages between a rank and an aggregator, in one round.
const (
	// tagList carries a list: a header, then the rank's stripes in the window.
	tagList = iota
	// tagData carries their bytes. For a rank that reads straight from the
	// window it is empty, and says that the window has been filled.
	tagData
)

// The headers of a list.
var (
	byMessage = datatype.Stripe{}
	inPlace   = datatype.Stripe{Count: 1} // the rank copies by itself
)

// An exchange is one rank's part in a two-phase access.
//
// A round covers one window of each aggregator, side by side in the file. An agreement
// ends it, in which each rank tells its span in the next round that it has bytes
// in. So rounds without data cost nothing, both ends of every message know of it,
// and nobody touches a window while its aggregator still uses it.
type exchange struct {
	*transfer
	file    *File
	comm    *comm.Comm
	disk    *disk
	windows *windows

	start      int            // the round's first address
	spans      []contribution // each rank's
	index, end int            // this rank's indices in the round
	packed     []byte         // their bytes
	failure    error          // a rank that has failed finishes the round all the same

	out, in []datatype.Stripe
	staging scratch
}

func (x *exchange) run(c call, spans []contribution) (err error) {
	defer x.staging.release()
	width := x.windows.size * len(x.windows.aggregators)
	for x.index, x.spans = x.from, spans; ; {
		first := slices.MinFunc(x.spans, func(a, b contribution) int { return cmp.Compare(spanOf(a).lo, spanOf(b).lo) })
		if spanOf(first).empty() {
			return nil
		}
		x.start = spanOf(first).lo / width * width
		x.end = x.reach(x.start+width, width)
		if x.write {
			x.writeRound()
		} else {
			x.readRound()
		}

		next := nowhere
		if x.index = x.end; x.index < x.to {
			next.lo = x.view.address(x.index)
			next.hi = x.view.address(x.reach((next.lo/width+1)*width, width)-1) + 1
		}
		if x.spans, err = x.file.allgather(c, x.failure, operands{next.lo, next.hi}); err != nil {
			return err
		}
	}
}

// reach returns where this rank's indices pass an address, at most width further.
func (x *exchange) reach(address, width int) int {
	return x.view.search(x.index, min(x.index+width, x.to), address)
}

func (x *exchange) fail(err error) { x.failure = cmp.Or(x.failure, err) }

// window returns the addresses that a rank aggregates in this round.
func (x *exchange) window(rank int) span {
	slot := x.windows.slot[rank]
	if slot < 0 {
		return nowhere
	}
	lo := x.start + slot*x.windows.size
	return span{lo, lo + x.windows.size}
}

// memory returns an aggregator's window, or nil if this rank cannot reach it.
func (x *exchange) memory(aggregator int) []byte { return x.windows.mem[x.windows.slot[aggregator]] }

func (x *exchange) meets(rank, aggregator int) bool {
	return !spanOf(x.spans[rank]).within(x.window(aggregator)).empty()
}

// wanted returns the part of this rank's window that the spans reach into.
func (x *exchange) wanted() span {
	window, all := x.window(x.comm.Rank), nowhere
	for _, b := range x.spans {
		if s := spanOf(b).within(window); !s.empty() {
			all = span{min(all.lo, s.lo-window.lo), max(all.hi, s.hi-window.lo)}
		}
	}
	return all
}

// partners returns, for a step of the round, the aggregator that this rank turns
// to and the rank that turns to this one. Meeting one of each at a time bounds
// the memory, and cannot deadlock.
func (x *exchange) partners(step int) (aggregator, origin int) {
	n := x.comm.Size()
	return (x.comm.Rank + step) % n, (x.comm.Rank - step + n) % n
}

// list puts this rank's stripes in an aggregator's window into x.out, after the
// header, and returns their share of x.packed.
func (x *exchange) list(aggregator int) (share []byte) {
	window := x.window(aggregator)
	from := x.view.search(x.index, x.end, window.lo)
	to := x.view.search(from, x.end, window.hi)
	x.out = x.view.appendStripes(append(x.out[:0], byMessage), from, to, window.lo)
	if x.memory(aggregator) != nil {
		x.out[0] = inPlace
	}
	return x.packed[from-x.index : to-x.index]
}

func (x *exchange) writeRound() {
	me := x.comm.Rank
	x.packed = x.produce(x.index-x.from, x.end-x.index)
	for step := range x.comm.Size() {
		aggregator, origin := x.partners(step)
		var list, data p2p.Request
		if x.meets(me, aggregator) {
			share := x.list(aggregator)
			if x.out[0] == inPlace {
				scatter(x.memory(aggregator), x.out[1:], share)
			}
			if aggregator == me {
				x.cover(x.out[1:])
				continue
			}
			list = isend(x.comm, datatype.AsBytes(x.out), aggregator, useExchange, tagList, 0)
			if x.out[0] == byMessage {
				data = isend(x.comm, share, aggregator, useExchange, tagData, 0)
			}
		}
		if x.meets(origin, me) {
			x.receiveShare(origin)
		}
		x.fail(await(list, data))
	}
	if used := x.wanted(); !used.empty() {
		// Holes stay untouched: another rank may be writing them independently.
		for from, to := range x.windows.coverage.drain(used.lo, used.hi) {
			if x.failure != nil {
				break
			}
			_, x.failure = x.disk.write(x.memory(me)[from:to], x.window(me).lo+from)
		}
	}
}

// receiveShare takes a rank's bytes into this rank's window.
func (x *exchange) receiveShare(origin int) {
	header, stripes, size := x.receiveList(origin)
	if header == byMessage {
		packed := x.staging.take(size)
		x.fail(await(irecv(x.comm, packed, origin, useExchange, tagData)))
		scatter(x.memory(x.comm.Rank), stripes, packed)
	}
	x.cover(stripes)
}

func (x *exchange) cover(stripes []datatype.Stripe) {
	for _, s := range stripes {
		x.windows.coverage.add(s)
	}
}

func (x *exchange) readRound() {
	me := x.comm.Rank
	if used := x.wanted(); !used.empty() {
		n, err := x.disk.read(x.memory(me)[used.lo:used.hi], x.window(me).lo+used.lo)
		if x.fail(err); n < used.hi-used.lo {
			x.fail(mpierr.IO.Errorf("%s shrank while it was being read", x.disk.file.Name()))
		}
	}
	x.packed = x.room(x.index-x.from, x.end-x.index)
	for step := range x.comm.Size() {
		aggregator, origin := x.partners(step)
		var list, data, served p2p.Request
		var copied []byte // the share, if this rank fetches it by itself
		if x.meets(me, aggregator) {
			share := x.list(aggregator)
			switch {
			case aggregator == me:
				gather(x.memory(me), x.out[1:], share)
				continue
			case x.out[0] == inPlace:
				copied = share
				data = irecv(x.comm, nil, aggregator, useExchange, tagData)
				list = isend(x.comm, datatype.AsBytes(x.out[:1]), aggregator, useExchange, tagList, 0)
			default:
				data = irecv(x.comm, share, aggregator, useExchange, tagData)
				list = isend(x.comm, datatype.AsBytes(x.out), aggregator, useExchange, tagList, 0)
			}
		}
		if x.meets(origin, me) {
			_, stripes, size := x.receiveList(origin)
			packed := x.staging.take(size)
			gather(x.memory(me), stripes, packed)
			served = isend(x.comm, packed, origin, useExchange, tagData, 0)
		}
		x.fail(await(list, data, served))
		if len(copied) > 0 {
			gather(x.memory(aggregator), x.out[1:], copied)
		}
	}
	x.consume(x.index-x.from, len(x.packed))
}

// receiveList returns a rank's list and the bytes in it. After a failure the
// list is empty.
func (x *exchange) receiveList(origin int) (header datatype.Stripe, stripes []datatype.Stripe, size int) {
	engine := x.comm.Engine
	m, status, err := engine.Probe(context.Background(), x.comm.Envelope(useExchange, origin, tagList), true)
	if err == nil {
		n := max(status.Bytes/len(datatype.AsBytes([]datatype.Stripe{{}})), 1)
		x.in = slices.Grow(x.in[:0], n)[:n]
		b := datatype.Bytes(datatype.AsBytes(x.in))
		_, err = engine.Mrecv(&b, m, 0)
	}
	if err != nil {
		x.fail(err)
		return inPlace, nil, 0
	}
	end := 0
	for _, s := range x.in[1:] {
		limit := x.windows.size
		if s.At < end || s.Size < 1 || s.Count < 1 || max(s.At, s.Size, s.Count) > limit || s.Count > 1 && (s.Stride < s.Size || s.Stride > limit) {
			end = limit + 1
			break
		}
		end, size = s.At+(s.Count-1)*s.Stride+s.Size, size+s.Size*s.Count
	}
	if end > x.windows.size {
		x.fail(mpierr.Intern.Errorf("rank %d listed bytes outside the window", origin))
		return x.in[0], nil, 0
	}
	return x.in[0], x.in[1:], size
}

package mpi_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
)

// The tests of collectives compute every expected value serially, from cellValue.

// cellValue is element i of what rank from has for rank to.
func cellValue(from, to, i int) uint64 {
	x := uint64(from+1)*0x9e3779b97f4a7c15 + uint64(to+2)*0xc2b2ae3d27d4eb4f + uint64(i)*0x165667b19e3779f9
	return x ^ x>>29 | 1<<32
}

func cellValues(from, to, n int) []uint64 {
	values := make([]uint64, n)
	for i := range values {
		values[i] = cellValue(from, to, i)
	}
	return values
}

// compose is associative and not commutative: a value is the map x -> hi*x + lo.
func compose(a, b uint64) uint64 {
	return uint64(uint32(a>>32)*uint32(b>>32))<<32 | uint64(uint32(b>>32)*uint32(a)+uint32(b))
}

type modelOp struct {
	op mpi.Op[uint64]
	f  func(a, b uint64) uint64
}

var modelOps = []modelOp{
	{mpi.Sum[uint64], func(a, b uint64) uint64 { return a + b }},
	{mpi.NewOp(compose, false), compose},
}

// over reduces the operands of the first ranks, whose ids start at base.
func (m modelOp) over(base, ranks, n int) []uint64 {
	result := cellValues(base, -1, n)
	for r := 1; r < ranks; r++ {
		for i := range result {
			result[i] = m.f(result[i], cellValue(base+r, -1, i))
		}
	}
	return result
}

const untouched = 0xdeadbeef

// A spaced is values with gaps between them, or with none if its stride is 1.
type spaced struct {
	mem    []uint64
	stride int
}

func spacedOf(values []uint64, stride int) spaced {
	s := blankSpaced(len(values), stride)
	for i, v := range values {
		s.mem[i*stride] = v
	}
	return s
}

func blankSpaced(n, stride int) spaced {
	return spaced{slices.Repeat([]uint64{untouched}, n*stride), stride}
}

var everyOther, _ = mpi.Resized(mpi.TypeOf[uint64](), 0, 16)

func (s spaced) part(at, n int) mpi.Buffer {
	if s.stride == 1 {
		return mpi.Slice(s.mem[at:][:n])
	}
	return mpi.View(s.mem[2*at:], n, everyOther)
}

func (s spaced) all() mpi.Buffer { return s.part(0, len(s.mem)/s.stride) }

// A trial is one way to make each collective call.
type trial struct {
	t                    *testing.T
	c                    *mpi.Comm
	form                 int // blocking, nonblocking or persistent
	count, root          int // the root is a rank of the group with the id rootGroup
	inStride, outStride  int
	inPlace              bool
	op                   modelOp
	me, peers            int
	ourGroup, theirGroup int // a rank's id is its number plus its group's
	rootGroup            int
}

func (x trial) inter() bool { return x.ourGroup != x.theirGroup }
func (x trial) id() int     { return x.ourGroup + x.me }

// role returns the root argument, and whether this rank is the root or is served by it.
func (x trial) role() (root int, isRoot, served bool) {
	switch {
	case !x.inter():
		return x.root, x.me == x.root, true
	case x.ourGroup != x.rootGroup:
		return x.root, false, true
	case x.me == x.root:
		return mpi.Root, true, false
	}
	return mpi.ProcNull, false, false
}

// call makes the method of that name in the trial's form. A persistent one runs
// twice, from the same input.
func (x trial) call(name string, written spaced, args ...any) {
	x.t.Helper()
	invoke := func(name string) []reflect.Value {
		method := reflect.ValueOf(x.c).MethodByName(name)
		values := make([]reflect.Value, len(args))
		for i, arg := range args {
			values[i] = reflect.ValueOf(arg)
		}
		return method.Call(values)
	}
	var err error
	switch x.form {
	case 0:
		err, _ = invoke(name)[0].Interface().(error)
	case 1:
		_, err = invoke("I" + strings.ToLower(name[:1]) + name[1:])[0].Interface().(mpi.Request).Wait()
	default:
		results := invoke(name + "Init")
		err, _ = results[1].Interface().(error)
		before := slices.Clone(written.mem)
		for i := 0; i < 2 && err == nil; i++ {
			copy(written.mem, before)
			_, err = results[0].Interface().(mpi.Persistent).Start().Wait()
		}
	}
	if err != nil {
		require.NoError(x.t, err, x.describe(name))
	}
}

func (x trial) describe(name string) string {
	return fmt.Sprintf("%s on rank %d of %d: form %d, count %d, root %d, strides %d and %d, in place %t, %s",
		name, x.me, x.c.Size(), x.form, x.count, x.root, x.inStride, x.outStride, x.inPlace, x.op.op())
}

// expect also checks the gaps.
func (x trial) expect(name string, got spaced, want []uint64) {
	x.t.Helper()
	if !slices.Equal(got.mem, spacedOf(want, got.stride).mem) {
		require.Fail(x.t, "wrong data", x.describe(name))
	}
}

// uneven is how much one rank has for another in the v forms. It is symmetric, as
// an exchange in place needs, and often 0.
func (x trial) uneven(a, b int) int { return x.count * ((a + b + x.root) % 3) }

// A division is a block for each peer. In the v and w forms they lie in reverse,
// with a hole after each.
type division struct {
	counts, displs []int
	values         []uint64
}

func (x trial) divide(varying bool, block func(peer int) []uint64) (d division) {
	d.counts, d.displs = make([]int, x.peers), make([]int, x.peers)
	holes := varying && (x.root+x.form)%2 == 0
	for i := range x.peers {
		if holes {
			i = x.peers - 1 - i
		}
		values := block(x.theirGroup + i)
		d.counts[i], d.displs[i] = len(values), len(d.values)
		if d.values = append(d.values, values...); holes {
			d.values = append(d.values, untouched)
		}
	}
	return d
}

// given returns nil where the displacements can be computed.
func (d division) given() []int {
	if d.displs[0] == 0 && slices.IsSorted(d.displs) && len(d.values) == d.displs[len(d.displs)-1]+d.counts[len(d.counts)-1] {
		return nil
	}
	return d.displs
}

func (d division) buffers(s spaced) (list []mpi.Buffer) {
	for i := range d.counts {
		list = append(list, s.part(d.displs[i], d.counts[i]))
	}
	return list
}

func (x trial) length(varying bool, a, b int) int {
	if varying {
		return x.uneven(a, b)
	}
	return x.count
}

func suffixed(name string, varying bool) string {
	if varying {
		return name + "v"
	}
	return name
}

func (x trial) bcast() {
	root, isRoot, served := x.role()
	want, buf := cellValues(x.root, -1, x.count), blankSpaced(x.count, x.outStride)
	if isRoot {
		buf = spacedOf(want, x.inStride)
	}
	if x.call("Bcast", buf, buf.all(), root); isRoot || served {
		x.expect("Bcast", buf, want)
	}
}

func (x trial) gather(name string, varying bool) {
	root, gets, _ := x.role()
	gets = gets || name == "Allgather"
	block := func(id int) []uint64 { return cellValues(id, -1, x.length(varying, id, 0)) }
	d := x.divide(varying, block)
	send, recv := spacedOf(block(x.id()), x.inStride).all(), blankSpaced(0, 1)
	if gets {
		recv = blankSpaced(len(d.values), x.outStride)
	}
	if gets && x.inPlace {
		copy(recv.mem[d.displs[x.me]*recv.stride:], spacedOf(block(x.id()), recv.stride).mem)
		send = mpi.InPlace
	}
	args := []any{send, recv.all()}
	if varying {
		args = append(args, d.counts, d.given())
	}
	if name == "Gather" {
		args = append(args, root)
	}
	if x.call(suffixed(name, varying), recv, args...); gets {
		x.expect(suffixed(name, varying), recv, d.values)
	}
}

func (x trial) scatter(varying bool) {
	root, isRoot, served := x.role()
	block := func(id int) []uint64 { return cellValues(-1, id, x.length(varying, id, 0)) }
	d, want := x.divide(varying, block), block(x.id())
	send, recv := blankSpaced(0, 1), blankSpaced(len(want), x.outStride)
	into := recv.all()
	if isRoot {
		if send = spacedOf(d.values, x.inStride); x.inPlace {
			into, served = mpi.InPlace, false
		}
	}
	if varying {
		x.call("Scatterv", recv, send.all(), d.counts, d.given(), into, root)
	} else {
		x.call("Scatter", recv, send.all(), into, root)
	}
	if served {
		x.expect(suffixed("Scatter", varying), recv, want)
	}
}

func (x trial) alltoall(name string) {
	varying := name != "Alltoall"
	out := x.divide(varying, func(to int) []uint64 { return cellValues(x.id(), to, x.length(varying, x.id(), to)) })
	in := x.divide(varying, func(from int) []uint64 { return cellValues(from, x.id(), x.length(varying, from, x.id())) })
	send, recv := spacedOf(out.values, x.inStride), blankSpaced(len(in.values), x.outStride)
	from, list := send.all(), out.buffers(send)
	if x.inPlace {
		recv, from, list = send, mpi.InPlace, nil
	}
	switch name {
	case "Alltoall":
		x.call(name, recv, from, recv.all())
	case "Alltoallv":
		x.call(name, recv, from, out.counts, out.given(), recv.all(), in.counts, in.given())
	default:
		x.call(name, recv, list, in.buffers(recv))
	}
	x.expect(name, recv, in.values)
}

// operands returns the buffers of a reduction of n values with a result of m.
func (x trial) operands(n, m int) (send mpi.Buffer, recv spaced) {
	in := spacedOf(cellValues(x.id(), -1, n), x.inStride)
	if x.inPlace {
		return mpi.InPlace, in
	}
	return in.all(), blankSpaced(m, x.outStride)
}

func (x trial) reduce(name string) {
	send, recv := x.operands(x.count, x.count)
	args, ranks := []any{send, recv.all(), x.op.op}, x.peers
	switch root, isRoot, _ := x.role(); name {
	case "Reduce":
		if args = append(args, root); !isRoot {
			ranks = 0
		}
	case "Scan":
		ranks = x.me + 1
	case "Exscan":
		ranks = x.me
	}
	before := slices.Clone(recv.mem)
	if x.call(name, recv, args...); ranks != 0 {
		x.expect(name, recv, x.op.over(x.theirGroup, ranks, x.count))
	} else {
		require.True(x.t, slices.Equal(before, recv.mem), x.describe(name))
	}
}

func (x trial) reduceScatter(name string) {
	n, each := x.c.Size(), x.count
	if x.inter() { // both groups need the same total
		each *= x.peers
	}
	counts, at := slices.Repeat([]int{each}, n), each*x.me
	if name == "ReduceScatter" && n > 1 {
		counts[0], counts[n-1] = 0, 2*each
		at = max(at-each, 0)
	}
	send, recv := x.operands(n*each, counts[x.me])
	if name == "ReduceScatter" {
		x.call(name, recv, send, recv.all(), counts, x.op.op)
	} else {
		x.call(name, recv, send, recv.all(), x.op.op)
	}
	recv.mem = recv.mem[:counts[x.me]*recv.stride]
	x.expect(name, recv, x.op.over(x.theirGroup, x.peers, n*each)[at:][:counts[x.me]])
}

func (x trial) rooted() {
	x.bcast()
	for _, varying := range []bool{false, true} {
		x.gather("Gather", varying)
		x.scatter(varying)
	}
	x.reduce("Reduce")
}

func (x trial) unrooted() {
	x.call("Barrier", spaced{})
	x.gather("Allgather", false)
	x.gather("Allgather", true)
	for _, name := range []string{"Alltoall", "Alltoallv", "Alltoallw"} {
		x.alltoall(name)
	}
	x.reduce("Allreduce")
	x.reduceScatter("ReduceScatterBlock")
	x.reduceScatter("ReduceScatter")
	if !x.inter() {
		x.reduce("Scan")
		x.reduce("Exscan")
	}
}

// vary returns variant i of x. Any 12 in a row pair each form with each operator
// and with work in place.
func (x trial) vary(i int) trial {
	x.form, x.op, x.inPlace = i%3, modelOps[i%2], i/2%2 == 1 && !x.inter()
	x.inStride, x.outStride = 1+(i/4+x.me)%3/2, 1+(i/5+x.me)%3/2
	return x
}

func intraTrial(t *testing.T, c *mpi.Comm) trial {
	return trial{t: t, c: c, me: c.Rank(), peers: c.Size()}
}

// agreeWithModel makes every collective call on c, with every root.
func agreeWithModel(t *testing.T, c *mpi.Comm, variants int, counts ...int) {
	x, i := intraTrial(t, c), c.Size()
	for x.root = range c.Size() {
		x.count = counts[(x.root+1)%len(counts)]
		x.vary(x.root).rooted()
	}
	for _, x.count = range counts {
		for range variants {
			x.root = i % c.Size()
			x.vary(i).rooted()
			x.vary(i).unrooted()
			i++
		}
	}
}

// takeSegment makes enough calls for c to work in shared memory if it can.
func takeSegment(t *testing.T, c *mpi.Comm) {
	for range 20 {
		require.NoError(t, c.Barrier())
	}
}

// eachSize runs test on communicators of the first n ranks, for each n in sizes.
func eachSize(t *testing.T, world *mpi.Comm, test func(c *mpi.Comm), sizes ...int) {
	for _, n := range sizes {
		c, err := world.Split(min(world.Rank()/n, 1), 0)
		require.NoError(t, err)
		if world.Rank() < n {
			test(c)
		}
		require.NoError(t, c.Free())
	}
}

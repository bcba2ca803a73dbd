package kernel

import (
	"fmt"
	"math/rand/v2"

	"github.com/tandem-mpi/tandem/mpi"
)

const stride = 8 // a strided message has one element in so many

// strided is a ping-pong of every eighth float64 of an array, on both sides.
func (t *trial) strided() error {
	count := t.bytes / 8
	column, err := mpi.Vector(count, 1, stride, mpi.TypeOf[float64]())
	t.bounceLayout(column, count*stride, func(i int) bool { return i%stride == 0 })
	return err
}

// blocks is a ping-pong through a datatype of so many blocks, which follow no pattern.
func (t *trial) blocks() error {
	lengths, starts, inside := scattered(t.bytes)
	layout, err := mpi.Indexed(lengths, starts, mpi.TypeOf[float64]())
	t.bounceLayout(layout, len(inside), func(i int) bool { return inside[i] })
	t.ops *= t.bytes
	return err
}

// newType makes the datatype of blocks.
func (t *trial) newType() error {
	lengths, starts, _ := scattered(t.bytes)
	var layout *mpi.Datatype
	t.ops = t.bytes
	t.run = repeat(func() (err error) {
		layout, err = mpi.Indexed(lengths, starts, mpi.TypeOf[float64]())
		return err
	})
	t.check = func() error {
		if layout == nil || layout.Size() < 8*t.bytes {
			return fmt.Errorf("no datatype of %d blocks was made", t.bytes)
		}
		return nil
	}
	return nil
}

// scattered returns blocks and gaps of 1 to 3 elements, and which elements are in a block.
func scattered(count int) (lengths, starts []int, inside []bool) {
	random := rand.New(rand.NewPCG(1, 1))
	for range count {
		length := 1 + random.IntN(3)
		lengths, starts = append(lengths, length), append(starts, len(inside))
		for i := range length + 1 + random.IntN(3) {
			inside = append(inside, i < length)
		}
	}
	return lengths, starts, inside
}

// bounceLayout is a ping-pong of those of n float64 that are inside a layout.
func (t *trial) bounceLayout(layout *mpi.Datatype, n int, inside func(int) bool) {
	send, recv := aligned[float64](n), aligned[float64](n)
	for i := range send {
		send[i] = float64(2*i + 1 + t.rank)
	}
	out, in := mpi.View(send, 1, layout), mpi.View(recv, 1, layout)
	t.ops = 2
	t.run = func(n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			if t.rank == 0 {
				err = t.comm.Send(out, t.peer, 0)
			}
			if err == nil {
				_, err = t.comm.Recv(in, t.peer, 0)
			}
			if t.rank == 1 && err == nil {
				err = t.comm.Send(out, t.peer, 0)
			}
		}
		return err
	}
	t.check = func() error {
		for i, got := range recv {
			var want float64
			if inside(i) {
				want = float64(2*i + 1 + t.peer)
			}
			if got != want {
				return fmt.Errorf("wrong data: element %d is %v, not %v", i, got, want)
			}
		}
		return nil
	}
}

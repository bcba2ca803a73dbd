package main

import (
	"fmt"

	"github.com/tandem-mpi/tandem/mpi"
)

// A tile is one rank's part of the plate. Pairs are {row, column}.
type tile struct {
	grid        *mpi.Comm
	dims        []int // of the grid of ranks
	n           int   // the plate has n x n points
	start, size []int // the tile's place in the plate

	// u holds the tile's temperatures, row by row, within a halo one point wide.
	// The halo mirrors the neighbours' edges, or is the plate's rim.
	u     []float64
	shape []int // of u: size plus 2

	swaps         []mpi.Persistent
	requests      []mpi.Request
	communicating float64 // seconds
}

func newTile(world *mpi.Comm, n int) (*tile, error) {
	t := &tile{n: n, dims: make([]int, 2)}
	err := mpi.DimsCreate(world.Size(), t.dims)
	if err != nil {
		return nil, err
	}
	if t.dims[0] > n {
		return nil, fmt.Errorf("%d x %d ranks cannot share %d x %d points; raise --size", t.dims[0], t.dims[1], n, n)
	}
	if t.grid, err = world.CreateCart(t.dims, nil); err != nil {
		return nil, err
	}
	if t.start, t.size, err = t.place(t.grid.Rank()); err != nil {
		return nil, err
	}
	t.shape = []int{t.size[0] + 2, t.size[1] + 2}
	t.u = make([]float64, t.shape[0]*t.shape[1])
	return t, t.prepareSwaps()
}

// place returns a rank's part of the plate. Sizes differ by at most one point.
func (t *tile) place(rank int) (start, size []int, err error) {
	coords, err := t.grid.CartCoords(rank)
	for d, c := range coords {
		from, to := c*t.n/t.dims[d], (c+1)*t.n/t.dims[d]
		start, size = append(start, from), append(size, to-from)
	}
	return start, size, err
}

// line returns row or column i of u, without the corners, as a subarray.
func (t *tile) line(dim, i int) mpi.Buffer {
	start, size := []int{1, 1}, []int{t.size[0], t.size[1]}
	start[dim], size[dim] = i, 1
	return mpi.Block(t.u, t.shape, start, size)
}

// inside returns u without its halo.
func (t *tile) inside() mpi.Buffer { return mpi.Block(t.u, t.shape, []int{1, 1}, t.size) }

// prepareSwaps sets up a send and a receive for each side. At the plate's rim the
// neighbour is ProcNull, and they do nothing.
func (t *tile) prepareSwaps() error {
	for dim, last := range t.size {
		before, after, err := t.grid.CartShift(dim, 1)
		if err != nil {
			return err
		}
		for _, side := range []struct{ neighbour, edge, halo int }{{before, 1, 0}, {after, last, last + 1}} {
			recv, err := t.grid.RecvInit(t.line(dim, side.halo), side.neighbour, haloTag)
			if err != nil {
				return err
			}
			send, err := t.grid.SendInit(t.line(dim, side.edge), side.neighbour, haloTag)
			if err != nil {
				return err
			}
			t.swaps = append(t.swaps, recv, send)
		}
	}
	return nil
}

const (
	haloTag = iota
	collectTag
)

// swapHalos brings the halo up to date.
func (t *tile) swapHalos() error {
	defer t.clock(mpi.Wtime())
	t.requests = mpi.StartAll(t.requests[:0], t.swaps...)
	return mpi.WaitAll(t.requests...)
}

// largest returns the largest x of any rank. Unlike a sum, it does not depend on
// how the plate is divided.
func (t *tile) largest(x float64) (float64, error) {
	defer t.clock(mpi.Wtime())
	all := []float64{x}
	err := mpi.Allreduce(t.grid, all, all, mpi.Max)
	return all[0], err
}

func (t *tile) clock(since float64) { t.communicating += mpi.Wtime() - since }

// collect returns the whole plate to rank 0. Each tile lands straight in its place.
func (t *tile) collect() (plate []float64, err error) {
	requests := []mpi.Request{t.grid.Isend(t.inside(), 0, collectTag)}
	if t.grid.Rank() == 0 {
		plate = make([]float64, t.n*t.n)
		for rank := range t.grid.Size() {
			start, size, err := t.place(rank)
			if err != nil {
				return nil, err
			}
			requests = append(requests, t.grid.Irecv(mpi.Block(plate, []int{t.n, t.n}, start, size), rank, collectTag))
		}
	}
	return plate, mpi.WaitAll(requests...)
}

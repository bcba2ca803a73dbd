package core

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A grid numbers its points in row-major order. With no dimensions it has one.
type grid struct {
	dims     []int
	periodic []bool
}

func (g grid) coords(rank int) []int {
	coords := make([]int, len(g.dims))
	for d, n := range slices.Backward(g.dims) {
		rank, coords[d] = rank/n, rank%n
	}
	return coords
}

// wrap brings a coordinate into dimension d, if that is possible.
func (g grid) wrap(d, coord int) (int, bool) {
	n := g.dims[d]
	return (coord%n + n) % n, g.periodic[d] || uint(coord) < uint(n)
}

// step returns the rank that lies disp from rank along dimension d, or ProcNull.
func (g grid) step(rank, d, disp int) int {
	stride := 1
	for _, n := range g.dims[d+1:] {
		stride *= n
	}
	from := rank / stride % g.dims[d]
	to, ok := g.wrap(d, from+disp)
	if !ok {
		return ProcNull
	}
	return rank + (to-from)*stride
}

func (g grid) topology(rank int) *topology {
	var around Edges
	for d := range g.dims {
		around.Ranks = append(around.Ranks, g.step(rank, d, -1), g.step(rank, d, 1))
	}
	return &topology{kind: Cartesian, maxDegree: 2 * len(g.dims), grid: g, in: around, out: around}
}

// GridSize returns the number of points in a grid that fits into c.
func (c *Comm) GridSize(dims []int) (int, error) {
	if err := c.needIntra("a topology"); err != nil {
		return 0, err
	}
	size := 1
	for _, n := range dims {
		if n <= 0 {
			return 0, mpierr.Dims.Errorf("the grid %v has a dimension below 1; DimsCreate fills in zeros", dims)
		}
		if n > c.Size()/size {
			return 0, mpierr.Dims.Errorf("the grid %v has more points than the communicator's %d ranks; shrink it or start more", dims, c.Size())
		}
		size *= n
	}
	return size, nil
}

// CreateCart returns a communicator whose ranks form a grid, or nil to those that
// are left over. A nil periodic means that no dimension wraps around.
func (c *Comm) CreateCart(dims []int, periodic []bool) (*Comm, error) {
	if err := c.needIntra("a topology"); err != nil {
		return nil, err
	}
	size, err := c.GridSize(dims)
	if err != nil {
		return c.Refuse(err)
	}
	g := grid{slices.Clone(dims), make([]bool, len(dims))}
	if periodic != nil {
		if err := g.checkLen("periodic flags", len(periodic)); err != nil {
			return c.Refuse(err)
		}
		copy(g.periodic, periodic)
	}
	return c.withTopology("CreateCart", termsOf(g.dims, asInts(g.periodic)), size, func() *topology { return g.topology(c.base.Rank) })
}

func (g grid) checkLen(what string, n int) error {
	if n != len(g.dims) {
		return mpierr.Dims.Errorf("%d %s for a grid of %d dimensions; give one for each", n, what, len(g.dims))
	}
	return nil
}

func (c *Comm) grid() (grid, error) {
	if err := c.needTopology(Cartesian); err != nil {
		return grid{}, err
	}
	return c.topo.grid, nil
}

// Cart returns c's grid and this rank's place in it.
func (c *Comm) Cart() (dims []int, periodic []bool, coords []int, err error) {
	g, err := c.grid()
	if err != nil {
		return nil, nil, nil, err
	}
	return slices.Clone(g.dims), slices.Clone(g.periodic), g.coords(c.base.Rank), nil
}

// CartCoords returns a rank's place in the grid.
func (c *Comm) CartCoords(rank int) ([]int, error) {
	g, err := c.grid()
	if err == nil {
		err = c.Group().checkRank(rank)
	}
	if err != nil {
		return nil, err
	}
	return g.coords(rank), nil
}

// CartRank returns the rank at a place. Periodic dimensions wrap around.
func (c *Comm) CartRank(coords []int) (int, error) {
	g, err := c.grid()
	if err == nil {
		err = g.checkLen("coordinates", len(coords))
	}
	if err != nil {
		return Undefined, err
	}
	rank := 0
	for d, n := range g.dims {
		coord, ok := g.wrap(d, coords[d])
		if !ok {
			return Undefined, mpierr.Arg.Errorf("%v lies outside the grid %v, whose dimension %d is not periodic", coords, g.dims, d)
		}
		rank = rank*n + coord
	}
	return rank, nil
}

// CartShift returns the ranks disp before and after this one along a dimension.
func (c *Comm) CartShift(dim, disp int) (source, dest int, err error) {
	g, err := c.grid()
	if err != nil {
		return ProcNull, ProcNull, err
	}
	if uint(dim) >= uint(len(g.dims)) {
		return ProcNull, ProcNull, mpierr.Dims.Errorf("there is no dimension %d among %d; they count from 0", dim, len(g.dims))
	}
	if g.periodic[dim] {
		disp %= g.dims[dim] // so that no sum overflows
	}
	return g.step(c.base.Rank, dim, -disp), g.step(c.base.Rank, dim, disp), nil
}

// CartSub cuts the grid into grids of the dimensions to keep, and returns this
// rank's.
func (c *Comm) CartSub(keep []bool) (*Comm, error) {
	g, err := c.grid()
	if err != nil {
		return nil, err
	}
	if err := g.checkLen("flags", len(keep)); err != nil {
		return c.Refuse(err)
	}
	var sub grid
	color := 0
	for d, coord := range g.coords(c.base.Rank) {
		if keep[d] {
			sub.dims, sub.periodic = append(sub.dims, g.dims[d]), append(sub.periodic, g.periodic[d])
		} else {
			color = color*g.dims[d] + coord
		}
	}
	if err := c.agree(&coll.Call{Kind: coll.Barrier, Name: "CartSub", Terms: termsOf(asInts(keep))}); err != nil {
		return nil, err
	}
	return c.split("CartSub", color, c.base.Rank, sub.topology)
}

func asInts(flags []bool) []int {
	values := make([]int, len(flags))
	for i, set := range flags {
		if set {
			values[i] = 1
		}
	}
	return values
}

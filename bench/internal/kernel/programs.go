package kernel

import (
	"errors"
	"fmt"
	"math"

	"github.com/tandem-mpi/tandem/bench/internal/compute"
	"github.com/tandem-mpi/tandem/mpi"
)

// The kernels that are whole programs. One iteration solves from the start, and one
// operation is a step of that. Their size counts points, and bench/twin/programs.h has the same.
const (
	Halo      = "programs/halo"
	CG        = "programs/cg"
	Transpose = "programs/transpose"
)

const (
	haloSteps = 10 // even, so that the answer ends where the start was
	cgSteps   = 30 // each leaves at most 0.57 of the error
	tolerance = 1e-6
)

// A cube is one rank's part of a periodic grid: n points a side, within a halo one point wide.
type cube struct {
	grid         *mpi.Comm
	n, side      int
	dims, coords []int
	whole        compute.Box
}

func (t *trial) newCube() (c *cube, err error) {
	n := t.bytes
	c = &cube{n: n, side: n + 2, dims: make([]int, 3), whole: compute.Box{Start: [3]int{1, 1, 1}, Size: [3]int{n, n, n}}}
	if err := mpi.DimsCreate(t.size, c.dims); err != nil {
		return nil, err
	}
	if c.grid, err = t.comm.CreateCart(c.dims, []bool{true, true, true}); err != nil {
		return nil, err
	}
	c.coords, err = c.grid.CartCoords(c.grid.Rank())
	return c, err
}

// A field gives the value at a point of the whole grid.
type field func(at [3]int) float64

// each visits the points within the halo.
func (c *cube) each(visit func(index int, at [3]int)) {
	for i := range c.n * c.n * c.n {
		x, y, z := i/c.n/c.n, i/c.n%c.n, i%c.n
		visit(((x+1)*c.side+y+1)*c.side+z+1, [3]int{c.coords[0]*c.n + x, c.coords[1]*c.n + y, c.coords[2]*c.n + z})
	}
}

func (c *cube) zeros() []float64 { return aligned[float64](c.side * c.side * c.side) }

func (c *cube) sample(f field) []float64 {
	u := c.zeros()
	c.each(func(index int, at [3]int) { u[index] = f(at) })
	return u
}

// expect returns a check that u is f, which also frees the grid.
func (c *cube) expect(u []float64, f field) func() error {
	return func() (err error) {
		c.each(func(index int, at [3]int) {
			if err == nil && !(math.Abs(u[index]-f(at)) < tolerance) {
				err = fmt.Errorf("wrong answer: the point %v is %v, not %v", at, u[index], f(at))
			}
		})
		return errors.Join(err, c.grid.Free())
	}
}

// A shift sends one face of a cube, and receives into the halo opposite. Its index is its tag.
type shift struct {
	face, halo   mpi.Buffer
	dest, source int
}

func (c *cube) shifts(u []float64) (all []shift, err error) {
	layer := func(dim, at int) mpi.Buffer {
		box := c.whole
		box.Start[dim], box.Size[dim] = at, 1
		return mpi.Block(u, []int{c.side, c.side, c.side}, box.Start[:], box.Size[:])
	}
	for dim := range 3 {
		below, above, err := c.grid.CartShift(dim, 1)
		if err != nil {
			return nil, err
		}
		all = append(all, shift{layer(dim, c.n), layer(dim, 0), above, below}, shift{layer(dim, 1), layer(dim, c.n+1), below, above})
	}
	return all, nil
}

// peel splits the cube into six faces, which need the halo, and the core, which does not.
func (c *cube) peel() (faces []compute.Box, core compute.Box) {
	core = c.whole
	for dim := range 3 {
		for _, at := range []int{1, c.n} {
			face := core
			face.Start[dim], face.Size[dim] = at, 1
			faces = append(faces, face)
		}
		core.Start[dim], core.Size[dim] = 2, c.n-2
	}
	return faces, core
}

// halo diffuses a wave by Jacobi steps, and computes the core while the faces travel.
// The wave keeps its shape, and shrinks by a known factor.
func (t *trial) halo() error {
	const own, neighbour = 0.25, 0.125
	c, err := t.newCube()
	if err != nil {
		return err
	}
	angle := func(dim int) float64 { return 2 * math.Pi / float64(c.dims[dim]*c.n) }
	wave := func(at [3]int) float64 {
		return math.Sin(1+angle(0)*float64(at[0])) * math.Sin(1+angle(1)*float64(at[1])) * math.Sin(1+angle(2)*float64(at[2]))
	}
	left := math.Pow(own+2*neighbour*(math.Cos(angle(0))+math.Cos(angle(1))+math.Cos(angle(2))), haloSteps)
	start, u := c.sample(wave), [2][]float64{c.zeros(), c.zeros()}
	var shifts [2][]shift
	for i := range u {
		if shifts[i], err = c.shifts(u[i]); err != nil {
			return err
		}
	}
	faces, core := c.peel()
	requests := make([]mpi.Request, 2*haloNeighbors)
	t.ops, t.check = haloSteps, c.expect(u[0], func(at [3]int) float64 { return left * wave(at) })
	t.run = repeat(func() error {
		compute.Combine(u[0], start, 1, 0)
		for step := range haloSteps {
			in, out := u[step%2], u[1-step%2]
			for tag, s := range shifts[step%2] {
				requests[tag] = c.grid.Irecv(s.halo, s.source, tag)
			}
			for tag, s := range shifts[step%2] {
				requests[haloNeighbors+tag] = c.grid.Isend(s.face, s.dest, tag)
			}
			compute.Stencil(out, in, c.side, core, own, neighbour)
			if err := mpi.WaitAll(requests...); err != nil {
				return err
			}
			for _, face := range faces {
				compute.Stencil(out, in, c.side, face, own, neighbour)
			}
		}
		return nil
	})
	return nil
}

// cg solves (1 - ∇²)x = b by conjugate gradients, with b made from a rough x. The halos
// of r and q stay 0, so the inner products may run over whole cubes.
func (t *trial) cg() error {
	const own, neighbour = 7, -1
	c, err := t.newCube()
	if err != nil {
		return err
	}
	answer := func(at [3]int) float64 {
		mix := 0
		for dim, i := range at {
			length := c.dims[dim] * c.n
			mix = 31*mix + (i+length)%length
		}
		return float64(mix%101*(mix%103)%107) / 107
	}
	b := c.sample(func(at [3]int) float64 {
		sum := own * answer(at)
		for i := range 6 {
			beside := at
			beside[i/2] += 2*(i%2) - 1
			sum += neighbour * answer(beside)
		}
		return sum
	})
	x, r, p, q, total := c.zeros(), c.zeros(), c.zeros(), c.zeros(), make([]float64, 1)
	shifts, err := c.shifts(p)
	dot := func(u, v []float64) (float64, error) {
		total[0] = compute.Dot(u, v)
		err := mpi.Allreduce(c.grid, total, total, mpi.Sum)
		return total[0], err
	}
	t.ops, t.check = cgSteps, c.expect(x, answer)
	t.run = repeat(func() error {
		compute.Combine(x, b, 0, 0)
		compute.Combine(r, b, 1, 0)
		compute.Combine(p, b, 1, 0)
		residual, err := dot(r, r)
		for step := 0; step < cgSteps && err == nil; step++ {
			for tag, s := range shifts {
				if _, err := c.grid.Sendrecv(s.face, s.dest, tag, s.halo, s.source, tag); err != nil {
					return err
				}
			}
			compute.Stencil(q, p, c.side, c.whole, own, neighbour)
			before, curvature := residual, 0.0
			if curvature, err = dot(p, q); err != nil {
				return err
			}
			compute.Combine(x, p, before/curvature, 1)
			compute.Combine(r, q, -before/curvature, 1)
			residual, err = dot(r, r)
			compute.Combine(p, r, 1, residual/before)
		}
		return err
	})
	return err
}

// transpose turns a matrix of n by n, whose rows the ranks share evenly, as a parallel FFT does.
func (t *trial) transpose() error {
	n, rows := t.bytes, t.bytes/t.size
	in, send, recv, out := aligned[float64](rows*n), aligned[float64](rows*n), aligned[float64](rows*n), aligned[float64](rows*n)
	for i := range in {
		in[i] = float64(1 + t.rank*rows*n + i)
	}
	t.check = func() error {
		return expectValues(out, func(i int) float64 { return float64(1 + i%n*n + t.rank*rows + i/n) })
	}
	t.run = repeat(func() error {
		for to := range t.size {
			compute.CopySquare(send[to*rows*rows:], in[to*rows:], rows, rows, 1, n)
		}
		err := mpi.Alltoall(t.comm, send, recv)
		for from := range t.size {
			compute.CopySquare(out[from*rows:], recv[from*rows*rows:], rows, n, rows, 1)
		}
		return err
	})
	return nil
}

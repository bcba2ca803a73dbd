// Heat finds the steady temperature of a square plate with heaters and coolers in
// it, checks it against the exact solution, and draws it.
//
//	go run ./tools/tandem run -n 4 ./examples/heat
//
// The ranks form a Cartesian grid. Each relaxes its own tile of the plate, and
// swaps the tile's edges with its neighbours through subarray datatypes. The
// convergence and the picture are the same, bit for bit, on any number of ranks.
// With --checkpoint, a run that was stopped goes on where it was, on any number too.
// With "tandem run --set on_failure=continue", the job replaces a rank that dies.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/tandem-mpi/tandem/mpi"
)

const maxSize = 8192

type options struct {
	size       int
	tolerance  float64
	out        string
	timing     bool
	checkpoint string
}

func main() {
	var o options
	flag.IntVar(&o.size, "size", 512, "`points` along each side of the plate")
	flag.Float64Var(&o.tolerance, "tolerance", 1e-8, "stop when a step changes no point by more than this")
	flag.StringVar(&o.out, "out", "", "write the picture to this PNG `file` (default: a new one in the temporary folder)")
	flag.BoolVar(&o.timing, "timing", false, "print the time spent communicating")
	flag.StringVar(&o.checkpoint, "checkpoint", "", "save the plate to this `file` every 100 steps, and restart from it if it exists")
	flag.Parse()

	mpi.Main(func(world *mpi.Comm) error {
		if flag.NArg() > 0 {
			return fmt.Errorf("unexpected argument %q; see --help", flag.Arg(0))
		}
		return endure(world, o, os.Stdout)
	})
}

func run(world *mpi.Comm, o options, log io.Writer) (err error) {
	if o.size < 1 || o.size > maxSize {
		return fmt.Errorf("--size is %d; give 1 to %d", o.size, maxSize)
	}
	if !(o.tolerance > 0) {
		return fmt.Errorf("--tolerance is %g; give a positive number", o.tolerance)
	}
	if world.Rank() != 0 {
		log = io.Discard
	}
	t, err := newTile(world, o.size)
	if err != nil {
		return err
	}
	defer func() {
		if isDeath(err) { // neighbours may be waiting for this rank's edges
			err = errors.Join(err, t.grid.Revoke())
		}
		err = errors.Join(err, t.grid.Free())
	}()
	fmt.Fprintf(log, "a plate of %d x %d points\n", o.size, o.size)

	s := newSolver(t)
	if o.checkpoint != "" {
		if err := s.restore(o.checkpoint, log); err != nil {
			return err
		}
	}
	if err := t.grid.Barrier(); err != nil { // so that a slow start does not count as communication
		return err
	}
	start := mpi.Wtime()
	if err := s.solve(o.tolerance, o.checkpoint, log); err != nil {
		return err
	}
	if o.timing {
		if err := reportTimes(world, mpi.Wtime()-start, t.communicating, log); err != nil {
			return err
		}
	}
	if err := s.verify(o.tolerance, log); err != nil {
		return err
	}

	plate, err := t.collect()
	if err != nil || world.Rank() != 0 {
		return err
	}
	path, err := writePicture(o.out, plate, o.size)
	if err != nil {
		return err
	}
	fmt.Fprintln(log, "wrote", path)
	return nil
}

func reportTimes(world *mpi.Comm, solving, communicating float64, log io.Writer) error {
	seconds := []float64{solving, communicating}
	if err := mpi.Allreduce(world, seconds, seconds, mpi.Sum); err != nil {
		return err
	}
	ranks := float64(world.Size())
	fmt.Fprintf(log, "the average rank took %.3f ms, of which %.3f ms (%.0f%%) communicating or waiting for others\n",
		1e3*seconds[0]/ranks, 1e3*seconds[1]/ranks, 100*seconds[1]/seconds[0])
	return nil
}

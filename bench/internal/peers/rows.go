// Package peers holds Tandem against other MPIs: it installs them, builds the C
// twin with each, runs all in turns and prints the ratios.
package peers

import (
	"fmt"
	"slices"

	"github.com/tandem-mpi/tandem/bench/internal/kernel"
)

const (
	kib = 1 << 10
	mib = 1 << 20
)

// A shape is a way to launch a job. The rows of one shape share a launch.
type shape struct {
	ranks   int
	crowded bool // all ranks share two cores
	tcp     bool
	empty   bool // the job does nothing, and its whole life is timed
}

var (
	pair    = shape{ranks: 2}
	crowd   = shape{ranks: 8, crowded: true}
	overTCP = shape{ranks: 2, tcp: true}
)

// bound reports whether each rank gets one of the two CPUs.
func (s shape) bound() bool { return s.ranks == 2 }

// A Row is one line of the comparison.
type Row struct {
	kernel.Spec
	shape
	target float64  // for Tandem's time over the fastest peer's; 0 for none
	only   []string // the peers that count; nil for all
}

// Name returns what a pattern is matched against.
func (r Row) Name() string {
	switch {
	case r.empty:
		return fmt.Sprintf("start/%d", r.ranks)
	case r.crowded:
		return "crowded/" + r.String()
	case r.tcp:
		return "tcp/" + r.String()
	}
	return r.String()
}

func rows(s shape, name string, target float64, sizes ...int) (rows []Row) {
	for _, bytes := range sizes {
		rows = append(rows, Row{Spec: kernel.Spec{Kernel: name, Bytes: bytes}, shape: s, target: target})
	}
	return rows
}

func against(rows []Row, peers ...string) []Row {
	for i := range rows {
		rows[i].only = peers
	}
	return rows
}

// Table returns the rows that Tandem has targets for.
func Table() []Row {
	return slices.Concat(
		rows(pair, "pingpong", 0.7, 8, 256),
		rows(pair, "pingpong", 0.95, 4*kib, 64*kib, mib, 16*mib),
		rows(pair, "fresh", 0.7, 8, 256),
		rows(pair, "fresh", 0.95, 4*kib, 64*kib, mib, 16*mib),
		rows(pair, "allocmem", 0.6, 64*kib, mib),
		rows(pair, "rate", 0.6, 8),
		rows(pair, "stream", 0.95, 64*kib, mib),
		rows(pair, "twoway", 0.95, 64*kib, mib),
		rows(pair, "strided", 0.8, 256*kib),
		rows(pair, "shuffled", 0.3, 8),
		rows(pair, "put", 0.7, 8),
		rows(pair, "fetchadd", 0.5, 8),
		rows(pair, "barrier", 0.6, 0),
		rows(pair, "allreduce", 0.6, 8),
		rows(pair, "allreduce", 0.8, mib),
		rows(pair, "alltoall", 0.8, 4*kib),
		against(rows(pair, "file", 0.9, 256*mib), openMPI, mpich),
		rows(crowd, "barrier", 0.5, 0),
		rows(crowd, "allreduce", 0.5, 8),
		rows(crowd, "sparse", 1, kib),
		rows(shape{ranks: 2, empty: true}, "", 0.1, 0),
		rows(shape{ranks: 32, empty: true}, "", 0.25, 0),
		against(rows(overTCP, "pingpong", 0.95, 8, mib), openMPI),
	)
}

// Sweep returns ping-pongs of every power of two up to 16 MiB and of its two
// neighbours, by rising size: first with aligned buffers, then with unaligned ones.
func Sweep() []Row {
	var sizes []int
	for power := 2; power <= 16*mib; power *= 2 {
		sizes = append(sizes, power-1, power, power+1)
	}
	sizes = slices.Compact(sizes)
	return slices.Concat(rows(pair, "pingpong", 0, sizes...), rows(pair, "unaligned", 0, sizes...))
}

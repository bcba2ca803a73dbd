// Package peers holds Tandem against other MPIs: it installs them, builds the C
// twin with each, runs all in turns and prints the ratios.
package peers

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tandem-mpi/tandem/bench/internal/kernel"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

const (
	kib = 1 << 10
	mib = 1 << 20
)

// A shape is a way to launch a job. The rows of one shape share a launch.
type shape struct {
	ranks          int
	oversubscribed bool // all ranks share two cores
	tcp            bool
	ofi            bool // the TCP is libfabric's provider of that name
	encrypted      bool // held against Tandem's own clear TCP, and no peer
	calls          bool // the rows are many, and each is short
	empty          bool // the job does nothing, and its whole life is timed
	first          int  // if not 0, the job only times its first message, of so many bytes
	heat           int  // if not 0, the job is examples/heat with so many points a side
}

var (
	pair        = shape{ranks: 2}
	eightOnTwo  = shape{ranks: 8, oversubscribed: true}
	pairCalling = shape{ranks: 2, calls: true}
	encrypted   = shape{ranks: 2, tcp: true, encrypted: true}
	overTCP     = shape{ranks: 2, tcp: true}
	overOFI     = shape{ranks: 2, tcp: true, ofi: true}
)

// bound reports whether each rank gets one of the two CPUs.
func (s shape) bound() bool { return s.ranks == 2 }

// leadsIn reports whether a job begins with the lead-in.
func (s shape) leadsIn() bool { return s == pair || s == pairCalling }

func (s shape) defaultTime() time.Duration {
	if s.calls {
		return 4 * time.Millisecond
	}
	return 40 * time.Millisecond
}

// patience returns how long a row may take, beyond the time that it asks for.
func (s shape) patience() time.Duration {
	if s == pairCalling {
		return 10 * time.Second
	}
	return 2 * time.Minute
}

// A Row is one line of the comparison.
type Row struct {
	kernel.Spec
	shape
	targets result.Targets
	only    []string // the peers that count; nil for all
	goOnly  bool     // the twin lacks the kernel
}

// Name returns what a pattern is matched against.
func (r Row) Name() string {
	name := r.String()
	switch {
	case r.empty:
		return fmt.Sprintf("start/%d", r.ranks)
	case r.heat > 0:
		name = fmt.Sprintf("heat/%d/%s", r.heat, name)
	case r.ranks > 2 && !r.oversubscribed:
		name = fmt.Sprintf("%s/%d", name, r.ranks)
	}
	switch {
	case r.oversubscribed:
		return "crowded/" + name
	case r.encrypted:
		return "encrypted/" + name
	case r.ofi:
		return "ofi/" + name
	case r.tcp:
		return "tcp/" + name
	}
	return name
}

func (r Row) unit() result.Unit {
	switch r.Kernel {
	case "shared", "private":
		return result.Bytes
	case "idle":
		return result.Percent
	}
	return result.Nanoseconds
}

func rows(s shape, name string, target float64, sizes ...int) (rows []Row) {
	for _, bytes := range sizes {
		rows = append(rows, Row{Spec: kernel.Spec{Kernel: name, Bytes: bytes}, shape: s, targets: result.Targets{Ratio: target}})
	}
	return rows
}

func against(rows []Row, peers ...string) []Row {
	for i := range rows {
		rows[i].only = peers
	}
	return rows
}

func goOnly(rows []Row) []Row {
	for i := range rows {
		rows[i].goOnly = true
	}
	return rows
}

func under(limit float64, rows []Row) []Row {
	for i := range rows {
		rows[i].targets.Limit = limit
	}
	return rows
}

// CallSizes returns a short, a middle and a long size.
func CallSizes() []int { return []int{8, 8 * kib, 512 * kib} }

// calls returns each call at each of some rising sizes, back to back and between computing.
// Two ranks have only one neighbour, so the exchanges also run on eight.
func calls(sizes []int) (all []Row) {
	targets := result.Targets{Ratio: 1, LibraryRatio: 1.25}
	var oversubscribed []Row
	for _, k := range kernel.Calls() {
		last := -1
		for _, size := range sizes {
			spec := kernel.Spec{Kernel: k.Name, Bytes: min(size, k.MaxBytes)}
			if spec.Bytes == last {
				break
			}
			last = spec.Bytes
			if strings.HasPrefix(k.Name, "calls/exchange/six/") && size == sizes[0] {
				oversubscribed = append(oversubscribed, Row{Spec: spec, shape: eightOnTwo, targets: targets})
			}
			for _, spec.Compute = range []bool{false, true} {
				all = append(all, Row{Spec: spec, shape: pairCalling, targets: targets})
			}
		}
	}
	return append(all, oversubscribed...)
}

// Table returns the rows that Tandem has targets for, with the calls at the given sizes.
func Table(callSizes []int) []Row {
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
		rows(eightOnTwo, "barrier", 0.5, 0),
		rows(eightOnTwo, "allreduce", 0.5, 8),
		rows(eightOnTwo, "sparse", 1, kib),
		rows(shape{ranks: 2, empty: true}, "", 0.1, 0),
		rows(shape{ranks: 32, empty: true}, "", 0.25, 0),
		against(rows(overTCP, "pingpong", 0.95, 8, mib), openMPI),
		against(rows(overOFI, "pingpong", 1, 8, mib), mpich), // Open MPI cannot use that provider on loopback
		goOnly(rows(encrypted, "pingpong", 1.1, 8)),
		goOnly(rows(encrypted, "pingpong", 1.6, mib)),
		rows(pair, kernel.Halo, 1, 16, 48),
		rows(pair, kernel.CG, 1, 16, 48),
		rows(pair, kernel.Transpose, 1, 120, 960),
		rows(eightOnTwo, kernel.Halo, 1, 16),
		rows(eightOnTwo, kernel.CG, 1, 16),
		rows(eightOnTwo, kernel.Transpose, 1, 240),
		calls(callSizes),
	)
}

// Sweep returns ping-pongs, each kind by rising size: of every power of two up to
// 16 MiB and of its two neighbours, aligned and not; and at fewer sizes by several
// goroutines, and as a job's first message.
func Sweep() []Row {
	var sizes []int
	for power := 2; power <= 16*mib; power *= 2 {
		sizes = append(sizes, power-1, power, power+1)
	}
	sizes = slices.Compact(sizes)
	all := slices.Concat(rows(pair, "pingpong", 0, sizes...), rows(pair, "unaligned", 0, sizes...))
	for _, name := range []string{"duo", "octet", "listener"} {
		all = append(all, goOnly(rows(pair, name, 0, 8, 256, 4*kib, 16*kib, 64*kib, 256*kib, mib))...)
	}
	for _, bytes := range []int{8, 4 * kib, 64 * kib, mib} {
		all = append(all, rows(shape{ranks: 2, first: bytes}, "first", 0, bytes)...)
	}
	return all
}

// Growth returns rows at a usual size, each followed by the same at ten times that,
// and then the cost of waiting.
func Growth() (all []Row) {
	for _, name := range []string{"waiting", "posted", "blocks", "newtype"} {
		all = append(all, goOnly(rows(pair, name, 0, 10_000, 100_000))...)
	}
	few, many := shape{ranks: 16}, shape{ranks: 160}
	both := func(name string) []Row { return goOnly(append(rows(few, name, 0, 0), rows(many, name, 0, 0)...)) }
	return slices.Concat(all,
		rows(shape{ranks: few.ranks, empty: true}, "", 0, 0), rows(shape{ranks: many.ranks, empty: true}, "", 0, 0),
		under(4*mib, both("shared")), both("private"), both("poll"),
		under(1, goOnly(append(rows(pair, "idle", 0, 0), rows(overTCP, "idle", 0, 0)...))),
	)
}

// Heat returns the rows of a whole program.
func Heat() (all []Row) {
	for _, s := range []shape{{ranks: 2, heat: 128}, {ranks: 2, heat: 512}, {ranks: eightOnTwo.ranks, oversubscribed: true, heat: 256}} {
		all = slices.Concat(all, rows(s, communicating, 1, 0), rows(s, solving, 1, 0))
	}
	return all
}

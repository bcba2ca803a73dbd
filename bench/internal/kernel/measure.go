package kernel

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/mpi"
)

// harnessTag is above every tag that a kernel uses.
const harnessTag = 1 << 20

// warmUpBarriers gets a communicator past what an MPI sets up only once it is in use.
const warmUpBarriers = 20

// kernels returns the functions that prepare a trial. The table is large, and every
// start of the tandem command would pay for it.
var kernels = sync.OnceValue(func() map[string]func(*trial) error {
	all := maps.Clone(singleKernels)
	for _, k := range Calls() {
		all[k.Name] = k.kernel
	}
	return all
})

// singleKernels are those outside the calls group.
var singleKernels = map[string]func(*trial) error{
	"pingpong":  (*trial).pingPong,
	"unaligned": (*trial).unaligned,
	"allocmem":  (*trial).allocMem,
	"fresh":     (*trial).fresh,
	"strided":   (*trial).strided,
	"rate":      (*trial).rate,
	"stream":    (*trial).stream,
	"twoway":    (*trial).twoWay,
	"shuffled":  (*trial).shuffled,
	"bcast":     (*trial).bcast,
	"allreduce": (*trial).allreduce,
	"alltoall":  (*trial).alltoall,
	"sparse":    (*trial).sparse,
	"put":       (*trial).put,
	"get":       (*trial).get,
	"fetchadd":  (*trial).fetchAdd,
	"file":      (*trial).file,
	"barrier":   (*trial).barrier,
	"duo":       goroutines(2),
	"octet":     goroutines(8),
	"listener":  (*trial).listener,
	"waiting":   (*trial).waiting,
	"posted":    (*trial).posted,
	"blocks":    (*trial).blocks,
	"newtype":   (*trial).newType,
	Halo:        (*trial).halo,
	CG:          (*trial).cg,
	Transpose:   (*trial).transpose,
}

// A trial is one rank's part in measuring one spec.
type trial struct {
	comm             *mpi.Comm
	rank, size, peer int
	bytes            int
	compute          bool
	path             string
	done             int        // iterations so far
	word             [1]float64 // combine's buffer, since it may run where allocations count

	// The kernel sets the rest.
	tag     int // of a ping-pong
	ops     int // operations in one iteration
	run     func(iterations int) error
	check   func() error  // looks at the data that moved, and frees what MPI holds
	untimed time.Duration // the part of this batch that does not count
	timed   time.Duration // if not 0, the part that does
}

func newTrial(c *mpi.Comm, spec Spec, path string) *trial {
	return &trial{comm: c, rank: c.Rank(), size: c.Size(), peer: c.Rank() ^ 1, bytes: spec.Bytes, compute: spec.Compute, path: path, ops: 1}
}

// Main is a rank's whole life. args come from Plan.Args.
func Main(args []string) {
	mpi.Main(func(world *mpi.Comm) error {
		plan, err := parsePlan(args)
		if err != nil {
			return err
		}
		if plan.EachPair {
			return plan.measurePairs(world)
		}
		return plan.measureAll(world, "")
	})
}

// measureAll has rank 0 print a line for each spec, after prefix.
func (p Plan) measureAll(c *mpi.Comm, prefix string) error {
	for i := 0; i < warmUpBarriers && len(p.Specs) > 0 && p.Specs[0].Kernel != "first"; i++ {
		if err := c.Barrier(); err != nil {
			return err
		}
	}
	for _, spec := range p.Specs {
		timing, err := p.measure(c, spec)
		if err != nil {
			return fmt.Errorf("%s: %w", spec, err)
		}
		if c.Rank() == 0 {
			fmt.Println(prefix + timing.line())
		}
	}
	return nil
}

// enough reports whether to stop after so many samples. A slow spec gives up all but
// three of them, and a very slow one all but one.
func (p Plan) enough(taken int, spent time.Duration) bool {
	return taken == p.Samples || spent > 2*p.Batch*time.Duration(p.Samples) && (taken >= 3 || spent > 250*time.Millisecond)
}

// measure times a spec. The result is rank 0's, which keeps the clock: after one
// iteration to warm up, it lengthens the batch until that fills p.Batch.
func (p Plan) measure(c *mpi.Comm, spec Spec) (Timing, error) {
	timing := Timing{Spec: spec}
	t := newTrial(c, spec, p.File)
	if gauge := gauges[spec.Kernel]; gauge != nil {
		figure, err := gauge(t)
		timing.Samples = []float64{figure}
		return timing, err
	}
	if err := kernels()[spec.Kernel](t); err != nil {
		return timing, err
	}
	runtime.GC() // or the last trial's buffers would be collected during this one
	var spent time.Duration
	length := 0
	for n := 1; ; {
		if err := t.shareBatch(&n); err != nil {
			return timing, err
		}
		if n == 0 {
			break
		}
		warm := t.done > 0
		elapsed, err := t.batch(n)
		if err != nil {
			return timing, err
		}
		length = n
		switch {
		case t.rank != 0 || !warm:
		case len(timing.Samples) == 0 && elapsed < p.Batch/2, elapsed < p.Batch/8: // or a disturbed batch set the length
			timing.Samples, spent = nil, 0
			n = 1 + int(float64(n)*min(10, p.Batch.Seconds()/elapsed.Seconds()))
		default:
			timing.Samples = append(timing.Samples, float64(cmp.Or(t.timed, elapsed-t.untimed))/float64(n*t.ops))
			if spent += elapsed; p.enough(len(timing.Samples), spent) {
				n = 0
			}
		}
	}
	var err error
	if timing.Allocs, err = t.allocations(length); err != nil {
		return timing, err
	}
	if err := t.check(); err != nil {
		return timing, err
	}
	return timing, t.addUp(&timing.Allocs)
}

// batch runs n iterations.
func (t *trial) batch(n int) (elapsed time.Duration, err error) {
	t.untimed = 0
	if err := t.comm.Barrier(); err != nil {
		return 0, err
	}
	start := time.Now()
	err = t.run(n)
	elapsed = time.Since(start)
	t.done += n
	return elapsed, err
}

// allocations returns this rank's allocations for each operation, in a batch that is not timed.
// Reading the count stops the world, and the threads that this wakes take the rank's CPU later on.
func (t *trial) allocations(n int) (float64, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := t.batch(n)
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs-before.Mallocs) / float64(n*t.ops), err
}

// shareBatch gives every rank the length of the next batch, which rank 0 chose.
func (t *trial) shareBatch(n *int) (err error) {
	word := []int{*n}
	for to := 1; t.rank == 0 && to < t.size && err == nil; to++ {
		err = mpi.Send(t.comm, word, to, harnessTag)
	}
	if t.rank != 0 {
		_, err = mpi.Recv(t.comm, word, 0, harnessTag)
	}
	*n = word[0]
	return err
}

// addUp sums a figure on rank 0, which so learns that every rank's check has passed.
func (t *trial) addUp(figure *float64) error {
	return t.combine(func(other float64) { *figure += other }, *figure)
}

// combine sends a figure to rank 0, which calls take with each that it gets.
func (t *trial) combine(take func(other float64), figure float64) error {
	word := t.word[:]
	if word[0] = figure; t.rank != 0 {
		return mpi.Send(t.comm, word, 0, harnessTag)
	}
	for from := 1; from < t.size; from++ {
		if _, err := mpi.Recv(t.comm, word, from, harnessTag); err != nil {
			return err
		}
		take(word[0])
	}
	return nil
}

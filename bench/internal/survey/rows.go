package survey

import (
	"slices"
	"time"

	"github.com/tandem-mpi/tandem/bench/internal/kernel"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// MaxSize is the largest size that can be asked for.
const MaxSize = 256 << 20

// DefaultSizes returns 8 bytes, and the powers of four from 64 bytes to 4 MiB.
func DefaultSizes() []int {
	sizes := []int{8}
	for size := 64; size <= 4<<20; size *= 4 {
		sizes = append(sizes, size)
	}
	return sizes
}

// A family is a kernel, and the sizes and runs that suit it.
type family struct {
	kernel     string
	fixed      []int // its sizes, if it has its own
	largest    int   // in a job of two ranks
	grain      int   // its sizes are multiples of this, if that is not 0
	remote     bool  // it is also run with remote memory
	collective bool  // it is also run on more than two ranks
	quadratic  bool  // each rank has a buffer for each other
}

var families = []family{
	{kernel: "pingpong", largest: MaxSize, remote: true},
	{kernel: "stream", largest: MaxSize, remote: true},
	{kernel: "twoway", largest: MaxSize, remote: true},
	{kernel: "rate", largest: 4 << 10, remote: true},
	{kernel: "fresh", largest: MaxSize, remote: true},
	{kernel: "allocmem", largest: MaxSize},
	{kernel: "strided", largest: 1 << 20, grain: 8},
	{kernel: "shuffled", fixed: []int{8}},
	{kernel: "put", largest: MaxSize, remote: true},
	{kernel: "get", largest: MaxSize, remote: true},
	{kernel: "fetchadd", fixed: []int{8}, remote: true, collective: true},
	{kernel: "barrier", fixed: []int{0}, collective: true},
	{kernel: "bcast", largest: MaxSize, collective: true},
	{kernel: "allreduce", largest: MaxSize, grain: 8, collective: true},
	{kernel: "alltoall", largest: MaxSize, collective: true, quadratic: true},
	{kernel: "sparse", largest: 64 << 10, collective: true, quadratic: true},
}

// specs returns the chosen rows that suit a run. With more ranks the largest sizes
// go, so that the job's memory and time stay bounded.
func (c *Config) specs(run result.Run) (specs []kernel.Spec) {
	for _, f := range families {
		if run.Ranks > 2 && !f.collective || run.RemoteNodes != nil && !f.remote {
			continue
		}
		share := run.Ranks / 2
		if f.quadratic {
			share = run.Ranks * run.Ranks
		}
		sizes := f.fixed
		if sizes == nil {
			sizes = slices.DeleteFunc(slices.Clone(c.Sizes), func(size int) bool {
				return size > min(f.largest, MaxSize/share) || size%max(f.grain, 1) != 0
			})
		}
		specs = append(specs, c.chosen(f.kernel, sizes...)...)
	}
	return specs
}

func (c *Config) chosen(name string, sizes ...int) (specs []kernel.Spec) {
	for _, size := range sizes {
		if spec := (kernel.Spec{Kernel: name, Bytes: size}); c.Rows.MatchString(spec.String()) {
			specs = append(specs, spec)
		}
	}
	return specs
}

const (
	samples = 7 // for each row

	// However large the machine, the samples of a default run take about rowsBudget in
	// all and the matrix matrixBudget. The rest of the minute is left for set-up and for
	// rows whose single iteration is longer than their share.
	rowsBudget   = 12 * time.Second
	matrixBudget = 4 * time.Second
	rowLimit     = 70 * time.Millisecond
	pairLimit    = 20 * time.Millisecond
)

// batch returns the time for one sample, when so many rows run one after another.
func (c *Config) batch(rows int) time.Duration {
	if c.Time > 0 {
		return c.Time / samples
	}
	return max(min(rowLimit, rowsBudget/time.Duration(max(rows, 1)))/samples, time.Microsecond)
}

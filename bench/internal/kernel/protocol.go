// Package kernel is what the ranks of a benchmark run, through Tandem's public
// API alone. The C twin in bench/twin takes the same arguments and prints the
// same lines. A kernel that it has does the same work: change both or neither.
package kernel

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
)

// Word follows "tandem bench" on the command line of a rank.
const Word = "rank"

const eachPairWord = "pairs"

// A Spec is a kernel at one size.
type Spec struct {
	Kernel string
	Bytes  int // or a count, for the counted kernels
	// Compute has the ranks compute before each step. It is only for the calls group.
	Compute bool
}

const computeSuffix = "/compute"

var counted = []string{"waiting", "posted", "blocks", "newtype", Halo, CG, Transpose}

// String returns a name for people, such as "pingpong/4KiB".
func (s Spec) String() string {
	if strings.HasPrefix(s.Kernel, callPrefix) {
		if s.Compute {
			return s.Kernel + "/" + figure.Size(s.Bytes) + computeSuffix
		}
		return s.Kernel + "/" + figure.Size(s.Bytes) + "/tight"
	}
	if s.Bytes == 0 {
		return s.Kernel
	}
	if slices.Contains(counted, s.Kernel) {
		return s.word()
	}
	return s.Kernel + "/" + figure.Size(s.Bytes)
}

// Loops reports whether the spec is timed in a loop, which also counts allocations.
func (s Spec) Loops() bool { return kernels()[s.Kernel] != nil }

func (s Spec) word() string {
	word := s.Kernel + "/" + strconv.Itoa(s.Bytes)
	if s.Compute {
		return word + computeSuffix
	}
	return word
}

func parseSpec(word string) (Spec, error) {
	sized, compute := strings.CutSuffix(word, computeSuffix)
	name := path.Dir(sized)
	bytes, err := strconv.Atoi(path.Base(sized))
	if err != nil || bytes < 0 || kernels()[name] == nil && gauges[name] == nil {
		return Spec{}, fmt.Errorf("%q is not a kernel with a size", word)
	}
	return Spec{name, bytes, compute}, nil
}

// A Plan is the work of one launch.
type Plan struct {
	Batch   time.Duration // how long one sample should take
	Samples int           // how many to take of each spec; fewer if they are slow
	File    string        // a path that the file kernel may create
	Specs   []Spec
	// EachPair measures every two ranks apart. The twin cannot.
	EachPair bool
}

// Args returns the arguments for Main or the twin.
func (p Plan) Args() []string {
	args := []string{strconv.FormatInt(p.Batch.Microseconds(), 10), strconv.Itoa(p.Samples), p.File}
	for _, s := range p.Specs {
		args = append(args, s.word())
	}
	if p.EachPair {
		return append([]string{eachPairWord}, args...)
	}
	return args
}

func parsePlan(args []string) (p Plan, err error) {
	usage := errors.New("want MICROSECONDS SAMPLES FILE [KERNEL/BYTES]")
	if p.EachPair = len(args) > 0 && args[0] == eachPairWord; p.EachPair {
		args = args[1:]
	}
	if len(args) < 3 {
		return p, usage
	}
	p.File = args[2]
	p.Batch, _ = time.ParseDuration(args[0] + "us")
	if p.Samples, _ = strconv.Atoi(args[1]); p.Batch <= 0 || p.Samples <= 0 {
		return p, usage
	}
	p.Specs = make([]Spec, len(args[3:]))
	for i, word := range args[3:] {
		if p.Specs[i], err = parseSpec(word); err != nil {
			return p, err
		}
	}
	return p, nil
}

// A Timing is what the ranks report for one spec.
type Timing struct {
	Spec
	Pair    [2]uint   // the ranks, if the plan is for each pair
	Samples []float64 // nanoseconds for one operation, or a gauge's figure
	Allocs  float64   // heap allocations for one operation, on all ranks; 0 in C
}

func (t Timing) line() string {
	line := fmt.Appendf(nil, "result %s %.4f", t.word(), t.Allocs)
	for _, sample := range t.Samples {
		line = fmt.Appendf(line, " %.3f", sample)
	}
	return string(line)
}

// ParseAbsence reads a line by which the twin says that its MPI lacks a spec's call.
func ParseAbsence(line string) (Spec, bool) {
	word, ok := strings.CutPrefix(strings.TrimSpace(line), "absent ")
	spec, err := parseSpec(word)
	return spec, ok && err == nil
}

// ParseTiming reads a line of a job's output, and reports whether it is a result.
func ParseTiming(line string) (t Timing, ok bool) {
	words := strings.Fields(line)
	if _, err := fmt.Sscanf(line, "pair %d %d result", &t.Pair[0], &t.Pair[1]); err == nil && len(words) > 3 {
		words = words[3:]
	}
	if len(words) < 4 || words[0] != "result" {
		return t, false
	}
	var err error
	if t.Spec, err = parseSpec(words[1]); err != nil {
		return t, false
	}
	t.Allocs, _ = strconv.ParseFloat(words[2], 64) // the twin writes a dash
	for _, word := range words[3:] {
		sample, err := strconv.ParseFloat(word, 64)
		if err != nil || sample <= 0 {
			return t, false
		}
		t.Samples = append(t.Samples, sample)
	}
	return t, true
}

package peers

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"sync"

	"github.com/tandem-mpi/tandem/bench/internal/kernel"
)

// heatSource is the example, as seen from the top of a checkout. "tandem run" builds it.
const heatSource = "./examples/heat"

// The rows of one run of the example.
const (
	communicating = "communicating"
	solving       = "solving"
)

func heatArgs(points int) []string {
	return []string{"--size", strconv.Itoa(points), "--timing", "--out", os.DevNull}
}

var heatOutput = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(converged after \d+ steps)\nthe average rank took (\S+) ms, of which (\S+) ms .*\n(verified: .*)`)
})

// heatTimings reads the output of the example or its twin. All must reach the same answer.
func (r runner) heatTimings(c contender, points int, output string) (timings []kernel.Timing, err error) {
	match := heatOutput().FindStringSubmatch(output)
	if match == nil {
		return nil, nil
	}
	answer := match[1] + ", " + match[4]
	if earlier, ok := r.answers[points]; ok && earlier != answer {
		return nil, fmt.Errorf("%s has %s, but an earlier run %s", c.Name, answer, earlier)
	}
	r.answers[points] = answer
	for i, name := range []string{solving, communicating} {
		ms, err := strconv.ParseFloat(match[2+i], 64)
		if err != nil {
			return nil, err
		}
		timings = append(timings, kernel.Timing{Spec: kernel.Spec{Kernel: name}, Samples: []float64{1e6 * ms}})
	}
	return timings, nil
}

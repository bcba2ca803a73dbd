package report

import (
	"fmt"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

const (
	// steadySpread is how far apart, as a share of their median, the quartiles of a row may lie.
	steadySpread = 0.1
	// fewestToJudge is the number of samples from which quartiles mean something.
	fewestToJudge = 3
)

// Noise returns a warning if more than a quarter of r's rows are unsteady, and otherwise "".
func Noise(r *result.Result) string {
	var judged, unsteady int
	judge := func(samples []float64) {
		if len(samples) < fewestToJudge {
			return
		}
		if judged++; figure.Spread(samples) > steadySpread {
			unsteady++
		}
	}
	for _, run := range r.Runs {
		for _, row := range run.Rows {
			judge(row.Samples)
		}
	}
	for i := 0; r.Contest != nil && i < len(r.Contest.Rows); i++ {
		judge(r.Contest.Rows[i].Taken(0))
	}
	if 4*unsteady <= judged {
		return ""
	}
	return fmt.Sprintf("the machine was too noisy to judge small differences: in %d of %d rows the quartiles are more than %.0f%% apart; stop other work, or raise --time",
		unsteady, judged, 100*steadySpread)
}

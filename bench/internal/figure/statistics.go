package figure

import (
	"slices"

	"github.com/aclements/go-moremath/stats"
	"golang.org/x/perf/benchmath"
)

const (
	confidence   = 0.95
	fewestToTest = 4 // with fewer samples, the U test can never tell a difference
)

func init() {
	// Beyond this, the U test's approximation is good, and its exact form grows with the fourth power.
	stats.MannWhitneyExactLimit, stats.MannWhitneyTiesExactLimit = 10, 10
}

func sample(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}

// Summary returns the median of one sample or more, and its confidence interval, as
// benchstat does. With fewer than six there is none, and the summary has a warning.
func Summary(samples []float64) benchmath.Summary {
	return benchmath.AssumeNothing.Summary(sample(samples), confidence)
}

// Median returns the middle of samples, of which there is at least one.
func Median(samples []float64) float64 { return Summary(samples).Center }

// LowerQuartile returns the value below which a quarter of samples lies.
func LowerQuartile(samples []float64) float64 { return stats.Sample{Xs: samples}.Quantile(0.25) }

// Spread returns the distance between the quartiles of positive samples, as a share of their median.
func Spread(samples []float64) float64 {
	return stats.Sample{Xs: samples}.IQR() / Median(samples)
}

// Differ reports whether two sets of samples differ by more than chance. Where they
// are too few for a test, it reports whether they lie wholly apart.
func Differ(a, b []float64) bool {
	if min(len(a), len(b)) < fewestToTest {
		return slices.Max(a) < slices.Min(b) || slices.Max(b) < slices.Min(a)
	}
	test := benchmath.AssumeNothing.Compare(sample(a), sample(b))
	return test.P <= test.Alpha
}

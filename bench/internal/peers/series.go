package peers

import (
	"fmt"
	"strings"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// noise is the factor by which a size may be slower than a larger one unremarked.
const noise = 1.1

// Inversions names each row in which Tandem is slower than in the next larger one
// of its kernel: beyond the noise, and in at least three rounds of four.
func (c *Comparison) Inversions() string {
	var text strings.Builder
	for i := 1; i < len(c.rows); i++ {
		small, large := c.rows[i-1], c.rows[i]
		if ratios := c.over(i-1, i); len(ratios) > 0 && figure.LowerQuartile(ratios) > noise {
			fmt.Fprintf(&text, "%s is %.0f%% slower than %s.\n", small.Name(), 100*(figure.Median(ratios)-1), large.Name())
		}
	}
	if text.Len() == 0 {
		return "No size is slower than the next larger one.\n"
	}
	return text.String()
}

// Factors says how Tandem's figure in each row grows in the next, which is ten times as large.
func (c *Comparison) Factors() string {
	var text strings.Builder
	for i := 1; i < len(c.rows); i++ {
		small, large := c.rows[i-1], c.rows[i]
		if ratios := c.over(i, i-1); len(ratios) > 0 && small.tcp == large.tcp {
			fmt.Fprintf(&text, "%s is %.2f times %s.\n", large.Name(), figure.Median(ratios), small.Name())
		}
	}
	return text.String()
}

// over returns, for each round, Tandem's figure in row a over that in row b, if they are of one kernel.
func (c *Comparison) over(a, b int) []float64 {
	if c.rows[a].Kernel != c.rows[b].Kernel {
		return nil
	}
	return result.Quotients(c.Rows[a].Figures[0], c.Rows[b].Figures[0])
}

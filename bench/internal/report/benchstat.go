package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// Benchstat writes the rows in Go's benchmark format, a line for each sample.
func Benchstat(r *result.Result) []byte {
	text := fmt.Appendf(nil, "goos: linux\ngoarch: %s\ncpu: %s\n", plain(r.Machine.Arch), plain(r.Machine.CPU))
	word := strings.NewReplacer(" ", "-", "/", "-", "=", "-")
	for _, run := range r.Runs {
		for _, row := range run.Rows {
			name := fmt.Sprintf("BenchmarkMPI/kernel=%s/placement=%s/memory=%s/size=%s",
				word.Replace(plain(row.Kernel)), word.Replace(plain(run.Placement)), run.Memory(), figure.Size(row.Bytes))
			m := metricOf(row.Kernel)
			for _, ns := range row.Samples {
				if text = fmt.Appendf(text, "%s 1 %.3f ns/op", name, ns); m.unit == megabytes {
					text = fmt.Appendf(text, " %.2f MB/s", m.value(row.Bytes, ns))
				}
				text = fmt.Appendf(text, " %.2f allocs/op\n", row.Allocs)
			}
		}
	}
	for i := 0; r.Contest != nil && i < len(r.Contest.Rows); i++ {
		row := r.Contest.Rows[i]
		for at, column := range r.Contest.Columns {
			for _, x := range row.Taken(at) {
				text = fmt.Appendf(text, "BenchmarkMPI/row=%s/mpi=%s 1 %.3f %s\n",
					word.Replace(plain(row.Name)), word.Replace(plain(column.Name)), x, cmp.Or(word.Replace(plain(string(row.Unit))), "ns/op"))
			}
		}
	}
	return text
}

package result

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
)

// What a saved result may hold. The limits lie far above what a run yields, and keep
// the cost of decoding and showing a file in proportion to its size.
const (
	maxFileSize  = 64 << 20
	maxValues    = 4_000_000 // numbers and texts
	maxRows      = 100_000
	maxSamples   = 1_000_000
	maxColumns   = 16
	maxGrids     = 16
	maxGridCells = 2 << 20 // two grids of 1024 hosts
	maxName      = 256     // bytes
	maxSettings  = 1000    // and notes
)

func beyond(what string, limit int) error {
	return fmt.Errorf("a saved result has at most %d %s; measure less in one run", limit, what)
}

// checkText refuses what would take far more memory decoded than it does as text.
func checkText(text []byte) error {
	count := func(mark string) int { return bytes.Count(text, []byte(mark)) }
	switch {
	case len(text) > maxFileSize:
		return fmt.Errorf("a saved result has at most %s", figure.Size(maxFileSize))
	case count(",") > maxValues:
		return beyond("values", maxValues)
	case count("{")+count("null") > maxRows, count("[") > maxColumns*maxRows/4, count(`"`) > 16*maxRows:
		return beyond("rows", maxRows)
	}
	return nil
}

// A List is a slice whose decoding stops at the first bad element. encoding/json would
// go on, and make room for each of the rest.
type List[T any] []T

// UnmarshalJSON implements [json.Unmarshaler].
func (l *List[T]) UnmarshalJSON(text []byte) error {
	if text[0] != '[' {
		return json.Unmarshal(text, (*[]T)(l)) // null, or an error
	}
	elements := json.NewDecoder(bytes.NewReader(text))
	_, err := elements.Token()
	for *l = nil; err == nil && elements.More(); {
		var element T
		err = elements.Decode(&element)
		*l = append(*l, element)
	}
	return err
}

// checkLimits refuses what would take far more memory shown than it does decoded.
func (r *Result) checkLimits() error {
	var rows, samples, columns, cells, name int
	sizes, runs := map[string]map[int]bool{}, map[string]map[int]bool{} // of each kernel
	for i, run := range r.Runs {
		name = max(name, len(run.Placement))
		for _, row := range run.Rows {
			if sizes[row.Kernel] == nil {
				sizes[row.Kernel], runs[row.Kernel] = map[int]bool{}, map[int]bool{}
			}
			sizes[row.Kernel][row.Bytes], runs[row.Kernel][i] = true, true
			samples, name = samples+len(row.Samples), max(name, len(row.Kernel))
		}
	}
	for kernel := range sizes {
		rows += len(sizes[kernel]) * len(runs[kernel])
	}
	for _, g := range r.Grids {
		cells, name = cells+len(g.Labels)*len(g.Labels), max(name, len(g.Kernel))
		for _, label := range g.Labels {
			name = max(name, len(label))
		}
	}
	if c := r.Contest; c != nil {
		columns = len(c.Columns)
		for _, column := range c.Columns {
			name = max(name, len(column.Name))
		}
		for _, row := range c.Rows {
			name = max(name, len(row.Name), len(row.Unit))
			for _, figures := range row.Figures {
				samples += len(figures)
			}
		}
	}
	for _, l := range []struct {
		what         string
		count, limit int
	}{
		{"rows, counting the gaps in its tables", rows, maxRows},
		{"samples", samples, maxSamples},
		{"columns", columns, maxColumns},
		{"grids", len(r.Grids), maxGrids},
		{"cells in its grids", cells, maxGridCells},
		{"bytes in a name", name, maxName},
		{"settings and notes", len(r.Settings) + len(r.Notes), maxSettings},
	} {
		if l.count > l.limit {
			return beyond(l.what, l.limit)
		}
	}
	return nil
}

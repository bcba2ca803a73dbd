package report

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/bench/internal/result"
)

func list(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return "[" + strings.Join(items, ",") + "]"
}

func same(text string) func(int) string { return func(int) string { return text } }

func row(size int) string { return fmt.Sprintf(`{"kernel":"pingpong","bytes":%d,"ns":[1]}`, size+1) }

func grid(hosts int, label string) string {
	times := list(hosts, func(i int) string { return fmt.Sprint(1 + i) })
	return `"grids":[{"kernel":"stream","labels":` + list(hosts, same(`"`+label+`"`)) + `,"ns":` + list(hosts, same(times)) + "}]"
}

// showAll reads a result with the given fields, shows it in each way, and returns the bytes allocated.
func showAll(t *testing.T, fields string) (uint64, error) {
	path := filepath.Join(t.TempDir(), "saved.json")
	require.NoError(t, os.WriteFile(path, []byte(`{"format":"tandem-bench","version":1,`+fields+"}"), 0o600))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r, err := result.Read(path)
	if err == nil {
		Table(r)
		Benchstat(r)
		_, _ = Compare(r, r)
		_, err = HTML(r)
	}
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc, err
}

func TestAResultPastALimitIsRefusedCheaply(t *testing.T) {
	for complaint, texts := range map[string][]string{
		"at most 100000 rows": {
			`"runs":` + list(1e6, same("{}")), `"runs":` + list(1e6, same("null")), `"notes":` + list(1e6, same(`""`)),
			`"grids":[{"ns":` + list(1e6, same("[]")) + "}]",
			`"runs":` + list(5000, func(i int) string { return `{"rows":[` + row(i) + "]}" }),
		},
		"cannot unmarshal": {`"runs":` + list(1e6, same("0")), `"runs":[{"rows":` + list(1e6, same("0")) + "}]"},
		"values":           {`"runs":[{"cpus":` + list(4e6, same("1")) + "}]"},
		"bytes in a name":  {grid(100, strings.Repeat("x", 10_000))},
	} {
		for _, text := range texts {
			allocated, err := showAll(t, text)
			require.ErrorContains(t, err, complaint, text[:40])
			require.Less(t, allocated, uint64(20*len(text)+1<<24), text[:40])
		}
	}
}

func TestShowingCostsNoMoreThanTheResultGrows(t *testing.T) {
	for name, fields := range map[string]func(n int) string{
		"rows":  func(n int) string { return `"runs":[{"rows":` + list(100*n*n, row) + "}]" },
		"runs":  func(n int) string { return `"runs":` + list(100*n*n, same(`{"rows":[`+row(1)+"]}")) },
		"hosts": func(n int) string { return grid(70*n, "host") },
	} {
		small, err := showAll(t, fields(1))
		require.NoError(t, err)
		large, err := showAll(t, fields(4))
		require.NoError(t, err)
		require.Less(t, large, 24*small, "%s, sixteen times as many", name)
	}
}

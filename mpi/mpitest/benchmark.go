package mpitest

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tandem-mpi/tandem/mpi"
)

// Benchmark is [Run] for a benchmark. The body loops with b.Loop or up to b.N, which
// is the same on all ranks, and its clock starts after a barrier. The result, with
// what the body reports, is that of the slowest rank.
//
// Call it once in a benchmark, and put any b.Run around it. It looks for no
// leftovers, since that takes time, and takes no [BeforeInit].
func Benchmark(b *testing.B, n int, body func(b *testing.B, world *mpi.Comm), opts ...Option) {
	b.Helper()
	c := configure(b, n, opts)
	if c.allowLeftovers = true; len(c.beforeInit) != 0 {
		b.Fatal("mpitest: a benchmark cannot have BeforeInit")
	}
	flags := []string{"-test.run=^$", "-test.bench=" + exactly(b.Name()), fmt.Sprintf("-test.benchtime=%dx", b.N)}
	text, ran := runJob(b, n, body, c, flags, func() { beBenchmarkRank(b, body, c) })
	if !ran {
		return
	}
	metrics := slowest(text)
	if metrics == nil {
		b.Fatalf("mpitest: the ranks measured nothing; call b.Run around Benchmark, and not within it:\n%s", text)
	}
	for unit, value := range metrics {
		if b.ReportMetric(value, unit); unit == "allocs/op" {
			b.ReportAllocs()
		}
	}
	if text = strings.TrimSpace(benchmarkLine.ReplaceAllString(text, "")); text != "" {
		b.Logf("the ranks printed:\n%s", text)
	}
}

func beBenchmarkRank(b *testing.B, body func(*testing.B, *mpi.Comm), c *config) {
	rank := enterRank(c)
	world, err := mpi.Init()
	if err != nil {
		b.Fatalf("Init: %v", err)
	}
	var inner *testing.B
	b.Run("rank"+strconv.Itoa(rank), func(b *testing.B) {
		inner = b
		if err := world.Barrier(); err != nil {
			b.Fatal(err)
		}
		b.ResetTimer()
		body(b, world)
	})
	if inner.Failed() {
		b.Fail()
	}
	leaveRank(b, rank, inner.Skipped())
}

var (
	resultLine    = regexp.MustCompile(`(?m)^\[\d+\] Benchmark\S*/rank\d+(?:-\d+)?\s+\d+\s+(.*)$`)
	benchmarkLine = regexp.MustCompile(`(?m)^\[\d+\] (Benchmark|goos: |goarch: |pkg: |cpu: ).*\n?`)
)

// slowest returns the metrics, by unit, of the rank with the most ns/op.
func slowest(output string) (worst map[string]float64) {
	for _, match := range resultLine.FindAllStringSubmatch(output, -1) {
		metrics := map[string]float64{}
		for words := strings.Fields(match[1]); len(words) >= 2; words = words[2:] {
			if value, err := strconv.ParseFloat(words[0], 64); err == nil {
				metrics[words[1]] = value
			}
		}
		if worst == nil || metrics["ns/op"] > worst["ns/op"] {
			worst = metrics
		}
	}
	return worst
}

package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCommandTree(t *testing.T) {
	for _, c := range []struct {
		line           string
		status         int
		stdout, stderr string
	}{
		{"", statusUsage, "", "Start a job"},
		{"help", 0, "Start a job", ""},
		{"-help", 0, "Start a job", ""},
		{"-h", 0, "Start a job", ""},
		{"--help run", 0, "--map-by", ""},
		{"help run", 0, "--map-by", ""},
		{"help topo", 0, "--root DIR", ""},
		{"topo -help", 0, "--root DIR", ""},
		{"version", 0, "Tandem ", ""},
		{"-version", 0, "Tandem ", ""},
		{"run -V", 0, "Tandem ", ""},
		{"rnu", statusUsage, "", `tandem: unknown command "rnu"; did you mean "run"?`},
		{"help claen", statusUsage, "", `tandem: unknown command "claen"; did you mean "clean"?`},
		{"topo -root -json", 1, "", "tandem: "}, // a value keeps its one dash
		{"run -np", statusUsage, "", "-np needs N"},
		{"completion bash", 0, "__start_tandem", ""},
		{"__complete cl", 0, "clean", ""},
		{"__complete run --map", 0, "--map-by\tspread ranks", ""},
		{"__complete run -map", 0, "-map-by\t", ""},
		{"__complete run -n 2 --set bt", 0, "btl=\t", ""},
		{"__complete bench compare --thr", 0, "--threshold", ""},
	} {
		var stdout, stderr strings.Builder
		assert.Equal(t, c.status, execute(strings.Fields(c.line), &stdout, &stderr), c.line)
		assert.Contains(t, stdout.String(), c.stdout, c.line)
		assert.Contains(t, stderr.String(), c.stderr, c.line)
		assert.Equal(t, c.stdout == "", stdout.Len() == 0, c.line)
	}
}

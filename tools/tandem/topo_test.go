package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/topotest"
)

func TestTopo(t *testing.T) {
	root, file := topotest.Uniform(2, 1, 1, 3, 2).Write(t), filepath.Join(t.TempDir(), "m.svg")
	for _, c := range []struct {
		args           []string
		status         int
		stdout, stderr string
	}{
		{nil, 0, "core 0", ""},
		{[]string{"--help"}, 0, "Examples:", ""},
		{[]string{"--root", root}, 0, "2 packages, 2 NUMA nodes, 6 cores, 12 threads", ""},
		{[]string{"-json", "--root=" + root}, 0, `"threads": 12`, ""},
		{[]string{"--svg", "--root", root}, 0, "CPU 11</text>", ""},
		{[]string{"--svg", file, "--root", root}, 0, "", ""},
		{[]string{"--svg", root}, 1, "", "is a directory"},
		{[]string{"--root", t.TempDir()}, 1, "", "describes no usable CPU"},
		{[]string{"--root", ""}, statusUsage, "", "name a folder"},
		{[]string{"--svg", "--json"}, statusUsage, "", "choose one"},
		{[]string{root}, statusUsage, "", "unexpected argument"},
		{[]string{"--xml"}, statusUsage, "", "-xml"},
	} {
		var stdout, stderr strings.Builder
		assert.Equal(t, c.status, execute(append([]string{"topo"}, c.args...), &stdout, &stderr), c.args)
		assert.Contains(t, stdout.String(), c.stdout)
		assert.Contains(t, stderr.String(), c.stderr)
		assert.Equal(t, c.stdout == "", stdout.Len() == 0, c.args)
	}
	picture, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Contains(t, string(picture), "CPU 11</text>")
}

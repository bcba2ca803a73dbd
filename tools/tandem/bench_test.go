package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// savedResult is the JSON as a user's script sees it.
type savedResult struct {
	Version  int
	Settings map[string]string
	Notes    []string
	Runs     []struct {
		Placement string
		Rows      []struct {
			Kernel string
			NS     []float64
		}
	}
	Grids []struct {
		Labels []string
		NS     [][]float64
	}
}

func decodeResult(t *testing.T, text string) (r savedResult) {
	require.NoError(t, json.Unmarshal([]byte(text), &r))
	require.Equal(t, 1, r.Version)
	return r
}

func fileText(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func needTwoCores(t *testing.T) {
	topology, err := binding.Discover()
	require.NoError(t, err)
	if len(topology.Objects(binding.Core)) < 2 {
		testenv.Missing(t, "needs two cores")
	}
}

func TestBenchRunsEveryRowOverEachTransport(t *testing.T) {
	for _, transport := range []string{"sm", "tcp", "rdma"} {
		stdout, stderr := tandemOutput(t, 0, nil, "bench", "--transport", transport, "--sizes", "1000", "--time", "1ms", "--matrix", "0", "--json", "-")
		require.Contains(t, stderr, "  0% ")
		r := decodeResult(t, stdout)
		require.Equal(t, transport, r.Settings["btl"])
		var kernels []string
		for _, row := range r.Runs[0].Rows {
			kernels = append(kernels, row.Kernel)
			require.NotEmpty(t, row.NS)
		}
		require.Equal(t, "pingpong stream twoway rate fresh allocmem strided shuffled put get fetchadd barrier bcast allreduce alltoall sparse", strings.Join(kernels, " "))
	}
}

func TestBenchSavesShowsAndCompares(t *testing.T) {
	needTwoCores(t)
	dir := t.TempDir()
	saved, page, lines := filepath.Join(dir, "a b.json"), filepath.Join(dir, "a.html"), filepath.Join(dir, "a.txt")
	table, _ := tandemOutput(t, 0, nil, "bench", "--rows", "pingpong|cacheline", "--sizes", "8:32, 1k", "--time", "1ms", "--matrix", "2",
		"--json", saved, "--html", page, "--benchstat", lines)
	require.Regexp(t, `(?m)^8 +\d.*\n16 +\d.*\n32 +\d.*\n1024 +\d`, table)
	require.Positive(t, decodeResult(t, fileText(t, saved)).Grids[0].NS[0][1])
	require.Contains(t, fileText(t, lines), "/memory=local/size=1KiB 1 ")

	shown, _ := tandemOutput(t, 0, nil, "bench", "show", saved)
	require.Equal(t, table, shown)
	shown, _ = tandemOutput(t, 0, nil, "bench", "show", saved, "--html", "-")
	require.Equal(t, fileText(t, page), shown)
	shown, _ = tandemOutput(t, 0, nil, "bench", "compare", saved, saved)
	require.Regexp(t, `geometric mean +\+0.0%`, shown)
}

func TestBenchMeasuresEachPairOfHosts(t *testing.T) {
	hostfile := filepath.Join(t.TempDir(), "hosts")
	require.NoError(t, os.WriteFile(hostfile, []byte("\ufeffa slots=2\r\nb\r\n\r\nA\r\nc\r\n"), 0o600))
	stdout, _ := tandemOutput(t, 0, nil, "bench", "--hostfile", hostfile, "--rows", "bcast/8B", "--time", "1ms", "--json", "-",
		"--set", "if_include=lo", "--set", `launch_agent=/bin/sh -c 'shift; eval "exec $*"' here`)
	r := decodeResult(t, stdout)
	require.Len(t, r.Runs, 2)
	require.Equal(t, "all hosts", r.Runs[1].Placement)
	require.Len(t, r.Grids, 2)
	for _, grid := range r.Grids {
		require.Equal(t, []string{"a", "b", "c"}, grid.Labels)
		for a, times := range grid.NS {
			for b, ns := range times {
				require.Equal(t, a != b, ns > 0)
			}
		}
	}
}

func TestBenchBindsARanksMemory(t *testing.T) {
	topology, err := binding.Discover()
	require.NoError(t, err)
	node := topology.Enclosing(binding.NUMANode, binding.NewCPUSet(topology.CPUs().First()))
	if err := binding.ProbeNUMA(); err != nil || node == nil {
		testenv.Missing(t, "needs NUMA policy: %v", err)
	}
	stdout, _ := tandemOutput(t, 0, nil, "bench", "rank-memory", fmt.Sprint(node.ID), testenv.Program(t, "cat"), "/proc/self/numa_maps")
	require.Contains(t, stdout, fmt.Sprint(" bind:", node.ID))
}

func TestBenchEndsItsRanksOnAnInterrupt(t *testing.T) {
	cmd := tandemCommand(t, nil, "bench", "--time", "1m")
	progress, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	lines := bufio.NewScanner(progress)
	require.True(t, lines.Scan())
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	var last string
	for lines.Scan() {
		last = lines.Text()
	}
	require.Error(t, cmd.Wait())
	require.Equal(t, 1, cmd.ProcessState.ExitCode())
	require.Contains(t, last, "interrupt")
}

func TestBenchRefusesMistakesBeforeItMeasures(t *testing.T) {
	t.Parallel()
	missing := filepath.Join(t.TempDir(), "no", "a.json")
	for args, complaint := range map[string]string{
		"--rows (":                    "missing closing",
		"--rows pingpongs":            "no row matches",
		"--sizes 8,0":                 "want sizes from 1",
		"--sizes 1:1T":                "want sizes from 1",
		"--time 5":                    "want a time",
		"--transport rmda":            "rdma",
		"--set btl":                   "NAME=VALUE",
		"--json - --html -":           "named twice",
		"--json --html":               "needs a file",
		"show a.json --html a.json":   "named twice",
		"compare a.json":              "two files",
		"pears":                       "peers",
		"peers --peers mpih":          "mpich",
		"peers --rounds 0":            "--rounds takes",
		"peers --sizes 12":            "multiples of 8",
		"peers --sort best":           "want worst",
		"peers --baseline " + missing: "no such file",
		"--hostfile " + missing:       "no such file",
	} {
		_, stderr := tandemOutput(t, statusUsage, nil, strings.Fields("bench "+args)...)
		require.Contains(t, stderr, complaint, args)
	}
	_, stderr := tandemOutput(t, 1, nil, "bench", "--json", missing)
	require.Regexp(t, "^tandem bench: cannot write", stderr)
	stdout, _ := tandemOutput(t, 0, nil, "help", "bench")
	require.Contains(t, stdout, "Examples:")
}

func TestBenchSweepNeedsNoPeer(t *testing.T) {
	needTwoCores(t)
	stdout, _ := tandemOutput(t, 0, nil, "bench", "sweep", "--rows", "^(pingpong|unaligned)/(409.B|4KiB)", "--rounds", "1", "--time", "1ms")
	require.Len(t, regexp.MustCompile(`(?m)^(pingpong|unaligned)/(4095B|4KiB|4097B)  +\d`).FindAllString(stdout, -1), 6)
	require.Contains(t, stdout, " slower than ")
}

func TestBenchPeersTakesABaselineAndSaves(t *testing.T) {
	needTwoCores(t)
	dir := t.TempDir()
	saved, older := filepath.Join(dir, "a.json"), filepath.Join(dir, "older")
	// An older build, which has one of the rows.
	script := fmt.Sprintf("#!/bin/sh\ncase $* in *--list) echo barrier;; *) exec '%s' \"$@\";; esac\n", tandemCommand(t, nil).Path)
	require.NoError(t, os.WriteFile(older, []byte(script), 0o700))
	table, _ := tandemOutput(t, 0, nil, "bench", "peers", "--peers", "none", "--baseline", older, "--json", saved, "--sizes", "1K", "--sort", "baseline",
		"--rows", "^(barrier|encrypted/pingpong/8B|calls/coll/scan/persistent/.*/compute)$", "--rounds", "1", "--time", "1ms", "--set", "launch_agent=sshpass -p hunter2")
	time := ` +[\d.]+ [nµm]?s`
	require.Regexp(t, `^row +tandem +baseline +clear .*\nbarrier`+time+time+` +- .*\nencrypted/pingpong/8B`+time+` +-`+time+` +\d.*\ncalls/coll/scan/persistent/1KiB/compute`+time, table)
	require.NotContains(t, fileText(t, saved), "hunter2")

	shown, _ := tandemOutput(t, 0, nil, "bench", "show", saved)
	require.Equal(t, table, shown)
	shown, _ = tandemOutput(t, 0, nil, "bench", "compare", saved, saved)
	require.Regexp(t, `\ntandem: barrier .* ~\n`, shown)
}

func TestBenchTakesEachGauge(t *testing.T) {
	t.Parallel()
	needTwoCores(t)
	stdout, _ := tandemOutput(t, 0, nil, "bench", "growth", "--rows", "^idle|(shared|private|poll)/16$", "--rounds", "1")
	require.Regexp(t, `\nshared/16 +[23]\.\d+ MiB .*\nprivate/16 +[\d.]+ MiB .*\npoll/16 +[\d.]+ [nµ]s .*\nidle +[\d.]+% `, stdout)
}

// Debian's MPICH, laid out as conda-forge's is, runs the twin.
func TestBenchAgainstAPeer(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles three programs")
	}
	needTwoCores(t)
	testenv.Program(t, "cc")
	headers, _ := filepath.Glob("/usr/include/*/mpich")
	libraries, _ := filepath.Glob("/usr/lib/*/libmpich.so")
	if headers == nil || libraries == nil {
		testenv.Missing(t, "needs Debian's libmpich-dev")
	}
	dir := t.TempDir()
	for name, target := range map[string]string{
		"include": headers[0], "lib/libmpi.so": libraries[0],
		"bin/mpiexec": testenv.Program(t, "mpiexec.hydra"), "bin/hydra_pmi_proxy": testenv.Program(t, "hydra_pmi_proxy"),
	} {
		link := filepath.Join(dir, "mpich", name)
		require.NoError(t, os.MkdirAll(filepath.Dir(link), 0o700))
		require.NoError(t, os.Symlink(target, link))
	}
	const rows = "^((pingpong|fresh|allocmem|stream|twoway)/64KiB|rate|strided|put|fetchadd|barrier|allreduce/8B|alltoall|start/2)"
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	require.NoError(t, err)
	env := []string{"XDG_CACHE_HOME=" + dir, "GOCACHE=" + strings.TrimSpace(string(goCache)), "GOFLAGS=" + os.Getenv("GOFLAGS") + " -ldflags=-w"}
	t.Chdir("../..")
	for _, c := range []struct {
		command, rows string
		want          int
	}{{"peers", rows, 13}, {"peers", "^calls/.*/[08]B/compute|^programs/.*/(16|120)$", 249}, {"sweep", "first/8B", 1}, {"heat", "^heat/128", 2}} {
		stdout, _ := tandemOutput(t, 0, env, "bench", c.command, "--dir", dir, "--peers", "MPICH", "--rows", c.rows, "--rounds", "1", "--time", "1ms", "--plots", dir)
		require.Len(t, regexp.MustCompile(`(?m)^\S+( +[\d.]+ [nµm]?s){2} +\d+\.\d\d `).FindAllString(stdout, -1), c.want, stdout)
	}
	require.Contains(t, fileText(t, filepath.Join(dir, "ratios.svg")), "heat/128/communicating")
}

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/launch/profile"
	"github.com/tandem-mpi/tandem/internal/launch/profile/profiletest"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// twoNodes has the ranks take themselves to be on two.
var twoNodes = []string{"--launcher", "fork", "--hosts", "a:2,b:2", "--iface", "lo"}

const plantedRegion = `</script><b id="injected">"\` + "\x1b"

func TestProfile(t *testing.T) {
	program := filepath.Join(t.TempDir(), "planted")
	output, err := exec.Command(testenv.Program(t, "go"), "build", "-buildvcs=false", "-o", program, "./testdata/planted").CombinedOutput()
	require.NoError(t, err, "%s", output)
	for name, test := range map[string]func(t *testing.T, program, file string){
		"delays on a node": func(t *testing.T, program, file string) { checkDelays(t, program, file) },
		"delays on two":    func(t *testing.T, program, file string) { checkDelays(t, program, file, twoNodes...) },
		"traffic":          checkTraffic,
		"trace":            checkTrace,
		"death":            checkDeath,
		"timeout":          checkTimeout,
		"Launch":           checkLaunch,
		"no launcher":      checkWithoutLauncher,
		"bad files":        checkBadFiles,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, program, filepath.Join(t.TempDir(), "p.json"))
		})
	}
}

func checkDelays(t *testing.T, program, file string, flags ...string) {
	stdout, stderr := tandemOutput(t, 0, nil, slices.Concat([]string{"run", "-n", "4", "--profile", file}, flags, []string{program, "delays"})...)
	p := profiletest.Load(t, file)
	profiletest.CheckDelays(t, p, stdout, "planted.go", 17)
	delays := p.Summary().Delays                                              // which is the longest depends on the machine's load
	if waited, _ := profiletest.Waited(p, 0, 3, "Allreduce", 0); waited > 0 { // else the program too has seen another rank come last
		assert.Regexp(t, `waited [\d.]+ [nµm]?s in Allreduce at planted.go:\d+ for rank 3`, fmt.Sprint(delays))
	}
	assert.Contains(t, stderr, delays[0].Site.String())
	assert.LessOrEqual(t, strings.Count(stderr, "\n"), 24)
	shown, _ := tandemOutput(t, 0, nil, "profile", "show", file)
	assert.Contains(t, stderr, shown)
	assert.NoDirExists(t, file+".parts")
}

func checkTraffic(t *testing.T, program, file string) {
	_, stderr := tandemOutput(t, 0, nil, "run", "-n", "4", "--profile", file, program, "traffic")
	assert.NotContains(t, stderr, "\x1b")
	p := profiletest.Load(t, file)
	assert.ElementsMatch(t, []profile.Flow{{Peer: 3, Count: 10, Bytes: 240}, {Peer: 1, Count: 1, Bytes: 8}}, p.Ranks[2].Sent)
	for call, count := range map[string]float64{"Isend": 40, "Recv": 40, "Request.Wait": 40, "Window.Put": 4, "Window.Fence": 8,
		"AllocateWindow": 4, "Scatter": 4, "Ssend": 3200, "Finalize": 4} {
		assert.Equal(t, count, profiletest.Count(p, call), call)
	}
	assert.Contains(t, p.Ranks[0].Sent, profile.Flow{Peer: 2, Count: 1, Bytes: 16})
	assert.Equal(t, plantedRegion, p.Ranks[1].Regions[0].Name)

	page, pprof := file+".html", file+".pb.gz"
	tandemOutput(t, 0, nil, "profile", "show", file, "--html", page, "--pprof", pprof)
	assert.NotContains(t, fileText(t, page), "<b id")
	top, err := exec.Command("go", "tool", "pprof", "-top", "-lines", "-sample_index=calls", "-tagfocus=rank=^2$", pprof).CombinedOutput()
	require.NoError(t, err, "%s", top)
	assert.Regexp(t, `(?m)^ +800 .* Ssend`, string(top))
	assert.Regexp(t, `(?m) 800 .* main.traffic.* \S*planted.go:\d+`, string(top))
}

// checkTrace gives the second node a clock that is a day ahead, where it may.
func checkTrace(t *testing.T, program, file string) {
	skew := []string{"unshare", "--time", "--monotonic", "86400", "--fork"}
	if exec.Command(skew[0], append(skew[1:], "true")...).Run() != nil {
		t.Log("both nodes have the same clock")
		skew = nil
	}
	tandemOutput(t, 0, nil, slices.Concat([]string{"run", "--trace", file}, twoNodes,
		[]string{"-n", "2", program, "traffic", ":", "-n", "2"}, skew, []string{program, "traffic"})...)
	events, arrows := profiletest.LoadTrace(t, file)
	assert.Len(t, arrows, 40)
	for _, a := range arrows {
		assert.Equal(t, "Isend", a.From.Name)
		assert.Equal(t, a.From.Pid%4+1, a.To.Pid)
		assert.Contains(t, a.From.Args.Source, "planted.go:")
		assert.InDelta(t, 0, a.Took, 10e6, "clocks differ by half of a round trip at most")
	}
	for rank := range 4 {
		assert.True(t, slices.ContainsFunc(events, func(e profiletest.Event) bool { return e.Args.Name == fmt.Sprint("rank ", rank) }))
		for _, region := range []string{plantedRegion, "first", "next"} {
			assert.True(t, slices.ContainsFunc(events, func(e profiletest.Event) bool { return e.Name == region && e.Tid == rank+1 }), region)
		}
	}

	_, stderr := tandemOutput(t, 0, nil, "run", "-n", "4", "--trace", file, "--set", "trace_buffer=4K", program, "traffic")
	assert.Regexp(t, `ranks 0-3 dropped the last \d+ events`, stderr)
	events, _ = profiletest.LoadTrace(t, file)
	assert.Less(t, len(events), 4*3*4096/48)
	assert.True(t, slices.ContainsFunc(events, func(e profiletest.Event) bool { return strings.HasPrefix(e.Name, "dropped") }))
}

// blamesRank3 reports whether a profile of the program's hang has its waits.
func blamesRank3(p *profile.Profile) bool {
	for rank, call := range []string{"Allreduce", "Allreduce", "Recv"} {
		if len(p.Ranks) < 4 {
			return false
		}
		if waited, _ := profiletest.Waited(p, rank, 3, call, 0); waited < 0.1 || p.Ranks[rank].Finished {
			return false
		}
	}
	return true
}

// awaitBlame waits until the parts of a running job do.
func awaitBlame(t *testing.T, file string) {
	assert.Eventually(t, func() bool {
		p, _, err := loadProfile(file)
		return err == nil && blamesRank3(p)
	}, time.Minute, 100*time.Millisecond)
}

func checkDeath(t *testing.T, program, file string) {
	var stderr strings.Builder
	job := tandemCommand(t, nil, "run", "-n", "4", "--profile", file, "--trace", file+".trace", program, "hang")
	job.Stderr = &stderr
	stdout, err := job.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, job.Start())
	var pid int
	_, err = fmt.Fscan(stdout, &pid)
	require.NoError(t, err)
	awaitBlame(t, file)
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	require.EqualError(t, job.Wait(), "exit status 137", &stderr)
	assert.True(t, blamesRank3(profiletest.Load(t, file)), &stderr)
	assert.Contains(t, stderr.String(), "ranks 0-3 had not finished")
	events, _ := profiletest.LoadTrace(t, file+".trace")
	assert.True(t, slices.ContainsFunc(events, func(e profiletest.Event) bool { return e.Name == "Recv" && e.Dur > 1e5 }))
}

// checkTimeout tries longer if the machine is too busy to start the job in time.
func checkTimeout(t *testing.T, program, file string) {
	for _, timeout := range []string{"1", "5", "25"} {
		tandemOutput(t, 110, nil, "run", "-n", "4", "--profile", file, "--timeout", timeout, program, "hang")
		if _, err := os.Stat(file); err == nil && blamesRank3(profiletest.Load(t, file)) {
			return
		}
	}
	t.Error("no profile shows the hang")
}

func checkLaunch(t *testing.T, program, file string) {
	cmd := exec.Command(program, "traffic")
	cmd.Dir, cmd.Env = filepath.Dir(file), append(os.Environ(), "TANDEM_PROFILE="+filepath.Base(file))
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Equal(t, 1, strings.Count(string(output), "of the time was in MPI"), "%s", output)
	assert.Equal(t, 40.0, profiletest.Count(profiletest.Load(t, file), "Recv"))
}

// checkWithoutLauncher gives each rank a folder of its own, as hosts have that share no files.
func checkWithoutLauncher(t *testing.T, program, file string) {
	start := func(mode string, dir func(rank int) string) (ranks []*exec.Cmd) {
		address := testenv.MeetingPlace(t)
		for rank := range 4 {
			cmd := exec.CommandContext(t.Context(), program, mode)
			cmd.Dir, cmd.Env = dir(rank), append(os.Environ(), "TANDEM_PROFILE=p.json", "TANDEM_SIZE=4", fmt.Sprint("TANDEM_RANK=", rank),
				"TANDEM_COORDINATOR="+address, "TANDEM_SECRET=5f0c9a7e31b84d26c7e1a90f", "TANDEM_IF_INCLUDE=lo")
			require.NoError(t, cmd.Start())
			ranks = append(ranks, cmd)
		}
		return ranks
	}
	dirs := []string{filepath.Dir(file), t.TempDir(), t.TempDir(), t.TempDir()}
	for _, rank := range start("traffic", func(rank int) string { return dirs[rank] }) {
		require.NoError(t, rank.Wait())
	}
	assert.Equal(t, 40.0, profiletest.Count(profiletest.Load(t, file), "Recv"))
	for _, dir := range dirs {
		assert.NoDirExists(t, filepath.Join(dir, "p.json.parts"))
	}

	ranks := start("hang", func(int) string { return dirs[0] })
	awaitBlame(t, file)
	for _, rank := range ranks {
		_ = rank.Process.Signal(syscall.SIGKILL) // it may have left with the first
	}
	for _, rank := range ranks {
		assert.Error(t, rank.Wait())
	}
	tandemOutput(t, 0, nil, "profile", "show", file, "--json", file+".saved")
	assert.True(t, blamesRank3(profiletest.Load(t, file+".saved")))
}

func checkBadFiles(t *testing.T, program, file string) {
	for want, flags := range map[string][]string{
		"no such file":      {"--profile", filepath.Join(file, "p.json")},
		"name a plain file": {"--trace", filepath.Dir(file)},
		"a file of its own": {"--profile", file, "--trace", file},
	} {
		stdout, stderr := tandemOutput(t, 1, nil, slices.Concat([]string{"run", "-n", "4"}, flags, []string{program, "delays"})...)
		assert.Contains(t, stderr, want)
		assert.Empty(t, stdout)
	}
	require.NoError(t, os.WriteFile(file, []byte(`{"traceEvents":[]}`), 0o666))
	_, stderr := tandemOutput(t, 1, nil, "profile", "show", file)
	assert.Contains(t, stderr, "not a profile")
}

package boot

import (
	"bufio"
	"context"
	"crypto/rand"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/names"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

var spawns = flag.Int("spawns", 60, "rounds of the test for leaks")

const (
	continuing = "TANDEM_ON_FAILURE=continue"
	timeLimit  = 2 * time.Minute
)

// An outcome is what all of a job's processes have done.
type outcome struct {
	lines    []string // of the output, sorted
	messages string
	statuses []int // of the launcher, or else of each rank
}

func (o *outcome) add(status int, output, messages string) {
	o.lines = append(o.lines, strings.FieldsFunc(output, func(r rune) bool { return r == '\n' })...)
	slices.Sort(o.lines)
	o.statuses, o.messages = append(o.statuses, status), o.messages+messages
}

// result returns the lines of a job in which nothing has failed, or been killed but by itself.
func (o outcome) result(t *testing.T) []string {
	t.Helper()
	require.LessOrEqual(t, slices.Max(o.statuses), 0, "%q\n%s", o.lines, o.messages)
	return o.lines
}

// A way starts n ranks that play a part.
type way func(t *testing.T, n int, env string, part ...string) outcome

func command(t *testing.T, part []string, env ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), timeLimit)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, must(os.Executable()), append([]string{"play"}, part...)...)
	cmd.Env = append(os.Environ(), slices.DeleteFunc(env, func(entry string) bool { return entry == "" })...)
	return cmd
}

func runAll(t *testing.T, commands ...*exec.Cmd) (o outcome) {
	for _, cmd := range commands {
		cmd.Stdout, cmd.Stderr = new(strings.Builder), new(strings.Builder)
		require.NoError(t, cmd.Start())
	}
	for _, cmd := range commands {
		_ = cmd.Wait()
		o.add(cmd.ProcessState.ExitCode(), fmt.Sprint(cmd.Stdout), fmt.Sprint(cmd.Stderr))
	}
	return o
}

func alone(t *testing.T, _ int, env string, part ...string) outcome {
	return runAll(t, command(t, part, env))
}

func coordinated(t *testing.T, n int, env string, part ...string) outcome {
	var commands []*exec.Cmd
	address := testenv.MeetingPlace(t)
	for rank := range n {
		commands = append(commands, command(t, part, env, "TANDEM_COORDINATOR="+address, "TANDEM_SECRET=known to the job",
			fmt.Sprint("TANDEM_RANK=", rank), fmt.Sprint("TANDEM_SIZE=", n)))
	}
	return runAll(t, commands...)
}

func onHosts(list string) way {
	return func(t *testing.T, n int, env string, part ...string) (o outcome) {
		var output, messages strings.Builder
		job := launch.Job{Programs: []launch.Program{launch.Command(n, command(t, part).Args...)}, Env: strings.Fields(env), Timeout: timeLimit,
			Output: launch.Output{Stdout: &output, Stderr: &messages}, Settings: map[string]string{"launch_agent": `sh -c 'shift; eval "$*"' agent`}}
		if list != "" {
			job.Hosts = must(place.ParseHostList(list, place.Hydra))
		}
		status := launch.Run(job)
		o.add(status, output.String(), messages.String())
		return o
	}
}

var launched = onHosts("")

func hydra(t *testing.T, n int, env string, part ...string) outcome {
	cmd := command(t, part, env)
	cmd.Path = testenv.Program(t, "mpiexec.hydra")
	cmd.Args = append([]string{cmd.Path, "-launcher", "fork", "-hosts", "localhost", "-iface", "lo", "-n", strconv.Itoa(n)}, cmd.Args...)
	return runAll(t, cmd)
}

var ways = map[string]way{"alone": alone, "launched": launched, "hosts": onHosts("a,b"), "coordinated": coordinated, "hydra": hydra}

func inEach(t *testing.T, names string, test func(*testing.T, way)) {
	testenv.Program(t, "sh")
	for name := range strings.FieldsSeq(names) {
		t.Run(name, func(t *testing.T) { test(t, ways[name]) })
	}
}

func TestSpawnedRanksGetTheirCommands(t *testing.T) {
	inEach(t, "alone launched hosts coordinated hydra", func(t *testing.T, start way) {
		dir := filepath.Join(must(filepath.EvalSymlinks(t.TempDir())), "a 'b'")
		require.NoError(t, os.Mkdir(dir, 0o777))
		assert.Equal(t, []string{
			`0 of 3: app 0, note 1000, ["a b" "" "\xff=\n'"], "x=y z" in ` + dir,
			`1 of 3: app 1, note 1000, [], "kept" in /`,
			`2 of 3: app 1, note 1000, [], "kept" in /`,
		}, start(t, 2, "GIFT=kept", "spawn", dir).result(t))
	})
}

func TestAFailedSpawnLeavesTheJobAlone(t *testing.T) {
	inEach(t, "alone launched", func(t *testing.T, start way) {
		assert.Contains(t, start(t, 2, "", "blunder").result(t), "child on ")
	})
}

func TestSpawnsFillFreeSlotsOrNamedHosts(t *testing.T) {
	start := onHosts("localhost,a,b")
	assert.Equal(t, []string{"child on a", "child on b", "parent on  of 3 false"}, start(t, 1, "", "hosts").result(t))
	assert.Equal(t, []string{"child on ", "child on c", "parent on  of 3 false"}, start(t, 1, "", "hosts", "c", "localhost").result(t))
	assert.Equal(t, []string{" true", "c false"}, launched(t, 1, "", "venture", "c").result(t))
}

func TestSpawnsLeakNothing(t *testing.T) {
	alone(t, 1, "", "churn", strconv.Itoa(*spawns)).result(t)
}

// The launcher is in this process.
func TestSpawnsOnOtherHostsLeakNothing(t *testing.T) {
	usage := func() (descriptors, goroutines int) {
		return len(must(os.ReadDir("/proc/self/fd"))), runtime.NumGoroutine()
	}
	start := onHosts("a,b")
	start(t, 1, "", "breed", "1").result(t)
	descriptors, goroutines := usage()
	start(t, 1, "", "breed", strconv.Itoa(*spawns/6)).result(t)
	for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		d, g := usage()
		if d <= descriptors && g <= goroutines {
			return
		}
		require.Less(t, time.Since(began), timeLimit/4, "from %d to %d descriptors, and from %d to %d goroutines", descriptors, d, goroutines, g)
	}
}

func TestASpawnsUnreadOutputDoesNotEndItsHost(t *testing.T) {
	testenv.Program(t, "sleep")
	host := command(t, []string{"unread"})
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	reader.Close()
	host.Stdout = writer
	assert.NoError(t, host.Run())
}

func TestSurvivorsHearOfEveryDeath(t *testing.T) {
	inEach(t, "launched hosts coordinated", func(t *testing.T, start way) {
		assert.Equal(t, []string{"dead [0 1 3]", "dead [0 1 3]"}, start(t, 5, continuing, "dwindle", "3", "0", "1").result(t))
		assert.Empty(t, start(t, 4, continuing, "vanish", "0", "2").result(t))
	})
}

func TestDeathsCrossWorlds(t *testing.T) {
	inEach(t, "launched hosts coordinated", func(t *testing.T, start way) {
		const parent = "parent knows of two worlds: true"
		assert.Equal(t, []string{"child knows of two", parent, parent}, start(t, 3, continuing, "bereave").result(t))
	})
}

func TestALostNodeIsTheDeathOfItsRanks(t *testing.T) {
	for _, signal := range []unix.Signal{unix.SIGKILL, unix.SIGTERM} {
		o := onHosts("a,b")(t, 4, continuing, "sever", strconv.Itoa(int(signal)))
		assert.Equal(t, []string{"child on a", "child on a", "dead 4", "dead 4"}, o.result(t))
	}
}

func TestRanksDieWithTheRankThatLaunchedThem(t *testing.T) {
	assert.Equal(t, []string{"3 deaths", "3 deaths"}, coordinated(t, 3, continuing, "orphan").result(t))
}

func TestAJobWithoutSurvivorsFails(t *testing.T) {
	o := launched(t, 2, continuing, "vanish", "0", "1")
	assert.Equal(t, []int{137}, o.statuses)
	assert.Contains(t, o.messages, "no rank has survived")
}

func TestAnAbortNeedsNoCoordinator(t *testing.T) {
	assert.Equal(t, []int{-1, 17, 17, 17}, coordinated(t, 4, continuing, "abort").statuses)
}

func TestAWorldOfOneOutlivesItsSpawns(t *testing.T) {
	o := alone(t, 1, "", "host-failure")
	assert.Equal(t, []string{"child on ", "status 7 and 2 deaths"}, o.result(t))
	assert.Regexp(t, `rank 0 of spawned world 1 \(pid \d+ on .*\) exited with status 7`, o.messages)
}

func TestNamesAreTheJobs(t *testing.T) {
	inEach(t, "alone launched hosts coordinated hydra", func(t *testing.T, start way) {
		assert.Equal(t, []string{"true"}, slices.Compact(start(t, 2, "", "names", "a name "+rand.Text()).result(t)))
	})
}

func TestOtherJobsOnTheNodeFindAName(t *testing.T) {
	name := rand.Text()
	server := command(t, []string{"publish", name})
	_, output := must(server.StdinPipe()), must(server.StdoutPipe())
	require.NoError(t, server.Start())
	require.Equal(t, "published\n", must(bufio.NewReader(output).ReadString('\n')))
	assert.Equal(t, []string{"the port <nil>"}, launched(t, 1, "", "lookup", name).result(t))
	require.NoError(t, server.Process.Kill())
	_ = server.Wait()
	assert.Equal(t, []string{" " + names.ErrUnknown.Error()}, alone(t, 1, "", "lookup", name).result(t))
}

func TestRanksMeetAgainAfterFinalize(t *testing.T) {
	inEach(t, "launched hosts coordinated hydra", func(t *testing.T, start way) {
		const first, second = "0 of 2 renamed: true", "1 of 2 renamed: true"
		assert.Equal(t, []string{first, first, second, second}, start(t, 2, "", "again").result(t))
	})
}

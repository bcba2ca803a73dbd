package boot

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/names"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/remote"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// TestMain also is the helper on other hosts, and a rank that plays the part that its arguments name.
func TestMain(m *testing.M) {
	switch {
	case slices.Equal(os.Args[1:], []string{remote.HelperCommand}):
		check(remote.Serve(os.Stdin, os.Stdout))
	case len(os.Args) > 2 && os.Args[1] == "play":
		j := join()
		play(j, os.Args[2], os.Args[3:])
		check(errors.Join(j.Barrier(), j.Finalize()))
	default:
		os.Setenv("GORACE", "atexit_sleep_ms=0")
		os.Setenv("TANDEM_IF_INCLUDE", "lo")
		os.Exit(m.Run())
	}
}

func check(err error) {
	if err != nil {
		fmt.Println("error:", err)
		os.Exit(9)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func join() *Job {
	settings := must(param.Load(os.Environ(), nil))
	j := must(Connect(settings))
	must(j.Meet(settings))
	check(j.Watch(func() []byte { return nil }))
	return j
}

func player(ranks int, part ...string) Command {
	return Command{Args: append([]string{"play"}, part...), Ranks: ranks}
}

func die() {
	check(unix.Kill(os.Getpid(), unix.SIGKILL))
	time.Sleep(time.Hour)
}

// awaitDeaths returns the first n.
func awaitDeaths(j *Job, n int) []Process {
	deaths, all := make(chan Process, 100), make([]Process, n)
	defer j.OnDeath(func(p Process) { deaths <- p })()
	for i := range all {
		all[i] = <-deaths
	}
	return all
}

func awaitNotice(j *Job, kind notice.Kind) notice.Notice {
	found := make(chan notice.Notice, 1)
	defer j.Notices().Follow(func(n notice.Notice) {
		if n.Kind == kind {
			found <- n
		}
	})()
	return <-found
}

func play(j *Job, part string, args []string) {
	first := j.Rank() == 0
	switch part {
	case "describe":
		fmt.Printf("%d of %d: app %d, note %d, %q, %q in %s\n", j.Rank(), j.Size(), j.AppNum(), len(must(j.Parent())), args, os.Getenv("GIFT"), must(os.Getwd()))
	case "spawn":
		if first {
			a, b := player(1, "describe", "a b", "", "\xff=\n'"), player(2, "describe")
			a.Env, a.Dir, b.Dir = []string{"GIFT=x=y z"}, args[0], "/"
			must(j.Spawn([]Command{a, b}, make([]byte, 1000)))
		}
	case "blunder":
		if first {
			blunder(j)
		}
	case "hosts":
		c := player(2, "host")
		c.Hosts = args
		must(j.Spawn([]Command{c}, nil))
		fmt.Println("parent on", j.Facts().Alias, "of", j.UniverseSize(), j.OneHost())
	case "venture":
		c := player(1, "reach")
		must(j.Spawn([]Command{c}, nil))
		c.Hosts = args
		must(j.Spawn([]Command{c}, nil))
	case "reach":
		fmt.Println(j.Facts().Alias, j.OneHost())
	case "host":
		fmt.Println("child on", j.Facts().Alias)
	case "churn":
		churn(j, must(strconv.Atoi(args[0])))
	case "dwindle": // The ranks that args name die in turn, each when it has heard of the one before.
		for turn, victim := range args {
			if awaitDeaths(j, turn); victim == strconv.Itoa(j.Rank()) {
				die()
			}
		}
		var ranks []int
		for _, p := range awaitDeaths(j, len(args)) {
			ranks = append(ranks, p.Rank)
		}
		fmt.Println("dead", slices.Sorted(slices.Values(ranks)))
	case "vanish": // The others learn of it in the last barrier.
		if slices.Contains(args, strconv.Itoa(j.Rank())) {
			die()
		}
	case "sever": // Rank 1 kills its node's helper.
		if check(j.Barrier()); j.Rank() == 1 {
			check(unix.Kill(os.Getppid(), unix.Signal(must(strconv.Atoi(args[0])))))
		}
		if j.Rank()%2 == 1 {
			time.Sleep(time.Hour)
		}
		deaths := awaitDeaths(j, 2)
		if fmt.Println("dead", deaths[0].Rank+deaths[1].Rank); first {
			must(j.Spawn([]Command{player(2, "host")}, nil))
		}
	case "bereave": // Rank 1 dies, which kills one child in turn.
		if first {
			must(j.Spawn([]Command{player(2, "mourn")}, nil))
		}
		if check(j.Barrier()); j.Rank() == 1 {
			die()
		}
		deaths := awaitDeaths(j, 2)
		fmt.Println("parent knows of two worlds:", deaths[0].World != deaths[1].World)
	case "orphan": // Rank 1 dies, and is the launcher of two others.
		if j.Rank() == 1 {
			must(j.Spawn([]Command{player(2, "sleep")}, nil))
		}
		awaitNotice(j, notice.Spawned)
		if check(j.Barrier()); j.Rank() == 1 {
			die()
		}
		fmt.Println(len(awaitDeaths(j, 3)), "deaths")
	case "sleep":
		time.Sleep(time.Hour)
	case "mourn":
		if check(j.Publish(fmt.Sprint("child ", j.Rank(), j.Name()), "port")); j.Rank() == 1 {
			awaitDeaths(j, 1)
			die()
		}
		awaitDeaths(j, 2)
		for err := error(nil); !errors.Is(err, names.ErrUnknown); time.Sleep(time.Millisecond) {
			_, err = j.Lookup("child 1" + j.Name())
		}
		fmt.Println("child knows of two")
	case "host-failure":
		world := must(j.Spawn([]Command{player(2, "exit")}, nil))
		check(j.Publish("go "+world, ""))
		fmt.Println("status", awaitNotice(j, notice.SpawnsEnded).Status, "and", len(awaitDeaths(j, 2)), "deaths")
		must(j.Spawn([]Command{player(1, "host")}, nil))
	case "unread": // Nobody reads the output.
		must(j.Spawn([]Command{player(1, "host")}, nil))
		awaitNotice(j, notice.SpawnsEnded)
		if _, err := j.Spawn([]Command{{Path: "sh", Args: []string{"-c", "echo early; exec sleep 100"}, Ranks: 1}}, nil); err == nil {
			os.Exit(9)
		}
	case "breed":
		for range must(strconv.Atoi(args[0])) {
			must(j.Spawn([]Command{player(2, "none")}, nil))
		}
	case "exit":
		for _, err := j.Lookup("go " + j.Name()); err != nil; _, err = j.Lookup("go " + j.Name()) {
			time.Sleep(time.Millisecond)
		}
		if first {
			os.Exit(7)
		}
	case "names":
		useNames(j, args[0])
	case "publish":
		check(j.Publish(args[0], "the port"))
		fmt.Println("published")
		_, _ = os.Stdin.Read(make([]byte, 1))
	case "lookup":
		fmt.Println(j.Lookup(args[0]))
	case "again":
		for range 2 {
			name := j.Name()
			check(errors.Join(j.Barrier(), j.Finalize()))
			next := join()
			fmt.Println(next.Rank(), "of", next.Size(), "renamed:", next.Name() != name)
			j = next
		}
		check(errors.Join(j.Barrier(), j.Finalize()))
		os.Exit(0)
	case "abort": // after the coordinator has died
		if first {
			die()
		}
		if awaitDeaths(j, 1); j.Rank() == 2 {
			check(j.Barrier())
			j.Abort(17)
			os.Exit(17)
		}
		_ = j.Barrier() // It may fail for the abort already.
		os.Exit(awaitNotice(j, notice.Ended).Status)
	}
}

func blunder(j *Job) {
	badSetting, badHost := player(2, "host"), player(1, "host")
	badSetting.Env, badHost.Hosts = []string{"TANDEM_CHECK=perhaps"}, []string{"-x"}
	for want, commands := range map[string][]Command{
		"no such program":             {player(1, "host"), {Path: "absent-program", Ranks: 1}},
		"working folder":              {{Dir: "/absent-folder", Ranks: 1}},
		"status 3 before it had fin":  {player(2, "host"), {Path: "sh", Args: []string{"-c", "exit 3"}, Ranks: 1}},
		"status 0 before it had fini": {{Path: "sh", Args: []string{"-c", ":"}, Ranks: 1}},
		"status 9":                    {badSetting},
		"bad host":                    {badHost},
		"not 0":                       {{}},
		"NAME=VALUE":                  {{Ranks: 1, Env: []string{"A"}}},
		"zero byte":                   {{Ranks: 1, Args: []string{"\x00"}}},
		"no command":                  nil,
	} {
		if _, err := j.Spawn(commands, nil); err == nil || !strings.Contains(err.Error(), want) {
			check(fmt.Errorf("want %q, got %w", want, err))
		}
	}
	must(j.Spawn([]Command{player(1, "host")}, nil))
}

// churn is for a world of one, whose launcher is inside it and so is measured too.
func churn(j *Job, rounds int) {
	type usage struct{ descriptors, goroutines, heap int }
	round := func() {
		must(j.Spawn([]Command{player(1, "none")}, nil))
		_, _ = j.Spawn([]Command{{Path: "absent-program", Ranks: 1}}, nil)
	}
	measure := func() usage {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return usage{len(must(os.ReadDir("/proc/self/fd"))), runtime.NumGoroutine(), int(stats.HeapAlloc)}
	}
	round()
	before := measure() // The first world may still be there, which only allows for more.
	for range rounds {
		round()
	}
	const slack = 128 << 10
	for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		after := measure()
		var child unix.Siginfo
		childless := errors.Is(unix.Waitid(unix.P_ALL, 0, &child, unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil), unix.ECHILD)
		if childless && after.descriptors <= before.descriptors && after.goroutines <= before.goroutines && after.heap <= before.heap+slack {
			return
		}
		if time.Since(began) > patience*6 {
			check(fmt.Errorf("from %+v to %+v, childless: %v", before, after, childless))
		}
	}
}

func useNames(j *Job, name string) {
	expect := func(err, want error) {
		if !errors.Is(err, want) {
			check(fmt.Errorf("want %w, got %w", want, err))
		}
	}
	const port = "any = text\n"
	if j.Rank() == 0 {
		check(j.Publish(name, port))
	}
	check(j.Barrier())
	fmt.Println(must(j.Lookup(name)) == port)
	if expect(j.Publish(name, "other"), names.ErrTaken); j.Rank() > 0 {
		expect(j.Unpublish(name), names.ErrUnknown)
	}
	if check(j.Barrier()); j.Rank() == 0 {
		check(j.Unpublish(name))
	}
	check(j.Barrier())
	_, err := j.Lookup(name)
	expect(err, names.ErrUnknown)
}

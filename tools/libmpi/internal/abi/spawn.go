package abi

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A spawnRequest is one command of a spawn, as C gives it.
type spawnRequest struct {
	command, argv Addr
	maxprocs      int
	info          Handle
}

func mpiCommSpawn(command, argv Addr, maxprocs int, info Handle, root int, c *Comm, inter *Handle, errcodes Addr) error {
	return c.spawn(root, inter, errcodes, func() []spawnRequest { return []spawnRequest{{command, argv, maxprocs, info}} })
}

func mpiCommSpawnMultiple(count int, commands, argvs, maxprocs, hints Addr, root int, c *Comm, inter *Handle, errcodes Addr) error {
	return c.spawn(root, inter, errcodes, func() (requests []spawnRequest) {
		for i, command := range array[Addr](commands, count) {
			r := spawnRequest{command: command, maxprocs: int(array[int32](maxprocs, count)[i]), info: array[Handle](hints, count)[i]}
			if at[Addr](argvs) != nil {
				r.argv = array[Addr](argvs, count)[i]
			}
			requests = append(requests, r)
		}
		return requests
	})
}

// spawn reads the requests at the root alone. A fault in them fails all ranks.
func (c *Comm) spawn(root int, inter *Handle, errcodes Addr, read func() []spawnRequest) error {
	var requests []spawnRequest
	var commands []core.Command
	child, err := c.child(c.Spawn(root, func() ([]core.Command, error) {
		reading := function{run: func(*Args) error {
			requests = read()
			for _, r := range requests {
				commands = append(commands, r.asCommand())
			}
			return nil
		}}
		err := reading.try(nil)
		return commands, err
	}))
	if *inter = comms.handleOf(child); at[int32](errcodes) == nil {
		return err
	}
	if c.Rank() != root && err == nil { // It knows only how many have started.
		clear(array[int32](errcodes, mpiCommRemoteSize(child)))
	}
	for i, r := range requests {
		codes := array[int32](errcodes, max(r.maxprocs, 0))
		for rank := range codes {
			if codes[rank] = MPI_SUCCESS; err != nil || rank >= commands[i].Ranks {
				codes[rank] = MPI_ERR_SPAWN
			}
		}
		errcodes += Addr(4 * len(codes))
	}
	return err
}

func (r spawnRequest) asCommand() core.Command {
	hints := infoOrNil(r.info).hints()
	command := core.Command{Path: r.command.text(), Dir: hints["wdir"], Ranks: r.maxprocs, Hosts: hostsOf(hints)}
	if command.Path == "" {
		fail(mpierr.Arg, "the command is empty; name a program")
	}
	if found := lookIn(hints["path"], command.Path); found != "" {
		command.Path = found
	}
	for p := r.argv; at[Addr](p) != nil && *at[Addr](p) != 0; p += 8 {
		command.Args = append(command.Args, at[Addr](p).text())
	}
	for line := range strings.Lines(hints["env"]) {
		if line = strings.TrimRight(line, "\r\n"); line != "" {
			command.Env = append(command.Env, line)
		}
	}
	if soft, given := hints["soft"]; given {
		command.Ranks = must(softCount(soft, r.maxprocs))
	}
	return command
}

// lookIn returns where a program lies in a list of folders, or "".
func lookIn(folders, program string) string {
	for _, folder := range filepath.SplitList(folders) {
		path, err := filepath.Abs(filepath.Join(folder, program))
		if info, failure := os.Stat(path); cmp.Or(err, failure) == nil && info.Mode().IsRegular() && !filepath.IsAbs(program) {
			return path
		}
	}
	return ""
}

func hostsOf(hints map[string]string) (hosts []string) {
	for _, key := range []string{"host", "hosts", "add-host"} {
		hosts = append(hosts, strings.Fields(strings.ReplaceAll(hints[key], ",", " "))...)
	}
	for _, key := range []string{"hostfile", "add-hostfile"} {
		if hints[key] == "" {
			continue
		}
		listed, err := place.ReadHostfile(hints[key], place.OpenMPI)
		if err != nil {
			fail(mpierr.InfoValue, "the hint %s: %w", key, err)
		}
		for _, host := range listed {
			name := host.Name
			if strings.Contains(name, ":") {
				name = "[" + name + "]"
			}
			if host.Slots != 0 {
				name = fmt.Sprint(name, ":", host.Slots)
			}
			if !host.NoSlots {
				hosts = append(hosts, name)
			}
		}
	}
	return hosts
}

// softCount returns the largest number from 1 to most in a list of triplets, such as "1:4,8:16:2".
func softCount(list string, most int) (best int, err error) {
	for triplet := range strings.SplitSeq(list, ",") {
		var n []int
		for field := range strings.SplitSeq(triplet, ":") {
			value, failure := strconv.ParseInt(strings.TrimSpace(field), 10, 32)
			n, err = append(n, int(value)), cmp.Or(err, failure)
		}
		first, last, stride := n[0], n[min(1, len(n)-1)], 1
		if len(n) > 2 {
			stride = n[2]
		}
		if err != nil || len(n) > 3 || stride == 0 || (last-first)*stride < 0 {
			return 0, mpierr.InfoValue.Errorf("the hint soft has %.40q; give numbers or ranges, as in 1:4,8:16:2", triplet)
		}
		if stride < 0 { // the same numbers, upwards
			first, last, stride = first-(first-last)/-stride*-stride, first, -stride
		}
		if first <= most {
			best = max(best, first+(min(last, most)-first)/stride*stride)
		}
	}
	if best < 1 {
		return 0, mpierr.Spawn.Errorf("the hint soft allows no number of processes from 1 to %d", most)
	}
	return best, nil
}

// parent is the communicator that MPI_Init has made for core's, if any.
var parent *Comm

func adoptParent(job *core.Job) { parent = must(errorsAreFatal.adopt(job.Parent(), nil)) }

func mpiCommGetParent() *Comm {
	if job().Parent() == nil {
		return nil
	}
	return parent
}

package node

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// The statuses that a shell gives for a command that it cannot start.
const (
	statusCannotRun = 126
	statusNotFound  = 127
)

// command is a rank's program, ready for exec.
type command struct {
	path, dir string
	args, env []string
}

// commands prepares every rank's command, so that a mistake starts nothing.
func (n *Node) commands() ([]command, *Failure) {
	commands := make([]command, len(n.spec.Ranks))
	prepared := make(map[int]command) // by program, for ranks without a wrapper
	for local, r := range n.spec.Ranks {
		c, known := prepared[r.Program]
		if !known || r.Wrapper != nil {
			var failure *Failure
			if c, failure = prepare(n.spec.Programs[r.Program], r.Wrapper); failure != nil {
				return nil, failure
			}
			if r.Wrapper == nil {
				prepared[r.Program] = c
			}
		}
		c.env = slices.Concat(c.env, identity(r.Rank, n.spec.Job.Size, local, len(n.spec.Ranks), n.spec.Slots))
		c.env = append(c.env, pmiwire.SpareVariable+"="+n.spares.Address())
		if n.spec.Job.Spawned {
			c.env = append(c.env, pmiwire.SpawnedVariable+"=1")
		}
		commands[local] = c
	}
	return commands, nil
}

// Find returns a program's file, or the reason why this machine could not start it.
func Find(p Program) (path string, err error) {
	c, failure := prepare(p, nil)
	if failure != nil {
		return "", errors.New(failure.Text)
	}
	return c.resolve(c.path), nil
}

func prepare(p Program, wrapper []string) (command, *Failure) {
	c := command{args: slices.Concat(wrapper, p.Args), dir: p.Dir}
	env := p.Env
	if p.Dir != "" {
		if _, err := os.Stat(p.Dir + "/."); err != nil {
			return c, &Failure{Status: 1, Text: fmt.Sprintf("cannot enter the working folder %s: %v; choose another, as with --wdir", p.Dir, errors.Unwrap(err))}
		}
		env = append([]string{"PWD=" + p.Dir}, env...)
	}
	inherited := os.Environ()
	if p.LoginEnv {
		inherited = slices.DeleteFunc(inherited, func(entry string) bool {
			name, _, _ := strings.Cut(entry, "=")
			return !slices.Contains([]string{"HOME", "LOGNAME", "PATH", "SHELL", "USER"}, name)
		})
	}
	c.env = environment(inherited, env)
	var err error
	if c.path, err = lookUp(c, p.FirstPath, p.Path); err != nil {
		return c, startFailure(c, err)
	}
	return c, nil
}

// identity returns the variables that tell a rank who it is.
func identity(rank, size, localRank, localSize, slots int) []string {
	var env []string
	set := func(value int, names ...string) {
		for _, name := range names {
			env = append(env, name+"="+strconv.Itoa(value))
		}
	}
	set(pmiwire.Descriptor, "PMI_FD")
	set(rank, "TANDEM_RANK", "OMPI_COMM_WORLD_RANK", "PMI_RANK")
	set(size, "TANDEM_SIZE", "OMPI_COMM_WORLD_SIZE", "PMI_SIZE")
	set(slots, "OMPI_UNIVERSE_SIZE")
	set(localRank, "TANDEM_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_NODE_RANK", "MPI_LOCALRANKID")
	set(localSize, "TANDEM_LOCAL_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS")
	return env
}

// environment merges two lists, in which the last of each name wins, and drops
// whatever describes a job that the launcher itself is a process of.
func environment(inherited, chosen []string) []string {
	seen := make(map[string]bool)
	for _, entry := range identity(0, 0, 0, 0, 0) {
		name, _, _ := strings.Cut(entry, "=")
		seen[name] = true
	}
	var env []string
	for _, entry := range slices.Backward(slices.Concat(inherited, chosen)) {
		name, _, _ := strings.Cut(entry, "=")
		if !seen[name] && !slices.Contains([]string{"PMI_PORT", "PMI_ID", "PMI_JOBID", pmiwire.SpawnedVariable, "PMI_CLAIMED", pmiwire.SpareVariable}, name) {
			env = append(env, entry)
		}
		seen[name] = true
	}
	slices.Reverse(env)
	return env
}

// lookUp finds a command's file as mpirun does: a bare name in the rank's PATH,
// and then in its working folder. The result is valid in that folder.
func lookUp(c command, firstPath, lastPath string) (string, error) {
	name := c.args[0]
	candidates := []string{name}
	if !strings.Contains(name, "/") {
		candidates = nil
		for _, entry := range slices.Concat([]string{"PATH=" + firstPath}, c.env, []string{"PATH=" + lastPath}) {
			if list, ok := strings.CutPrefix(entry, "PATH="); ok {
				for _, dir := range filepath.SplitList(list) {
					candidates = append(candidates, cmp.Or(dir, ".")+"/"+name)
				}
			}
		}
		candidates = append(candidates, "./"+name)
	}
	reason := errNoProgram
	for _, candidate := range candidates {
		path := c.resolve(candidate)
		if info, err := os.Stat(path); err == nil {
			if !info.IsDir() && unix.Access(path, unix.X_OK) == nil {
				return candidate, nil
			}
			reason = errNotExecutable
		}
	}
	return "", reason
}

// resolve makes a path that is valid in the command's folder valid here.
func (c command) resolve(path string) string {
	if c.dir == "" || filepath.IsAbs(path) {
		return path
	}
	return c.dir + "/" + path
}

// isShellScript judges a file that the kernel cannot run. An empty one is more
// likely a failed build, and a spoiled #! line may name another language.
func (c command) isShellScript() bool {
	file, err := os.Open(c.resolve(c.path))
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, 128)
	n, _ := file.Read(start)
	text := string(start[:n])
	return n > 0 && !strings.Contains(text, "\x00") && !strings.HasPrefix(strings.TrimPrefix(text, "\ufeff"), "#!")
}

// inShell returns the command that runs a script without a #! line, as execvp does.
func (c command) inShell() command {
	const shell = "/bin/sh"
	c.path, c.args = shell, slices.Concat([]string{shell, "--", c.path}, c.args[1:])
	return c
}

var (
	errNoProgram     = errors.New("no such program")
	errNotExecutable = errors.New("it is not an executable file")
)

func startFailure(c command, err error) *Failure {
	status, remedy := statusCannotRun, ""
	switch {
	case errors.Is(err, errNoProgram):
		status = statusNotFound
	case errors.Is(err, fs.ErrNotExist):
		remedy = "; its interpreter or loader is missing"
	case errors.Is(err, unix.ENOEXEC):
		remedy = "; it is empty, was built for another machine, or has a byte order mark before its #! line"
	case errors.Is(err, unix.EAGAIN):
		remedy = "; raise the limit on processes (ulimit -u, or the cgroup's pids.max)"
	}
	return &Failure{Status: status, Text: fmt.Sprintf("cannot start %q: %v%s", c.args[0], err, remedy)}
}

package boot

import (
	"errors"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/boot/pmix"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/sysfile"
)

var errCleared = errors.New(`a wrapper command such as "env -i" has removed the launcher's variables, so have it keep those of PMI_, PMIX_ and TANDEM_`)

// checkAncestors is for a process whose environment shows no launcher. It looks
// for one that a wrapper has hidden, and stops at a rank that has called Init:
// its children run alone, whatever environment it gives them.
func checkAncestors() error {
	for p := range lineage() {
		env := p.environment()
		if fd := env("PMI_FD"); fd != "" {
			// From Init on, its connection is closed on exec.
			if _, passedOn := p.descriptor(fd, "socket:"); passedOn && env("PMI_SIZE") != "1" {
				return errCleared
			}
			return nil
		}
		if env("PMI_PORT") != "" || env(param.Variable(param.Coordinator.Name())) != "" || env(sizeVariables[0]) == "1" {
			return nil // It may have called Init.
		}
		if env.offersPMIx() && p.mapped("memfd:"+pmix.HelperName+"*") != "" {
			return nil // It has called Init.
		}
		if decided, err := env.judge(startedByHand); err != nil && env.offersPMIx() {
			return errCleared
		} else if decided {
			return err
		}
		// A wrapper that replaces itself leaves no trace in any environment.
		if p.holdsLifeline() || p.startsRanks() {
			return errCleared
		}
	}
	return nil
}

// A process is read through its folder in /proc. What cannot be read is empty.
type process string

// lineage yields this process and then its ancestors.
func lineage() iter.Seq[process] {
	return func(yield func(process) bool) {
		for p := process("self"); p != "" && p != "0" && yield(p); {
			p = process(sysfile.Field(p.read("status"), "\nPPid:"))
		}
	}
}

func (p process) path(name string) string { return filepath.Join("/proc", string(p), name) }

func (p process) read(name string) string {
	text, _ := os.ReadFile(p.path(name))
	return string(text)
}

// environment returns the variables that the process started with.
func (p process) environment() environment {
	variables := map[string]string{}
	for entry := range strings.SplitSeq(p.read("environ"), "\x00") {
		name, value, _ := strings.Cut(entry, "=")
		variables[name] = value
	}
	return func(name string) string { return variables[name] }
}

// descriptor returns the flags of fd, and whether it is of a kind and stays open on exec.
func (p process) descriptor(fd, kind string) (flags int64, passedOn bool) {
	target, _ := os.Readlink(p.path("fd/" + fd))
	flags, _ = strconv.ParseInt(sysfile.Field(p.read("fdinfo/"+fd), "\nflags:"), 8, 64)
	return flags, strings.HasPrefix(target, kind) && flags&unix.O_CLOEXEC == 0
}

// holdsLifeline reports whether the process has the two descriptors that Tandem's
// launcher gives a rank, and has not used them.
func (p process) holdsLifeline() bool {
	_, socket := p.descriptor(strconv.Itoa(pmiwire.Descriptor), "socket:")
	flags, pipe := p.descriptor(strconv.Itoa(pmiwire.Descriptor+1), "pipe:")
	return socket && pipe && flags&unix.O_ASYNC != 0
}

// startsRanks reports whether the process is the part of another launcher whose children are ranks.
func (p process) startsRanks() bool {
	if step, ok := p.slurmStep(); ok {
		return isTaskStep(step)
	}
	program, _ := os.Readlink(p.path("exe"))
	return slices.Contains([]string{"hydra_pmi_proxy", "orterun", "orted", "prte", "prted", "flux-shell"}, filepath.Base(program))
}

// slurmStep returns the step that the process serves, if it is Slurm's daemon for
// one, whose title is "slurmstepd: [JOB.STEP]".
func (p process) slurmStep() (step string, ok bool) {
	title, ok := strings.CutPrefix(p.read("cmdline"), "slurmstepd: [")
	_, step, _ = strings.Cut(title, ".")
	return step, ok && step != ""
}

// isTaskStep tells srun's numbered steps from "batch", "interactive" and "extern".
func isTaskStep(step string) bool { return step[0] >= '0' && step[0] <= '9' }

package boot

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/boot/pmix"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// pmixServerVariables lead to a PMIx server. It sets one for each version that it speaks.
var pmixServerVariables = []string{"PMIX_SERVER_URI41", "PMIX_SERVER_URI4", "PMIX_SERVER_URI3", "PMIX_SERVER_URI21", "PMIX_SERVER_URI2"}

// offersPMIx reports whether a PMIx launcher has set the variables, for this process.
func (env environment) offersPMIx() bool {
	if !env.shows(pmixVariables) || !slices.ContainsFunc(pmixServerVariables, func(name string) bool { return env(name) != "" }) {
		return false
	}
	step, bySlurm := strings.CutPrefix(env("PMIX_NAMESPACE"), pmix.SlurmPrefix)
	if !bySlurm {
		return true
	}
	// The shell of "srun --pty" passes its own on to commands, to batch jobs, and to the
	// tasks of an srun that sets none.
	if !strings.HasSuffix(step, "."+env("SLURM_STEP_ID")) || env("PMIX_RANK") != env("SLURM_PROCID") {
		return false
	}
	return !startedByHand(env) || leadsTask()
}

// leadsTask tells the first task of "srun --pty", or its script's command, from a command
// of an interactive shell, which has a process group of its own.
func leadsTask() bool {
	session, _ := unix.Getsid(0)
	return hasTerminal() && session == unix.Getpgrp()
}

// inheritsPMI is false where PMI_FD is left over from the shell in which a PMIx launcher was started.
func inheritsPMI() bool {
	_, open := process("self").descriptor(os.Getenv("PMI_FD"), "socket:")
	return open || os.Getenv("PMI_PORT") != ""
}

// connectPMIx joins the job through the first library that can be loaded: the user's
// alone, or else the launcher's own and then the system's.
func connectPMIx(settings *param.Values) (Client, error) {
	server, choices := findPMIxServer(), []pmixLibrary{{file: "libpmix.so.2"}}
	if file := param.PMIxLibrary.Get(settings); file != "" {
		choices[0].file = file
	} else if server.file != "" {
		choices = slices.Insert(choices, 0, server.pmixLibrary)
	}
	var reasons []string
	for _, choice := range choices {
		library, err := pmix.Load(choice.file, choice.loader)
		if err != nil {
			reasons = append(reasons, err.Error())
			continue
		}
		client, err := library.Connect(server.pid)
		if err == nil {
			return client, nil
		}
		reasons = append(reasons, err.Error())
	}
	if checkAlone(settings) == nil && os.Getenv(pmix.ValuesVariable) == "" { // The launcher says that there is one process.
		return runAlone(settings)
	}
	return nil, fmt.Errorf(`cannot join the job of a launcher that speaks PMIx %s: %s; set TANDEM_PMIX_LIBRARY to the path of `+
		`that launcher's libpmix.so.2, or use "tandem run" or "srun --mpi=pmi2"`, cmp.Or(os.Getenv("PMIX_VERSION"), "only"), strings.Join(reasons, "; "))
}

// A pmixLibrary is a libpmix and the dynamic loader that suits it; "" is the system's.
type pmixLibrary struct{ file, loader string }

type pmixServer struct {
	pid int
	pmixLibrary
}

// findPMIxServer returns the ancestor that serves this rank, if it is in sight. Only
// root can see which library Slurm's daemon has loaded.
func findPMIxServer() (server pmixServer) {
	for p := range lineage() {
		if p == "self" { // A C program may have a libpmix of its own.
			continue
		}
		// Open MPI 4 may have its copy in a plug-in.
		if server.file = p.mapped("libpmix.so*", "mca_pmix_pmix*.so"); server.file != "" || p.startsRanks() {
			server.pid, _ = strconv.Atoi(string(p))
			server.loader = p.mapped("ld-*.so*")
			break
		}
	}
	return server
}

// mapped returns the path of a file that the process has mapped, and whose name matches a pattern.
func (p process) mapped(patterns ...string) string {
	for line := range strings.Lines(p.read("maps")) {
		_, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " /")
		for _, pattern := range patterns {
			if found, _ := filepath.Match(pattern, filepath.Base(path)); found {
				return "/" + path
			}
		}
	}
	return ""
}

package boot

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/boot/pmix"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// claimVariable lists, as NAME=VALUE, the launchers' variables that an ancestor
// had when it called Init. They describe that process and not its children,
// while a launcher that a rank starts gives them new values.
const claimVariable = "PMI_CLAIMED"

// The variables by which each launcher shows itself, and tells its jobs apart.
var (
	openMPIVariables = []string{"OMPI_COMM_WORLD_SIZE", "OMPI_MCA_ess_base_jobid", "PMIX_NAMESPACE"}
	slurmVariables   = []string{"SLURM_STEP_NUM_TASKS", "SLURM_JOB_ID", "SLURM_STEP_ID"}
	pmiVariables     = []string{"PMI_RANK", "PMI_SIZE"}
	pmixVariables    = []string{"PMIX_RANK", "PMIX_NAMESPACE"}
	sizeVariables    = []string{param.Variable(param.Size.Name())}
)

// claim keeps this process's children from taking themselves for ranks of its job.
func claim() {
	for _, name := range append(pmi.Variables, pmix.ValuesVariable, param.Variable(param.Coordinator.Name())) {
		os.Unsetenv(name)
	}
	claimed := []string{"1"} // never empty
	for _, name := range slices.Concat(openMPIVariables, slurmVariables, pmiVariables, pmixVariables, sizeVariables) {
		if value := os.Getenv(name); value != "" {
			claimed = append(claimed, name+"="+value)
		}
	}
	os.Setenv(claimVariable, strings.Join(claimed, " "))
}

// An environment looks up a process's variables.
type environment func(name string) string

// shows reports whether the first of a launcher's variables is set, and they
// describe this process and not an ancestor.
func (env environment) shows(variables []string) bool {
	claimed := " " + env(claimVariable) + " "
	return env(variables[0]) != "" && slices.ContainsFunc(variables, func(name string) bool {
		return env(name) != "" && !strings.Contains(claimed, " "+name+"="+env(name)+" ")
	})
}

// choseAlone reports whether the user, and not a launcher, has set the size to 1.
func choseAlone(settings *param.Values) bool {
	return param.Size.Get(settings) == 1 && os.Getenv("PMI_SIZE") != "1"
}

var errNoPMIx = errors.New(`the variables of a PMIx launcher lead to no server, so have any wrapper command keep all PMIX_ variables, or use "tandem run"`)

// checkAlone is for a process that has no way to other ranks. It fails if the
// process is one of many, each of which would take itself for the whole job.
func checkAlone(settings *param.Values) error {
	if choseAlone(settings) {
		return nil
	}
	size, env := param.Size.Get(settings), environment(os.Getenv)
	decided, err := env.judge(startedByHand)
	switch {
	case err != nil:
	case size > 1 && (env(claimVariable) == "" || env.shows(sizeVariables)):
		return fmt.Errorf("the setting size is %d, but neither a launcher nor the setting coordinator says where the other ranks are", size)
	case !decided:
		err = checkAncestors()
	}
	if err != nil {
		return fmt.Errorf("every process would run as a world of one: %w; if that is meant, set TANDEM_SIZE=1", err)
	}
	return nil
}

// judge returns an error if the variables are those of one process of many. It is
// undecided if they show no launcher. byHand reports whether a process within a
// step of Slurm is a command of a shell or batch script, and not one of its tasks.
func (env environment) judge(byHand func(environment) bool) (decided bool, err error) {
	switch slurm := env.shows(slurmVariables); {
	case env.shows(openMPIVariables) && !env.shows(pmiVariables): // Tandem's launcher sets both.
		if env("OMPI_COMM_WORLD_SIZE") != "1" {
			err = errNoPMIx
		}
	case slurm && env("SLURM_STEP_NUM_TASKS") != "1" && !byHand(env):
		err = errors.New(`srun connects its tasks only if it is asked to, so use "srun --mpi=pmix" or "srun --mpi=pmi2"`)
	case env.shows(pmiVariables):
		if env("PMI_SIZE") != "1" {
			err = errors.New(`PMI_RANK is set and PMI_FD is not, so have any wrapper command keep all PMI_ variables, or use "tandem run" or "srun --mpi=pmi2"`)
		}
	case slurm:
	case env.shows(pmixVariables):
		err = errNoPMIx
	default:
		return env(claimVariable) != "", nil
	}
	return true, err
}

// startedByHand cannot go by the variables alone: the shell of "srun --pty" passes
// its own on to the tasks of an srun that is typed there, and to a batch job.
func startedByHand(env environment) bool {
	for p := range lineage() {
		if step, ok := p.slurmStep(); ok {
			if !isTaskStep(step) {
				return true
			}
			break
		}
	}
	task := env("SLURM_PROCID")
	return env("SLURM_PTY_PORT") != "" && (task == "" || task == "0" && hasTerminal())
}

// hasTerminal is false in a task of srun, which starts a session of its own.
func hasTerminal() bool {
	terminal, err := os.Open("/dev/tty")
	if err == nil {
		terminal.Close()
	}
	return err == nil
}

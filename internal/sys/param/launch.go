package param

import (
	"cmp"
	"math"
	"strings"
)

// The launcher's settings.
var (
	// KillDelay is the time from SIGTERM to SIGKILL when a job ends.
	KillDelay = newDuration("kill_delay", "1s",
		"How long ranks have between SIGTERM and SIGKILL when their job is ended. Raise it for programs that save their state on a signal. "+
			"If set, it is also the time from Ctrl-C's SIGINT to SIGTERM, which is otherwise 5 s.")

	// OnFailure says whether a job outlives the death of a rank.
	OnFailure = newEnum("on_failure", "abort", []string{"abort", "continue"},
		"What the death of a rank or the loss of a node does. `abort` ends the job. With `continue`, the calls that need a dead rank fail, and the others go on.").agreed()

	// StreamBuffering is how the C library buffers its program's output.
	StreamBuffering = newEnum("stream_buffering", "auto", []string{"auto", "none", "line", "full"},
		"How a C program's standard output and error are buffered from `MPI_Init` on. With `none`, the launcher shows unfinished lines too.").
		mcaWith(func(mode string) string {
			return cmp.Or(map[string]string{"-1": "auto", "0": "none", "1": "line", "2": "full"}[mode], mode)
		}, "ompi_stream_buffering", "ess_base_stream_buffering", "orte_ess_base_stream_buffering")

	// LaunchAgent starts the launcher's helper on another host.
	LaunchAgent = newString("launch_agent", "",
		"The command that runs a shell command on another host, when given the host and that command. "+
			"By default `ssh`, or `srun` inside a Slurm allocation.").
		mcaWith(firstAgent, "plm_rsh_agent", "plm_ssh_agent", "orte_rsh_agent")

	// SelfBind lets ranks bind themselves under a launcher that does not.
	SelfBind = newBool("self_bind", "true",
		"Whether ranks that `srun`, `mpiexec` or `mpirun` has left unbound share their node's cores among themselves, as `tandem run` would.")

	// LaunchHelper is the tandem command on other hosts.
	LaunchHelper = newString("launch_helper", "",
		"The path of the `tandem` command on other hosts. By default, the path that it has on this one.")

	// PMIxLibrary is the libpmix through which a rank reaches a PMIx launcher.
	PMIxLibrary = newString("pmix_library", "",
		"The path of the `libpmix.so.2` for `srun --mpi=pmix`, `prterun` and Open MPI's `mpirun`. By default the launcher's own, or else the system's.")
)

// Continues reports whether a job outlives the death of a rank.
func Continues(settings *Values) bool { return OnFailure.Get(settings) == "continue" }

// firstAgent takes the first of Open MPI's alternatives, as in "ssh : rsh".
func firstAgent(list string) string {
	first, _, _ := strings.Cut(list, " : ")
	return first
}

// The settings with which processes form a job without a launcher.
var (
	// Coordinator is rank 0's HOST:PORT.
	Coordinator = newString("coordinator", "",
		"The `HOST:PORT` at which rank 0 listens, for a job without a launcher. It needs `rank`, `size` and `secret`.")

	// Rank is this process's rank.
	Rank = newInt("rank", "", 0, math.MaxInt, "This process's rank in a job without a launcher. `tandem run` sets it for scripts to read.")

	// Size is the number of ranks.
	Size = newInt("size", "", 1, MaxRanks, "The number of ranks in a job without a launcher. `tandem run` sets it for scripts to read.")

	// JobSecret admits a process to the job.
	JobSecret = newSecret("secret", "The random text, of at least 16 characters, that all processes of a job without a launcher share. `openssl rand -hex 32` makes one.")
)

// UniverseVariable holds the universe's size if one was chosen, as under Hydra.
const UniverseVariable = "MPIEXEC_UNIVERSE_SIZE"

// MaxRanks keeps a slip of the hand from taking the machine's memory.
const MaxRanks = 1 << 20

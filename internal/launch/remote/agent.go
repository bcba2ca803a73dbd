package remote

import (
	"cmp"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"

	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// agentCommand returns the command that starts a helper on a host.
func agentCommand(settings *param.Values, host, user string) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	helper := cmp.Or(param.LaunchHelper.Get(settings), self)
	var cmd *exec.Cmd
	if !param.LaunchAgent.IsSet(settings) && os.Getenv("SLURM_JOB_ID") != "" {
		// The step must see all of the job's CPUs there, beside any other step.
		cmd = exec.Command("srun", "--nodes=1", "--ntasks=1", "--ntasks-per-node=1", "--nodelist="+host,
			"--overlap", "--whole", "--cpu-bind=none", "--mpi=none", "--quiet", helper, HelperCommand)
	} else {
		if user != "" {
			host = user + "@" + host
		}
		// The setting is the user's own shell text. The rest stays in arguments,
		// and is quoted for the shell that ssh hands it to.
		agent := cmp.Or(param.LaunchAgent.Get(settings), "ssh")
		cmd = exec.Command("/bin/sh", "-c", "exec "+agent+` "$@"`, "launch_agent", host, Quote(helper), HelperCommand)
	}
	// In a session of its own, the agent is spared the terminal's Ctrl-C, and
	// fails at once where it would ask for a password.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGTERM}
	return cmd, nil
}

var plainWord = regexp.MustCompile(`^[\w./:=,+@-]+$`)

// Quote returns word as a POSIX shell would have to be given it.
func Quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

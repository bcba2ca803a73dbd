package remote

import (
	"cmp"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// agentCommand returns the command that starts a helper on a host.
func agentCommand(settings *param.Values, helper string, n place.Node) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	helper = cmp.Or(param.LaunchHelper.Get(settings), helper, self)
	var cmd *exec.Cmd
	if !param.LaunchAgent.IsSet(settings) && os.Getenv("SLURM_JOB_ID") != "" {
		// The step must see all of the job's CPUs there, beside any other step.
		cmd = exec.Command("srun", "--nodes=1", "--ntasks=1", "--ntasks-per-node=1", "--nodelist="+n.Host,
			"--overlap", "--whole", "--cpu-bind=none", "--mpi=none", "--quiet", helper, HelperCommand)
		cmd.Env = slices.DeleteFunc(os.Environ(), regexp.MustCompile(srunOption).MatchString)
	} else {
		login := []string{n.Host}
		if n.User != "" {
			login[0] = n.User + "@" + n.Host
		}
		if n.Port != 0 {
			login = []string{"-p", strconv.Itoa(n.Port), login[0]}
		}
		// The setting is the user's own shell text. The rest stays in arguments,
		// and is quoted for the shell that ssh hands it to.
		agent := cmp.Or(param.LaunchAgent.Get(settings), "ssh")
		cmd = exec.Command("/bin/sh", slices.Concat([]string{"-c", "exec " + agent + ` "$@"`, "launch_agent"}, login, []string{Quote(helper), HelperCommand})...)
	}
	// In a session of its own, the agent is spared the terminal's Ctrl-C, and
	// fails at once where it would ask for a password.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGTERM}
	return cmd, nil
}

// srunOption matches the variables that srun takes for flags which are meant for
// the user's own steps. They would change the helper's streams, cut its share of
// the node, or contradict the flags above.
const srunOption = `^(SLURM_(LABELIO|UNBUFFEREDIO|STD(IN|OUT|ERR)MODE|OPEN_MODE|DEBUG|TEST_EXEC|SRUN_MULTI|BCAST|` +
	`EXACT|EXCLUSIVE|HINT|THREADS_PER_CORE|(CPU|MEM|GPU)_BIND\w*|GPUS_PER_TASK|` +
	`DISTRIBUTION|HOSTFILE|NTASKS_PER_(CORE|SOCKET|GPU|TRES))|SRUN_(DEBUG|CPUS_PER_TASK))=`

var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w./:=,+@-]+$`) })

// Quote returns word as a POSIX shell would have to be given it.
func Quote(word string) string {
	if plainWord().MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

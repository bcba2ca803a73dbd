package pmi

import (
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// ErrNoLauncher means that the process was started by itself, and so is a
// world of one.
var ErrNoLauncher = errors.New("not started by a launcher")

// claimedVariable tells a rank's children that the launcher's other variables
// describe their ancestor and not them.
const claimedVariable = "PMI_CLAIMED"

// dialTimeout is generous: Hydra's proxy is on the rank's own node.
const dialTimeout = 30 * time.Second

// Connect joins the job that the environment describes, and takes that
// description out of the environment so that child processes do not join too.
// From then on the process exits if the launcher goes away.
func Connect() (*Client, error) {
	var client *Client
	var err error
	switch {
	case os.Getenv("PMI_FD") != "":
		client, err = inherit()
	case os.Getenv("PMI_PORT") != "":
		client, err = dial()
	default:
		return nil, withoutPMI(os.Getenv)
	}
	if err == nil {
		err = client.start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot join the launcher's job: %w", err)
	}
	claim("PMI_FD", "PMI_PORT", "PMI_ID")
	return client, nil
}

// claim hides from child processes the variables that led to the job.
func claim(variables ...string) {
	for _, name := range variables {
		os.Unsetenv(name)
	}
	os.Setenv(claimedVariable, "1")
}

// withoutPMI tells a lone process from one of many that cannot find the others.
func withoutPMI(getenv func(string) string) error {
	const consequence = "which offers no PMI-1, so every process would run as a world of one"
	openMPI, slurm := getenv("OMPI_COMM_WORLD_SIZE"), getenv("SLURM_STEP_NUM_TASKS")
	switch {
	case getenv(claimedVariable) != "", openMPI == "1":
		return ErrNoLauncher
	case openMPI != "":
		return errors.New("started by Open MPI's mpirun, " + consequence + `: use "tandem run" or MPICH's mpiexec`)
	case slurm == "1", getenv("SLURM_PTY_PORT") != "": // The latter is a shell from srun --pty.
		return ErrNoLauncher
	case slurm != "":
		return errors.New("started by srun without --mpi=pmi2, " + consequence + `: use "srun --mpi=pmi2"`)
	case getenv("PMIX_RANK") != "":
		return errors.New("started by a PMIx launcher, " + consequence + `: use "tandem run" or "srun --mpi=pmi2"`)
	}
	return ErrNoLauncher
}

// inherit takes over the socket that the launcher left open.
func inherit() (*Client, error) {
	var fd, rank, size int
	for name, value := range map[string]*int{"PMI_FD": &fd, "PMI_RANK": &rank, "PMI_SIZE": &size} {
		var err error
		if *value, err = strconv.Atoi(os.Getenv(name)); err != nil {
			return nil, fmt.Errorf("%s=%q is not a number", name, os.Getenv(name))
		}
	}
	if _, err := unix.Getpeername(fd); err != nil {
		return nil, fmt.Errorf("PMI_FD=%d is not a connection to the launcher (%w): a wrapper command must leave that descriptor open", fd, err)
	}
	unix.CloseOnExec(fd)
	if err := unix.SetNonblock(fd, true); err != nil {
		return nil, err
	}
	client := newClient(os.NewFile(uintptr(fd), "launcher"), rank, size, "its launcher")
	// A socket pair's peer credentials are those of the process that made it.
	if peer, err := unix.GetsockoptUcred(fd, unix.SOL_SOCKET, unix.SO_PEERCRED); err == nil {
		client.launcherPID = int(peer.Pid)
	}
	return client, nil
}

// dial reaches a Hydra that was started with -pmi-port.
func dial() (*Client, error) {
	conn, err := net.DialTimeout("tcp", os.Getenv("PMI_PORT"), dialTimeout)
	if err != nil {
		return nil, err
	}
	client := newClient(conn, -1, -1, "its launcher")
	if _, err := client.call("cmd=initack pmiid="+os.Getenv("PMI_ID"), "initack"); err != nil {
		return nil, err
	}
	for range 3 { // size, rank and debug
		m, err := client.await("set")
		if err != nil {
			return nil, err
		}
		if size, err := strconv.Atoi(m["size"]); err == nil {
			client.size = size
		}
		if rank, err := strconv.Atoi(m["rank"]); err == nil {
			client.rank = rank
		}
	}
	return client, nil
}

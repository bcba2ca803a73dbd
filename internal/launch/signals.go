package launch

import (
	"os"
	"os/signal"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// NotifySignals catches the signals that a launcher acts on, for Job.Signals. It does so
// until signal.Stop, which a command need not call: that costs a trip to another thread.
func NotifySignals() chan os.Signal {
	caught := make(chan os.Signal, 8)
	// Catching SIGPIPE turns a closed output into a write error.
	signal.Notify(caught, unix.SIGINT, unix.SIGTERM, unix.SIGQUIT, unix.SIGUSR1, unix.SIGUSR2, unix.SIGTSTP, unix.SIGCONT, unix.SIGPIPE)
	if !signal.Ignored(unix.SIGHUP) { // as under nohup
		signal.Notify(caught, unix.SIGHUP)
	}
	return caught
}

func (h *head) signalled(sig unix.Signal) {
	switch sig {
	case unix.SIGINT, unix.SIGTERM, unix.SIGHUP:
		status, delay := 128+int(sig), param.KillDelay.Get(h.settings)
		switch first := h.decide(status, "the job was ended by "+unix.SignalName(sig)); {
		case sig != unix.SIGINT:
			h.stop()
		case first:
			delay += h.interrupt()
		default:
			h.command(node.Command{Kind: node.Kill})
			delay = 0
		}
		h.hurry(status, delay)
	case unix.SIGUSR1, unix.SIGUSR2, unix.SIGCONT:
		h.command(node.Command{Kind: node.Signal, Signal: sig})
	case unix.SIGQUIT:
		h.inspect(func() {})
	case unix.SIGTSTP:
		if slices.ContainsFunc(h.worlds, (*world).spansHosts) {
			h.say("a job on several hosts cannot be suspended")
			break
		}
		h.command(node.Command{Kind: node.Signal, Signal: unix.SIGSTOP})
		_ = unix.Kill(os.Getpid(), unix.SIGSTOP) // A process may always signal itself.
	}
}

func describeSignal(status unix.WaitStatus) string {
	text := unix.SignalName(status.Signal())
	switch {
	case text == "":
		return status.Signal().String()
	case status.CoreDump():
		return text + " (core dumped)"
	case status.Signal() == unix.SIGKILL:
		return text + " (by somebody's request, or for lack of memory)"
	}
	return text
}

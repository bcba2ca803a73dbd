package pmix

import (
	"fmt"

	"github.com/tandem-mpi/tandem/internal/boot/pmix/proxy"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// listen handles the library's events until the helper ends.
func (c *Client) listen() {
	for {
		// These are the arguments of a pmix_notification_fn_t.
		args, err := c.helper.Called()
		if err != nil {
			c.end("it has lost the process that connects it to its launcher")
			return
		}
		event, source, infos, count, done, doneData := status(args[1]), args[2], args[3], args[4], args[7], args[8]
		var dead proc
		err = c.helper.First.Do(func(f *proxy.Frame) {
			dead = affected(f, source, proxy.LoadSlice[info](f, infos, count))
			if done != 0 { // The event's memory lasts until this call.
				f.Call(done, word(statusSuccess), 0, 0, 0, 0, doneData)
			}
		})
		switch {
		case err != nil:
		case event == statusLostConnection, event == statusLostServer, event == statusUnreachable:
			c.end("it has lost its launcher")
		case event == statusAborted, event == statusUnfinalized, event == statusSignalled:
			c.died(pmiwire.Process{World: dead.Namespace.String(), Rank: int(dead.Rank)})
		}
	}
}

// affected returns the process that an event is about.
func affected(f *proxy.Frame, source word, infos []info) proc {
	for _, i := range infos {
		if cString(i.Key[:]) == keyAffectedProc && i.Value.Type == typeProc {
			source = i.Value.Data
		}
	}
	if source == 0 {
		return proc{}
	}
	return proxy.Load[proc](f, source)
}

// died follows a death after which the launcher has been told to go on.
func (c *Client) died(p pmiwire.Process) {
	switch ours := p.World == c.Facts().World; {
	case c.continues.Load():
		if !ours { // The ranks of one world watch each other.
			c.notices.Add(notice.Death(p))
		}
	case ours:
		c.end(fmt.Sprintf("rank %d has died", p.Rank))
	default:
		c.end(fmt.Sprintf("rank %d of the world %s has died", p.Rank, p.World))
	}
}

// end ends the job for this rank, and then the call that it may be in.
func (c *Client) end(reason string) {
	if !c.leaving.Swap(true) {
		c.notices.Add(notice.End(1, reason))
		c.helper.Close()
	}
}

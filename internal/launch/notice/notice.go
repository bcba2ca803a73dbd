// Package notice carries news of a job, such as a rank's death, to its processes.
package notice

import (
	"encoding/hex"
	"fmt"
	"strconv"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// Kind says what has happened. It is the cmd of the notice's line.
type Kind string

// The kinds of Notice.
const (
	Died        Kind = "died"         // Process is gone, and had not called Finalize
	Ended       Kind = "ended"        // the job is over, with Status and Reason
	SpawnsEnded Kind = "spawns_ended" // so are the worlds that a world of one has spawned, and it may go on
	Spawned     Kind = "spawned"      // the world Reason, of Status ranks, has Process for its launcher and will die with it
)

// A Notice is one piece of news.
type Notice struct {
	Kind    Kind
	Process pmiwire.Process
	Status  int
	Reason  string
}

// Death returns the notice that a process has died.
func Death(p pmiwire.Process) Notice { return Notice{Kind: Died, Process: p} }

// End returns the notice that the job is over.
func End(status int, reason string) Notice {
	return Notice{Kind: Ended, Status: status, Reason: reason}
}

// Line returns the notice as a line of PMI, with its newline.
func (n Notice) Line() string {
	return fmt.Sprintf("cmd=%s world=%s rank=%d exitcode=%d value=%x\n", n.Kind, n.Process.World, n.Process.Rank, n.Status, n.Reason)
}

// Parse reads a Line.
func Parse(m pmiwire.Message) Notice {
	rank, _ := strconv.Atoi(m["rank"])
	status, _ := strconv.Atoi(m["exitcode"])
	reason, _ := hex.DecodeString(m["value"])
	return Notice{Kind(m["cmd"]), pmiwire.Process{World: m["world"], Rank: rank}, status, string(reason)}
}

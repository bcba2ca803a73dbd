// Package hang explains why a job makes no progress. Each rank writes a Report,
// and the launcher or rank 0 has [Explain] put them together.
package hang

import (
	"encoding/json"
	"fmt"

	"github.com/tandem-mpi/tandem/internal/sys/callsite"
)

const (
	// Any is the wildcard for a peer or a tag.
	Any = -1
	// Unknown is a peer in a communicator that has been freed, or of another world.
	Unknown = -2
)

// Report is what one rank waits for. All ranks in it are ranks of the world.
type Report struct {
	Calls       []Call     // one for each goroutine that is blocked in MPI, and each site that polls or selects
	Started     []Transfer // unfinished, with no goroutine waiting for them
	Unexpected  []Message  // arrived, and not asked for
	Wants, Owes []Claim    // what it waits for in windows, and what others may wait for
}

// A Manner is a way to wait, in the words that come before the call's name.
type Manner string

// The manners.
const (
	Blocked   Manner = "blocked in"
	Polling   Manner = "polling with"
	Selecting Manner = "waiting on"
)

// Call is a call of MPI that waits.
type Call struct {
	Site       callsite.Site
	Manner     Manner
	Transfers  []Transfer
	Collective *Collective
	Peers      []int // whom a nonblocking collective waits for at this step
}

// Comm is a communicator, or a window.
type Comm struct {
	ID   uint64 // the same at all of its ranks
	Name string
}

// Envelope is what a message is matched on.
type Envelope struct {
	Peer, Tag int
	Comm      Comm
}

// Transfer is a send or a receive.
type Transfer struct {
	Envelope
	Send bool
}

// Collective is a collective call, which needs all of its Members. A nonblocking one lists none.
type Collective struct {
	Comm    Comm
	Members []int
}

// Message stands for Count messages with one envelope.
type Message struct {
	Envelope
	Count int
}

// A Need is a lock of a window, or a call on it.
type Need string

// The needs.
const (
	SharedLock    Need = "a shared lock"
	ExclusiveLock Need = "the exclusive lock"
	Post          Need = "Post"
	Complete      Need = "Complete"
)

// A Claim is a need that concerns one target of a window.
type Claim struct {
	Need   Need
	Target int
	Window Comm
}

// holdsUp reports whether a rank that owes c keeps another from what it wants.
func (c Claim) holdsUp(want Claim) bool {
	return c.Window.ID == want.Window.ID && c.Target == want.Target && want.Need != Post &&
		(c.Need == Complete) == (want.Need == Complete) && (c.Need != SharedLock || want.Need != SharedLock)
}

func (c Claim) String() string {
	word := "of"
	if c.Need == Complete {
		word = "for"
	}
	return fmt.Sprintf("%s %s rank %d on %s", c.Need, word, c.Target, c.Window.Name)
}

// Encode returns the report as [Explain] takes it.
func (r *Report) Encode() []byte {
	text, _ := json.Marshal(r) // It holds only numbers and strings.
	return text
}

func (e Envelope) String() string {
	peer, tag := fmt.Sprint("rank ", e.Peer), fmt.Sprint("tag ", e.Tag)
	switch e.Peer {
	case Any:
		peer = "any rank"
	case Unknown:
		peer = "a rank"
	}
	if e.Tag == Any {
		tag = "any tag"
	}
	return fmt.Sprintf("%s with %s on %s", peer, tag, e.Comm.Name)
}

func (t Transfer) String() string {
	if t.Send {
		return "send to " + t.Envelope.String()
	}
	return "receive from " + t.Envelope.String()
}

func (m Message) String() string {
	if m.Count == 1 {
		return "a message from " + m.Envelope.String()
	}
	return fmt.Sprint(m.Count, " messages from ", m.Envelope)
}

// Package hang explains why a job makes no progress. Each rank writes a Report,
// and the launcher has [Explain] put them together.
package hang

import (
	"encoding/json"
	"fmt"
)

// Any is the wildcard for a peer or a tag.
const Any = -1

// Report is what one rank waits for. All ranks in it are ranks of the world.
type Report struct {
	Calls       []Call       // one for each goroutine that is inside MPI
	Transfers   []Transfer   // sends and receives that are not complete
	Collectives []Collective // those under way
	Unexpected  []Message    // arrived, and not asked for
	Omitted     int          // entries left out to keep the report short
}

// Call is a call of MPI by the program.
type Call struct {
	Name   string // such as "Recv"
	Source string // the caller's file and line, if known
}

// Comm is a communicator.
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
	Send    bool
	Blocked bool // a goroutine waits for it
}

// Collective is a collective call, which needs all of its members.
type Collective struct {
	Comm    Comm
	Members []int
}

// Message stands for Count messages with one envelope.
type Message struct {
	Envelope
	Count int
}

// Encode returns the report as [Explain] takes it.
func (r *Report) Encode() []byte {
	text, _ := json.Marshal(r) // It holds only numbers and strings.
	return text
}

func (e Envelope) String() string {
	peer, tag := fmt.Sprint("rank ", e.Peer), fmt.Sprint("tag ", e.Tag)
	if e.Peer == Any {
		peer = "any rank"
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

package coll

import (
	"errors"
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

const (
	// windowRuns is how much of a ledger an answer holds.
	windowRuns = 48
	maxText    = 2 << 10
)

type noticeKind uint8

const (
	question noticeKind = iota
	reply
	lastQuestion // of a rank in Finalize
	lastReply
	breakage
)

// A header starts a notice. It has no padding.
type header struct {
	ID channelID
	// Number is the call at issue. Count is of the answering rank's calls or, if
	// it says broken, the number from which they are.
	Number, Count, Hash uint64
	Kind                noticeKind
	State               state
	Excused             bool
	Runs                uint8
	Class, Also         uint16
}

// A notice is a message between the auditors of two ranks.
type notice struct {
	header
	runs []digest.Run
	text string

	ours []digest.Run // room for the runs that it is compared with
}

// window returns room for a ledger's window, in the memory of earlier runs if it can.
func window(runs []digest.Run) []digest.Run { return slices.Grow(runs[:0], windowRuns)[:windowRuns] }

func (n *notice) setError(err error) {
	f, ok := errors.AsType[*failure](err)
	if !ok {
		f = &failure{mpierr.ClassOf(err), mpierr.NotSame, "on another rank: " + err.Error()}
	}
	n.Class, n.Also, n.text = uint16(f.class), uint16(f.also), f.text[:min(len(f.text), maxText)]
}

func (n *notice) err() error { return &failure{mpierr.Class(n.Class), mpierr.Class(n.Also), n.text} }

func (n *notice) append(message []byte) []byte {
	n.Runs = uint8(len(n.runs))
	message = append(message, datatype.AsBytes([]header{n.header})...)
	return append(append(message, datatype.AsBytes(n.runs)...), n.text...)
}

// decode reuses n's memory, so that a slow peer costs no allocation.
func (n *notice) decode(message []byte) (ok bool) {
	head := make([]header, 1)
	if len(message) < len(datatype.AsBytes(head)) {
		return false
	}
	message = message[copy(datatype.AsBytes(head), message):]
	n.header, n.runs = head[0], slices.Grow(n.runs[:0], int(head[0].Runs))[:head[0].Runs]
	if len(message) < len(datatype.AsBytes(n.runs)) {
		return false
	}
	n.text = string(message[copy(datatype.AsBytes(n.runs), message):])
	return true
}

func (j *Job) post(peer int32, n *notice) {
	var room [8 << 10]byte // holds any notice
	j.engine.Post(int(peer), comm.AuditNotice, n.append(room[:0]))
}

func (j *Job) noticed(from int, message []byte) {
	if j.heard.decode(message) {
		j.read(int32(from), &j.heard)
	}
}

func (j *Job) read(peer int32, n *notice) {
	ch, absent := j.lookUp(n.ID)
	switch {
	case n.Kind == question || n.Kind == lastQuestion:
		if n.Kind, n.State = n.Kind+1, absent; ch != nil && !ch.unaudited {
			ch.answer(n)
		} else if ch == nil && absent == forgotten {
			n.Class, n.Also = uint16(j.interruption()), uint16(abandoned)
		}
		j.post(peer, n)
	case n.Kind == lastReply:
		j.hearLast(ch, peer, n)
	case ch == nil || n.tellsOf(mpierr.Revoked): // a revocation comes by itself
	case n.tellsOf(mpierr.ProcFailed) && ch.deadMember() < 0:
		go j.readOnceBereaved(ch, peer, &notice{header: n.header, runs: slices.Clone(n.runs), text: n.text})
	case n.Kind == reply:
		ch.hear(peer, n)
	case n.Kind == breakage:
		ch.mu.Lock()
		// The rank that waited in vain has the error. One that has left did nothing wrong that it can mend.
		ch.told = ch.told || ch.closed != nil && ch.broken == nil && mpierr.Class(n.Also) == abandoned
		ch.breakDown(n.Number, ch.errorIn(n))
		ch.mu.Unlock()
	}
}

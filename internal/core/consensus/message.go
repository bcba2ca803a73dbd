package consensus

import (
	"encoding/binary"
	"slices"
)

// An ID names one agreement: a communicator's context, and a count of those on it.
type ID struct{ Context, Number uint64 }

// Terms are the part of a Vote that has a fixed size.
type Terms struct {
	Flags   [2]int64 // combined by AND
	Context uint64   // the largest wins
	Calls   uint32   // combined by OR
	// Absent is 1 more than a member that has left the job without voting, or 0.
	Absent uint32
}

// A Vote is what a member brings, and also the decision.
type Vote struct {
	Terms
	// Failed is the members that any voter knew to be dead, or that died without a vote.
	Failed Set
	// Acknowledged is those whose deaths all voters had acknowledged.
	Acknowledged Set
}

func (v Vote) with(other Vote) Vote {
	return Vote{
		Terms: Terms{
			Flags:   [2]int64{v.Flags[0] & other.Flags[0], v.Flags[1] & other.Flags[1]},
			Context: max(v.Context, other.Context), Calls: v.Calls | other.Calls, Absent: max(v.Absent, other.Absent),
		},
		Failed:       NewSet(slices.Concat(v.Failed, other.Failed)),
		Acknowledged: slices.DeleteFunc(slices.Clone(v.Acknowledged), func(m uint32) bool { return !other.Acknowledged.Has(int(m)) }),
	}
}

// A Set holds members by their places, in ascending order.
type Set []uint32

// NewSet sorts places, and drops repeats.
func NewSet(places []uint32) Set {
	slices.Sort(places)
	return slices.Compact(places)
}

// Has reports whether s holds a place.
func (s Set) Has(place int) bool {
	_, found := slices.BinarySearch(s, uint32(place))
	return found
}

type kind uint32

const (
	vote     kind = iota // to the leader
	decided              // likewise, with the decision
	decision             // from the leader
	forget               // likewise
	reminder             // from a leader that has waited long for a vote
	absent               // answers a vote or a reminder
	burial               // to the process itself; the ID's Number is who has died
)

type message struct {
	kind kind
	id   ID
	Vote
}

// A header is followed by the two sets.
type header struct {
	ID ID
	Terms
	Kind   kind
	Failed uint32 // how many
}

func (m *message) encode() []byte {
	// Both values are of a fixed size, so nothing can fail.
	b, _ := binary.Append(nil, binary.LittleEndian, header{m.id, m.Terms, m.kind, uint32(len(m.Failed))})
	b, _ = binary.Append(b, binary.LittleEndian, []uint32(slices.Concat(m.Failed, m.Acknowledged)))
	return b
}

func decode(b []byte) (m message, ok bool) {
	var h header
	n, err := binary.Decode(b, binary.LittleEndian, &h)
	if err != nil || h.Kind > burial {
		return m, false
	}
	places := make([]uint32, len(b[n:])/4)
	if _, err := binary.Decode(b[n:], binary.LittleEndian, places); err != nil || int(h.Failed) > len(places) {
		return m, false
	}
	return message{h.Kind, h.ID, Vote{h.Terms, NewSet(places[:h.Failed]), NewSet(places[h.Failed:])}}, true
}

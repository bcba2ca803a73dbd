package pmiserver

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestANodeGetsItsOwnKeysAndThoseThatItWants(t *testing.T) {
	d, a, b := NewDirectory(3), Entry{"a.0", "x"}, Entry{"b.1", "y"}
	d.Note(0, Event{Kind: Entered, Entries: []Entry{a}, Wanted: "absent,a.0"})
	d.Note(1, Event{Kind: Entered, Entries: []Entry{b}, Wanted: "a.0"})
	d.Note(2, Event{Kind: Missed, Wanted: "a.0"})
	require.Equal(t, [][]Entry{{a}, {b, a}, nil}, d.Share([]Entry{a, b}))

	d.Note(2, Event{Kind: Entered, Wanted: "b.1"})
	require.Equal(t, [][]Entry{nil, nil, {b}}, d.Share(nil))
	require.Equal(t, "get_result rc=0 value=x", d.Answer(Event{Wanted: "a.0"}))

	d.Note(0, Event{Kind: Initialized}) // another program
	d.Share(nil)
	require.Contains(t, d.Answer(Event{Wanted: "a.0"}), "no_such_key")
}

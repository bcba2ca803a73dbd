package pmiserver

import "strings"

// A Directory is the whole store of a job on several nodes, whose Servers are Partial.
// Sending every node every entry would cost the square of the job's size. So at a barrier
// a node gets what its ranks have put or said that they want, and later it asks for the rest.
// A Directory is not safe for concurrent use.
type Directory struct {
	values   map[string]string
	due      [][]string // the keys for each node
	outdated bool       // as a Server's
}

// NewDirectory returns that of a job on so many nodes.
func NewDirectory(nodes int) *Directory {
	return &Directory{values: map[string]string{}, due: make([][]string, nodes)}
}

// Note takes each event of a node's Server, before the Fence does.
func (d *Directory) Note(node int, e Event) {
	d.outdated = d.outdated || e.Kind == Initialized
	for _, entry := range e.Entries {
		d.due[node] = append(d.due[node], entry.Key)
	}
	if e.Kind == Entered && e.Wanted != "" {
		d.due[node] = append(d.due[node], strings.Split(e.Wanted, ",")...)
	}
}

// Share publishes a completed barrier's entries, and returns what each node must Release.
func (d *Directory) Share(entries []Entry) [][]Entry {
	if d.outdated {
		d.values, d.outdated = map[string]string{}, false
	}
	for _, e := range entries {
		d.values[e.Key] = e.Value
	}
	shares := make([][]Entry, len(d.due))
	for node, keys := range d.due {
		shared := map[string]bool{}
		for _, key := range keys {
			if value, found := d.values[key]; found && !shared[key] {
				shares[node], shared[key] = append(shares[node], Entry{key, value}), true
			}
		}
	}
	clear(d.due)
	return shares
}

// Answer returns the Reply to a Missed event.
func (d *Directory) Answer(e Event) string {
	value, found := d.values[e.Wanted]
	return getResult(value, found)
}

func getResult(value string, found bool) string {
	if !found {
		return "get_result rc=1 msg=no_such_key"
	}
	return "get_result rc=0 value=" + value
}

// Package pmiwire is the syntax of PMI-1, for its client and its server: lines
// of key=value pairs, and the mapping of ranks to nodes.
//
// Tandem's server adds "tandem=1" to its reply to init. A client that sees it
// may use these extensions:
//
//	cmd=get_secret           answered by cmd=secret value=HEX
//	cmd=continue             the job is to outlive its ranks; answered by cmd=continuing
//	cmd=watch                Init is done; not answered; the server may now send cmd=inspect and notices
//	cmd=inspect              from the server, at any time
//	cmd=inspection value=HEX the client's answer to it
//	cmd=died, cmd=ended      from the server: see package notice
//	cmd=spawn value=HEX      a [Spawn]; answered by cmd=spawn_result, with world=NAME or the reason as value=HEX
//	cmd=join size=N          before init, to the coordinator; answered by cmd=joined
//
// That reply also holds the kvsname, the appnum, the universe, the number of hosts, whether the
// server is a coordinator, and the alias of a node that is only pretended.
//
// If that reply also has "batch=1", barrier_in may carry puts, as put.KEY=VALUE, and
// ask for values, as get=KEY,KEY. They come with barrier_out in the form of puts, empty
// if there is none. The reply to init carries the mapping in that form, if it is short.
package pmiwire

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// MaxLine bounds a line from a peer. Only an inspection comes near it.
const MaxLine = 4 << 20

// ErrNoKey means that no rank had put a key before the last barrier.
var ErrNoKey = errors.New("no such key")

// Message is one line of the protocol: its values by key.
type Message map[string]string

// Parse reads a line. It skips words that are no pairs.
func Parse(line string) Message {
	m := make(Message, 4)
	for word := range strings.FieldsSeq(line) {
		if key, value, ok := strings.Cut(word, "="); ok {
			m[key] = value
		}
	}
	return m
}

// Failed reports whether a reply is a refusal. A missing rc means success.
func (m Message) Failed() bool { return m["rc"] != "" && m["rc"] != "0" }

// NewScanner returns a reader of lines of up to MaxLine bytes. It drops a last one that
// has no end, since what is left of a line that was cut may say something else.
func NewScanner(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, MaxLine)
	lines.Split(func(data []byte, _ bool) (int, []byte, error) { return bufio.ScanLines(data, false) })
	return lines
}

// AbortStatus turns an abort's code into an exit status, which has only eight
// bits, without turning a failure into success.
func AbortStatus(code int) int {
	if code != 0 && code&0xff == 0 {
		return 1
	}
	return code & 0xff
}

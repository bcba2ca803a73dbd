// Package pmiwire is the syntax of PMI-1, for its client and its server: lines
// of key=value pairs, and the mapping of ranks to nodes.
//
// Tandem's server adds "tandem=1" to its reply to init. A client that sees it
// may use these extensions:
//
//	cmd=get_secret           answered by cmd=secret value=HEX
//	cmd=inspectable          not answered; the server may now send cmd=inspect
//	cmd=inspect              from the server, at any time
//	cmd=inspection value=HEX the client's answer to it
//	cmd=join size=N          before init, to the coordinator; answered by cmd=joined
//	cmd=ended exitcode=C value=HEX   from the coordinator: exit, for this reason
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

// NewScanner returns a reader of lines of up to MaxLine bytes.
func NewScanner(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, MaxLine)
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

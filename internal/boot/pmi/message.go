package pmi

import (
	"bufio"
	"io"
	"strings"
)

// maxLine bounds a line from a peer. Only an inspection comes near it.
const maxLine = 4 << 20

// message is one line of the protocol: its values by key.
type message map[string]string

func parseMessage(line string) message {
	m := make(message, 4)
	for word := range strings.FieldsSeq(line) {
		if key, value, ok := strings.Cut(word, "="); ok {
			m[key] = value
		}
	}
	return m
}

// failed reports whether a reply is a refusal. A missing rc means success.
func (m message) failed() bool { return m["rc"] != "" && m["rc"] != "0" }

func newLineScanner(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLine)
	return lines
}

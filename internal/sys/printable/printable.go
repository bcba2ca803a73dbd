// Package printable keeps text from other people harmless on a terminal.
package printable

import (
	"strconv"
	"strings"
)

// Text quotes text that could forge a line, break a table or steer the terminal.
func Text(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

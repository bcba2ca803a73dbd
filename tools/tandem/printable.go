package main

import (
	"strconv"
	"strings"
)

// printable quotes text that could forge a line, break a table or steer the terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

// Package suggest finds the word that a user probably meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"
)

// longest bounds the work spent on one word; nothing longer is a slip of the hand.
const longest = 200

// Nearest returns the candidate closest to word, whatever their letter case,
// or "" if none is close. Of equally close candidates the first wins.
func Nearest(word string, candidates []string) string {
	if word == "" || len(word) > longest {
		return ""
	}
	word = strings.ToLower(word)
	best, least := "", max(1, (len(word)+1)/3)+1
	for _, c := range candidates {
		if d := distance(word, strings.ToLower(c)); d < least {
			best, least = c, d
		}
	}
	if best != "" || len(word) < 3 {
		return best
	}
	if i := slices.IndexFunc(candidates, func(c string) bool {
		return strings.Contains(strings.ToLower(c), word)
	}); i >= 0 {
		return candidates[i]
	}
	return ""
}

// Hint returns `; did you mean "x"?` for the nearest candidate, ready to end
// an error message, or "" if none is close.
func Hint(word string, candidates []string) string {
	if near := Nearest(word, candidates); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

// distance counts the insertions, deletions, substitutions and swaps of
// neighbours that turn a into b.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			d := old[j]
			if a[i] != b[j] {
				d = 1 + min(d, old[j+1], row[j])
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				d = min(d, older[j-1]+1)
			}
			row[j+1] = d
		}
	}
	return row[len(b)]
}

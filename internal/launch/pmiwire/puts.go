package pmiwire

import "strings"

// AllPuts is the pair by which a reply says that it carries everything that has
// been put since the last one.
const AllPuts = "puts=all"

const putPrefix = "put."

// PutPair returns the pair that carries a put inside another line, with its leading space.
func PutPair(key, value string) string { return " " + putPrefix + key + "=" + value }

// HasAllPuts reports whether the line holds AllPuts.
func (m Message) HasAllPuts() bool { return m["puts"] == "all" }

// Puts yields the key and value of each put that the line carries.
func (m Message) Puts(yield func(key, value string) bool) {
	for name, value := range m {
		if key, ok := strings.CutPrefix(name, putPrefix); ok && !yield(key, value) {
			return
		}
	}
}

package pmiwire

import "strings"

const putPrefix = "put."

// PutPair returns the pair that carries a put inside another line, with its leading space.
func PutPair(key, value string) string { return " " + putPrefix + key + "=" + value }

// Puts yields the key and value of each put that the line carries.
func (m Message) Puts(yield func(key, value string) bool) {
	for name, value := range m {
		if key, ok := strings.CutPrefix(name, putPrefix); ok && !yield(key, value) {
			return
		}
	}
}

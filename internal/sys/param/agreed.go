package param

import (
	"cmp"
	"fmt"
)

// agreed marks a setting that shapes what ranks expect of each other, so that
// ranks with different values would hang or misread their messages.
func (s *Setting[T]) agreed() *Setting[T] {
	return s.agreedOn(func(value T) string { return fmt.Sprint(value) })
}

// agreedOn is agreed for a setting whose different values may mean the same.
func (s *Setting[T]) agreedOn(meaning func(T) string) *Setting[T] {
	s.spec.meaning = func(v *Values) string { return meaning(s.Get(v)) }
	s.spec.help += " All ranks must have the same."
	return s
}

// Terms are the settings on which the ranks of a job must agree, by name. Those
// that mean the same as their defaults are left out, so usually there are none.
type Terms map[string]Term

// A Term is one value, as the user wrote it and in a spelling that can be compared.
type Term struct{ Text, Meaning string }

// Terms returns those of this process.
func (v *Values) Terms() Terms {
	terms := Terms{}
	for name, s := range table {
		if g, set := v.lookup(s); set && s.meaning != nil && s.meaning(v) != s.meaning(nil) {
			terms[name] = Term{g.text, s.meaning(v)}
		}
	}
	return terms
}

// Conflict returns the first setting in which t and other differ, and its two
// values. The name is empty if they agree.
func (t Terms) Conflict(other Terms) (name, ours, theirs string) {
	for _, name := range names() {
		if t[name].Meaning != other[name].Meaning {
			return name, cmp.Or(t[name].Text, table[name].def), cmp.Or(other[name].Text, table[name].def)
		}
	}
	return "", "", ""
}

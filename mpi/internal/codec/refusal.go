package codec

import (
	"fmt"
	"slices"
	"strings"
)

// A refusal says which part of a value cannot travel, and why.
type refusal struct {
	path   []string // selectors, the innermost first
	reason string
}

func refuse(format string, args ...any) *refusal {
	return &refusal{reason: fmt.Sprintf(format, args...)}
}

// within adds the selector that led to the part.
func (r *refusal) within(selector string) *refusal {
	r.path = append(r.path, selector)
	return r
}

func (r *refusal) Error() string {
	const ends = 6 // the selectors shown at each end of a long path
	path := slices.Clone(r.path)
	if len(path) > 2*ends {
		path = slices.Replace(path, ends, len(path)-ends, " … ")
	}
	slices.Reverse(path)
	return "value" + strings.Join(path, "") + " " + r.reason
}

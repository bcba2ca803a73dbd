package worlds

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A Side is this process's group. One member leads it.
type Side interface {
	Rank() int
	// Gather returns what each member gave to the leader, and nil to the others.
	Gather(mine []byte) ([][]byte, error)
	// Bcast returns what the leader gave.
	Bcast(data []byte) ([]byte, error)
	Leads() bool
}

// A Line joins the two leaders. Each gets what the other gave.
type Line func(ours []byte) (theirs []byte, err error)

var errMalformed = mpierr.Other.Errorf("the other group does not speak this protocol; build all programs with one version of Tandem")

// An entry is what one member says in a round.
type entry[T any] struct {
	Fault *fault `json:",omitempty"`
	Says  T
}

// A fault is an error on its way to the other members.
type fault struct {
	Class mpierr.Class // Success for the error of a context
	Text  string
}

var contextErrors = []error{context.Canceled, context.DeadlineExceeded}

func faultOf(err error) *fault {
	switch {
	case err == nil:
		return nil
	case slices.Contains(contextErrors, err):
		return &fault{Text: err.Error()}
	}
	if _, classed := errors.AsType[mpierr.Class](err); !classed {
		err = mpierr.Other.Errorf("%w", err)
	}
	return &fault{mpierr.ClassOf(err), err.Error()}
}

func (f *fault) Error() string { return f.Text }
func (f *fault) Unwrap() error { return f.Class }

func (f *fault) err() error {
	if f.Class > mpierr.Success {
		return f
	}
	if i := slices.IndexFunc(contextErrors, func(err error) bool { return err.Error() == f.Text }); i >= 0 {
		return contextErrors[i]
	}
	return errMalformed
}

// rounds is one member's place in the rounds of a meeting.
type rounds struct {
	side   Side
	open   func() (Line, error) // for the leader's first round
	line   Line
	sizes  [2]int // of this group and the other, once known
	failed error  // the error of a round, which all have had
}

// round returns what the members of this group and of the other have said. If any
// gives a failure, it fails for all, as do all later rounds.
func round[T any](r *rounds, says T, failure error) (ours, theirs []T, err error) {
	if r.failed != nil {
		return nil, nil, r.failed
	}
	var both [2][]T
	text, err := r.swap(encode(entry[T]{faultOf(failure), says}))
	if err == nil {
		both, err = decode[T](text)
	}
	sizes := [2]int{len(both[0]), len(both[1])}
	if err == nil && r.sizes != [2]int{} && r.sizes != sizes {
		err = errMalformed
	}
	r.sizes, r.failed = sizes, err
	return both[0], both[1], err
}

func encode(value any) []byte {
	text, _ := json.Marshal(value) // It holds only numbers, strings and lists of them.
	return text
}

// list joins JSON values.
func list(values ...[]byte) []byte {
	return slices.Concat([]byte("["), bytes.Join(values, []byte(",")), []byte("]"))
}

func failedGroup(err error) []byte { return encode([]entry[*int]{{Fault: faultOf(err)}}) }

// swap returns the entries of both groups. A leader tells the other and its own group
// of whatever goes wrong, so that nobody is left waiting.
func (r *rounds) swap(mine []byte) ([]byte, error) {
	entries, err := r.side.Gather(mine)
	if !r.side.Leads() {
		text, bcastErr := r.side.Bcast(nil)
		return text, errors.Join(err, bcastErr)
	}
	ours, theirs := list(entries...), list()
	if err != nil {
		ours = failedGroup(err)
	} else if r.line == nil {
		r.line, err = r.open()
	}
	if r.line != nil {
		theirs, err = r.line(ours)
	}
	if err != nil {
		theirs = failedGroup(err)
	}
	text := list(ours, theirs)
	_, _ = r.side.Bcast(text) // If it fails, so does the next Gather.
	return text, nil
}

func decode[T any](text []byte) (both [2][]T, err error) {
	var groups [][]entry[T]
	if json.Unmarshal(text, &groups) != nil || len(groups) != len(both) {
		return both, errMalformed
	}
	for i, group := range groups {
		for _, e := range group {
			if e.Fault != nil {
				return both, e.Fault.err()
			}
			both[i] = append(both[i], e.Says)
		}
	}
	if len(both[0]) == 0 || len(both[1]) == 0 {
		return both, errMalformed
	}
	return both, nil
}

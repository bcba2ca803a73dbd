package coll

import (
	"fmt"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A failure is an error that reads the same on every member, and so can be passed
// on. It matches two classes, of which one is mpierr.NotSame.
type failure struct {
	class, also mpierr.Class
	text        string
}

func (f *failure) Error() string   { return fmt.Sprintf("mpi: %s: %s", f.class, f.text) }
func (f *failure) Unwrap() []error { return []error{f.class, f.also} }

func failed(class mpierr.Class, format string, args ...any) error {
	return &failure{class, mpierr.NotSame, fmt.Sprintf(format, args...)}
}

// A side is one of two ranks that disagree.
type side struct {
	process int32
	call    *digest.Summary // nil if it is not known
	// sends and expects are bytes to and from the other, where those are at issue.
	sends, expects int
}

const (
	noBytes   = -1
	moreBytes = -2 // than the other expects
	farBytes  = -3 // too many to be listed
)

func (ch *Channel) describe(s side, other int32) string {
	g := &ch.named
	if s.call == nil {
		return g.name(s.process) + " made another call, too long ago to name it"
	}
	var more []string
	switch s.sends {
	case noBytes:
	case moreBytes:
		more = append(more, "more bytes to "+g.name(other))
	case farBytes:
		more = append(more, "another number of bytes to "+g.name(other))
	default:
		more = append(more, fmt.Sprintf("%d bytes to %s", s.sends, g.name(other)))
	}
	if s.expects != noBytes {
		more = append(more, fmt.Sprintf("%d bytes from %s", s.expects, g.name(other)))
	}
	return g.name(s.process) + " called " + s.call.Describe(func(root int32) string { return g.name(g.process(root)) }, more...)
}

// when names a call by its number.
func (ch *Channel) when(number uint64) string {
	if ch.id.Tag != byNumber {
		return fmt.Sprintf("start %d of a persistent operation", number)
	}
	return fmt.Sprintf("collective call %d on the communicator", number)
}

const sameCalls = "all ranks must make the same collective calls, in the same order and with matching arguments"

// disagreement is the error of two calls that differ.
func (ch *Channel) disagreement(number uint64, a, b side, d digest.Difference) error {
	f := &failure{mpierr.NotSame, mpierr.NotSame, ch.contrast(number, a, b, d)}
	if d == digest.InType {
		f.also = mpierr.Type
	}
	return f
}

func (ch *Channel) contrast(number uint64, a, b side, d digest.Difference) string {
	if ch.named.alias(a.process) > ch.named.alias(b.process) {
		a, b = b, a
	}
	return fmt.Sprintf("%s, but %s: they differ in %s, in %s; %s",
		ch.describe(a, b.process), ch.describe(b, a.process), d, ch.when(number), sameCalls)
}

// abandoned is the second class of an abandonment, as of any wait for a rank that has left.
const abandoned = mpierr.Other

// abandonment is the error of a call that another rank has left out for good.
func (ch *Channel) abandonment(number uint64, ours side, peer int32, how state) error {
	if dead := ch.deadMember(); dead >= 0 { // which is reason enough to stop calling
		return ch.job.engine.ErrDied(dead)
	}
	left := "has entered Finalize"
	if how == freed {
		left = "has called Free"
	}
	return &failure{mpierr.NotSame, abandoned, fmt.Sprintf("%s, but %s %s without making %s; %s",
		ch.describe(ours, peer), ch.named.name(peer), left, ch.when(number), sameCalls)}
}

// faultOf returns what the other members are told of a bad argument.
func (ch *Channel) faultOf(p *plan) error {
	return failed(mpierr.ClassOf(p.err), "%s called %s with a bad argument: %v", ch.named.name(ch.job.self), p.summary.Name, p.err)
}

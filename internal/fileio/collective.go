package fileio

import (
	"cmp"
	"math"
	"slices"
)

// A span is the addresses [lo, hi) between a rank's first and last byte.
type span struct{ lo, hi int }

var nowhere = span{math.MaxInt, 0}

func spanOf(b contribution) span { return span{b.operands[0], b.operands[1]} }

func (s span) empty() bool { return s.lo >= s.hi }

func (s span) within(w span) span { return span{max(s.lo, w.lo), min(s.hi, w.hi)} }

// moveTogether performs a collective transfer, and counts this rank's bytes.
func (f *File) moveTogether(c call, t *transfer, failure error) (n int, err error) {
	if !t.write && failure == nil {
		failure = f.stopAtEnd(t)
	}
	// An access in atomic mode must happen at once, under its lock.
	own, alone := nowhere, 0
	if t.atomic || !t.view.ascends(t.from, t.to) {
		alone = 1
	} else if t.from < t.to {
		own.lo, own.hi = t.view.bounds(t.from, t.to)
	}
	all, err := f.allgather(c, failure, operands{own.lo, own.hi, alone})
	if err != nil {
		return 0, err
	}
	if !f.tuning.aggregates(all) {
		n, err = f.moveAlone(t)
		return n, f.agree(c, err)
	}
	if f.windows == nil {
		if err := f.makeWindows(c); err != nil {
			return 0, err
		}
	}
	x := exchange{transfer: t, file: f, comm: f.comm, disk: f.disk, windows: f.windows}
	if err := x.run(c, all); err != nil {
		return 0, err
	}
	return t.to - t.from, nil
}

// stopAtEnd cuts a read to the bytes that the file has.
func (f *File) stopAtEnd(t *transfer) error {
	if t.atomic || !t.view.ascends(t.from, t.to) {
		return nil // it will move alone, and find the end itself
	}
	size, err := f.disk.size()
	t.to = t.view.search(t.from, t.to, size)
	return err
}

// aggregates decides for two phases, from what all ranks know.
func (t tuning) aggregates(all []contribution) bool {
	if t.buffering == never || slices.ContainsFunc(all, func(b contribution) bool { return b.operands[2] != 0 }) {
		return false
	}
	spans := make([]span, 0, len(all))
	for _, b := range all {
		if s := spanOf(b); !s.empty() {
			spans = append(spans, s)
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.lo, b.lo) })
	for i := 1; i < len(spans); i++ {
		if spans[i].lo < spans[i-1].hi {
			return true
		}
	}
	return t.buffering == always && len(spans) > 0
}

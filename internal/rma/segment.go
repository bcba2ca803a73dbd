package rma

import (
	"errors"
	"os"
	"slices"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
	"github.com/tandem-mpi/tandem/shm"
)

// A layout places the sharers' parts in a segment, and their control blocks after them.
type layout struct {
	parts []part // by sharer
	// lead is the sharer whose shift moves all parts of a contiguous window, or -1.
	lead     int
	controls int // the offset of the first control block
	stride   int // from one control block to the next
	mailbox  int // its offset from a control block, or 0 if there are none
	size     int
}

// A part may start up to slack bytes after offset. Processes map a segment at
// different pages, so only its owner can tell where a larger alignment falls.
type part struct{ offset, size, align, slack int }

func newLayout(cards []card, contiguous, mail bool, huge hugepage.Mode) layout {
	page, total := os.Getpagesize(), 0
	for _, c := range cards {
		total = min(total+min(c.Size, datatype.MaxSize), datatype.MaxSize)
	}
	// A NUMA policy holds for whole pages, so no two parts may share one.
	grain := 1
	if slices.ContainsFunc(cards, func(c card) bool { return c.OnNode }) {
		grain = page
		if size := hugepage.TransparentSize(); huge == hugepage.Required || huge == hugepage.Auto && total >= size/4 {
			grain = max(size, page)
		}
	}

	l, end := layout{lead: -1}, 0
	if contiguous {
		l.lead = max(slices.IndexFunc(cards, func(c card) bool { return c.Size != 0 }), 0)
	}
	for _, c := range cards {
		p := part{offset: end, size: min(c.Size, datatype.MaxSize), align: max(c.Align, binding.CacheLineSize())}
		if contiguous {
			p.align = cards[l.lead].Align
		}
		p.slack = max(p.align-page, 0)
		if !contiguous {
			start := max(min(p.align, page), grain)
			if p.size >= page { // its owner is then the first to touch each of its pages
				start = max(start, page)
			}
			p.offset = shmfile.RoundUp(end, start)
			end = p.offset + p.slack
		}
		end = min(end+p.size, datatype.MaxSize) // which no machine has
		l.parts = append(l.parts, p)
	}
	if contiguous {
		end += l.parts[0].slack
	}
	l.controls = shmfile.RoundUp(end, max(grain, cacheLine))
	l.stride = shmfile.RoundUp(controlSize+(pairSize+claimSize)*len(cards), cacheLine)
	if mail {
		l.mailbox = l.stride
		l.stride += mailboxSize
	}
	l.size = l.controls + len(cards)*l.stride
	return l
}

// share gives the sharers their segment. All ranks take part, so
// that all learn of a failure on any node.
func (w *Window) share(spec *Spec, cards []card) error {
	sharers := w.sharers
	parts := make([]card, len(sharers))
	options := shm.Options{Dir: spec.Segment.Dir, HugePages: hugepage.Off, Deferred: true}
	if spec.allocates() {
		options.HugePages = spec.Segment.HugePages
		for i, t := range sharers {
			parts[i] = cards[t.rank]
		}
	}
	contiguous := w.flavor == Shared && !slices.ContainsFunc(cards, func(c card) bool { return c.Scattered })

	// A target that shares its CPU is seldom there to take a letter.
	mail := !spec.allocates() && len(sharers) > 1 &&
		!slices.ContainsFunc(sharers, func(t *target) bool { return cards[t.rank].Oversubscribed })

	type offer struct {
		Handle    text
		HugePages hugepage.Mode
	}
	mine, me := offer{HugePages: options.HugePages}, slices.Index(sharers, w.self)
	private := len(sharers) == 1 && !spec.allocates()
	var err error
	if me == 0 && !private {
		if w.segment, err = shm.Create(newLayout(parts, contiguous, mail, options.HugePages).size, options); err == nil {
			mine.Handle = textOf(w.segment.Handle())
		}
	}
	// A round that would tell nobody anything is left out.
	chosen, alone := mine, !slices.ContainsFunc(cards, func(c card) bool { return !c.Alone })
	if !alone {
		offers, err := agree(w, mine, memoryError(err))
		if err != nil {
			return err
		}
		chosen = offers[sharers[0].rank]
	}

	l := newLayout(parts, contiguous, mail, chosen.HugePages)
	var mem []byte
	var shift int
	if private {
		mem = datatype.AsBytes(make([]uint64, l.size/8))
	} else if err == nil {
		mem, err = w.attach(chosen.Handle.String(), &l, me, spec)
	}
	if err == nil {
		shift = int(-address(mem[l.parts[me].offset:]) & uintptr(max(l.parts[me].align, 1)-1))
		w.placeControls(mem, &l, me)
	}
	if alone && private {
		return nil
	}
	shifts, err := agree(w, shift, memoryError(err))
	if w.segment != nil {
		_ = w.segment.Seal() // a name that stays is swept once this process ends
	}
	if err != nil {
		return err
	}
	for i, t := range sharers {
		if p := l.parts[i]; spec.allocates() {
			shift := shifts[t.rank]
			if contiguous {
				shift = shifts[sharers[l.lead].rank]
			}
			// An empty part keeps its address only if it has some capacity.
			t.mem = mem[p.offset+min(max(shift, 0), p.slack):][:p.size:max(p.size, 1)]
		}
	}
	return nil
}

// attach maps the segment, and gives pages to this rank's part and control block.
func (w *Window) attach(handle string, l *layout, me int, spec *Spec) (mem []byte, err error) {
	if w.segment == nil {
		if w.segment, err = shm.Attach(handle); err != nil {
			return nil, err
		}
	}
	if mem = w.segment.Bytes(); len(mem) != l.size {
		return nil, mpierr.Intern.Errorf("the window's segment has %d bytes, not %d", len(mem), l.size)
	}
	p := l.parts[me]
	if spec.OnNode && spec.allocates() {
		page := max(w.segment.Backing().HugePageSize, os.Getpagesize())
		pages := mem[p.offset&^(page-1) : min(shmfile.RoundUp(p.offset+p.size+p.slack, page), len(mem))]
		if err := Place(pages, spec.Node); err != nil {
			return nil, err
		}
	}
	if err := w.segment.Reserve(p.offset, p.size+p.slack); err != nil {
		return nil, err
	}
	return mem, w.segment.Reserve(l.controls+me*l.stride, l.stride)
}

// Place binds memory that has no pages yet to a NUMA node.
func Place(mem []byte, node int) error {
	if err := binding.BindMemory(mem, binding.Policy{Mode: binding.Bind, Nodes: []int{node}}); err != nil {
		return mpierr.Arg.Errorf("%w", err)
	}
	return nil
}

// placeControls finds the control blocks and the pairs. Two ranks use the pair
// that follows the lower one's block.
func (w *Window) placeControls(mem []byte, l *layout, me int) {
	block := func(i int) []byte { return mem[l.controls+i*l.stride:][:l.stride] }
	claims := func(i int) []uint32 {
		return datatype.FromBytes[uint32](block(i)[controlSize+pairSize*len(w.sharers):])
	}
	for i, t := range w.sharers {
		if t.near {
			t.claim, t.claimed = &claims(me)[i], &claims(i)[me]
		}
		t.control = &datatype.FromBytes[control](block(i))[0]
		if l.mailbox != 0 {
			t.mailbox = &datatype.FromBytes[mailbox](block(i)[l.mailbox:])[0]
		}
		switch p := &datatype.FromBytes[pair](block(min(i, me))[controlSize:])[max(i, me)]; {
		case !t.near:
		case i == me:
			t.in, t.out = &p.up, &p.up
		case i > me:
			t.in, t.out = &p.down, &p.up
		default:
			t.in, t.out = &p.up, &p.down
		}
	}
	w.inside, w.barrier = &w.self.control.inside, &w.sharers[0].control.barrier
}

// memoryError gives a class to an error of package shm.
func memoryError(err error) error {
	var class mpierr.Class
	switch {
	case err == nil || errors.As(err, &class):
		return err
	case errors.Is(err, shm.ErrNoSpace) || errors.Is(err, hugepage.ErrUnavailable):
		return mpierr.NoMem.Errorf("%w", err)
	}
	return mpierr.RMAShared.Errorf("%w", err)
}

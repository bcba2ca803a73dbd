package sm

// releaser is the writing end of the queue or box that a record went to.
type releaser interface {
	Position() uint64
	Released(position uint64) bool
}

// A loan holds a cell until the borrower releases the record that names it. So
// the cell comes back at no cost to the borrower, and one load of its position
// frees many.
type loan struct {
	to       *endpoint // nil if the cell is free
	via      releaser
	position uint64
}

// pool hands out this rank's cells in a circle.
type pool struct {
	cells []byte
	loans [cellCount]loan
	next  int
}

func (p *pool) free(i int) bool {
	l := &p.loans[i]
	if l.to != nil && l.via.Released(l.position) {
		l.to = nil
	}
	return l.to == nil
}

// take returns free cells for up to n bytes, starting at next, or nil. They stay
// free until lend.
//
// A peer's own loans come back in order, so it waits for the first that it
// meets. Those of others are passed over, lest a rank that does not poll hold
// up the rest.
func (p *pool) take(ep *endpoint, n int) []byte {
	for range cellCount {
		if p.free(p.next) {
			end, limit := p.next+1, min(p.next+(n+cellSize-1)/cellSize, cellCount)
			for end < limit && p.free(end) {
				end++
			}
			return p.cells[p.next*cellSize:][:min(n, (end-p.next)*cellSize)]
		}
		if p.loans[p.next].to == ep {
			break
		}
		p.next = (p.next + 1) % cellCount
	}
	return nil
}

// lend marks the first n bytes that take returned.
func (p *pool) lend(n int, l loan) {
	for ; n > 0; n -= cellSize {
		p.loans[p.next] = l
		p.next++
	}
	p.next %= cellCount
}

// wakeHolders has the ranks that hold all of the cells give them back.
func (p *pool) wakeHolders() {
	for i := range p.loans {
		if p.free(i) {
			return
		}
	}
	var last *endpoint
	for i := range p.loans {
		if to := p.loans[i].to; to != last {
			to.bell.WakeUp()
			last = to
		}
	}
}

package fileio

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

const (
	// partSize bounds what an independent access stages, sieves or maps at once.
	partSize = 1 << 20
	// A system call costs about as much as copying sieveBelow bytes. So a read
	// whose runs start closer together than that takes the gaps along.
	sieveBelow = 4 << 10
	// A mapping pays from mapRuns runs on, if each page holds several.
	mapBelow = 1 << 10
	mapRuns  = 32
	// Runs of memory from vectorFrom bytes on go to the kernel as they are.
	vectorFrom = 1 << 10
	maxVector  = 1024 // IOV_MAX
)

// moveAlone performs a transfer without other ranks, and counts its bytes.
func (f *File) moveAlone(t *transfer) (n int, err error) {
	if t.from == t.to {
		return 0, nil
	}
	if t.atomic {
		p := request{opcode: lockToRead}
		if p.a, p.b = t.view.bounds(t.from, t.to); t.write {
			p.opcode = lockToWrite
		}
		_, tag, failure := f.ask(p)
		if failure != nil {
			return 0, failure
		}
		defer func() {
			_, _, failure := f.ask(request{opcode: unlock, a: tag})
			err = cmp.Or(err, failure)
		}()
	}
	m := mover{transfer: t, disk: f.disk}
	defer m.sieve.release()
	for index := t.from; index < t.to; {
		end, n, err := m.part(index)
		if index += n; err != nil || index < end {
			return index - t.from, err
		}
	}
	return t.to - t.from, nil
}

// A mover performs an independent transfer.
type mover struct {
	*transfer
	disk    *disk
	stripes []datatype.Stripe
	pieces  [][]byte
	sieve   scratch
}

// part moves the indices from one up to an end of its choice, and counts how
// many it did move.
func (m *mover) part(index int) (end, n int, err error) {
	var first datatype.Stripe
	for first = range m.view.layout.Stripes(index, m.to-index) {
		break
	}
	if first.Size >= sieveBelow || first.Size == m.to-index {
		if size := m.listPieces(index-m.from, first.Size); size > 0 {
			n, err = m.disk.vector(m.write, m.pieces, m.view.Disp+first.At)
			return index + size, n, err
		}
	}

	end = min(index+partSize, m.to)
	ascends := m.view.ascends(index, end)
	lo, hi, runs := m.view.Disp+first.At, 0, 0
	if ascends {
		end = m.view.search(index, end, lo+partSize)
		hi = m.view.address(end-1) + 1
		m.stripes = m.view.appendStripes(m.stripes[:0], index, end, lo)
		for _, s := range m.stripes {
			runs += s.Count
		}
	}
	gaps := ascends && hi-lo > end-index
	if m.write {
		packed := m.produce(index-m.from, end-index)
		if gaps && runs >= mapRuns && hi-lo < runs*mapBelow && m.disk.writeMapped(lo, hi, m.stripes, packed) {
			return end, len(packed), nil
		}
		n, err = m.eachRun(index, packed, m.disk.write)
		return end, n, err
	}
	room := m.room(index-m.from, end-index)
	if gaps && hi-lo < runs*sieveBelow {
		n, err = m.readSieving(index, room, lo, hi)
	} else {
		n, err = m.eachRun(index, room, m.disk.read)
	}
	m.consume(index-m.from, n)
	return end, n, err
}

// listPieces lists the memory of up to n bytes of the stream, and returns how many
// it found: none if staging them is needed or faster.
func (m *mover) listPieces(offset, n int) (size int) {
	if m.external {
		return 0
	}
	m.pieces = m.pieces[:0]
	for at, length := range m.buffer.Runs(offset, n) {
		m.pieces = append(m.pieces, m.buffer.Mem[at:][:length])
		if size += length; size < (len(m.pieces)-1)*vectorFrom {
			return 0
		}
		if len(m.pieces) == maxVector {
			break
		}
	}
	return size
}

// eachRun is the plain way: one system call for each run.
func (m *mover) eachRun(index int, packed []byte, move func([]byte, int) (int, error)) (done int, err error) {
	for address, length := range m.view.runs(index, index+len(packed)) {
		n, err := move(packed[done:][:length], address)
		if done += n; err != nil || n < length {
			return done, err
		}
	}
	return done, nil
}

// readSieving reads the addresses [lo, hi), and keeps m.stripes.
func (m *mover) readSieving(index int, packed []byte, lo, hi int) (int, error) {
	piece := m.sieve.take(hi - lo)
	got, err := m.disk.read(piece, lo)
	end := index + len(packed)
	if got < len(piece) {
		end = m.view.search(index, end, lo+got)
		m.stripes = m.view.appendStripes(m.stripes[:0], index, end, lo)
	}
	gather(piece, m.stripes, packed)
	return end - index, err
}

package coll

import (
	"encoding/binary"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// alltoallv moves the small blocks of a loaded Alltoallv or Alltoallw in one
// round, and empties them in s, whose messages then move the others. A member's
// slot lists the sizes of its blocks, and it waits only for those that it expects
// data from.
func (a *area) alltoallv(s *schedule, c *Call) error {
	v := a.team.own
	n := len(v.ranks)
	most := a.capacity / (n - 1) &^ (lineSize - 1)
	room, err := a.open(a.capacity)
	if err != nil {
		return err
	}
	if s.err == nil && !c.InPlace {
		datatype.Copy(&s.in[a.me], &s.out[a.me], s.in[a.me].Size())
	}
	s.in[a.me], s.out[a.me] = nothing, nothing
	sizes := a.payload(a.me, 4*n)
	for d := 1; d < n; d++ {
		i := v.around(d)
		size := s.buffer(&s.out[i]).Size()
		binary.NativeEndian.PutUint32(sizes[4*i:], uint32(min(size, most+1)))
		if size > most {
			continue
		}
		if size != 0 {
			put(room[(d-1)*most:][:size], &s.out[i], 0)
		}
		s.out[i] = nothing
	}
	l, failed := labelOf(c.Kind, 0, s.err), s.err != nil
	a.post(l)

	for d := 1; d < n; d++ {
		i := v.around(-d)
		in := &s.in[i]
		if in.Size() == 0 && !failed { // bad counts say nothing of what will come
			continue
		}
		if err := a.await(a.round, i, i+1); err != nil {
			return err
		}
		size := int(binary.NativeEndian.Uint32(a.payload(i, 4*n)[4*a.me:]))
		theirs := a.label(i)
		if size > most && theirs.kind() == c.Kind {
			if in.Size() == 0 { // the failed schedule will drop the message
				*in = datatype.Buffer{Count: size, Type: byteType}
			}
			continue
		}
		switch {
		case s.err != nil:
		case theirs != l:
			s.err = a.disagreement(l, i, theirs)
		case size != in.Size():
			s.err = a.team.wrongSize(c.Kind, v.ranks[i], size, in.Size())
		default:
			take(in, 0, a.payload(i, a.capacity)[(d-1)*most:][:size])
		}
		*in = nothing
	}
	return nil
}

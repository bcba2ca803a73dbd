package coll

// planInter writes an operation between two groups. What must be reduced or
// broadcast passes through each group's rank 0; blocks go straight to their rank.
func (s *schedule) planInter(c *Call) {
	v, remote := s.team.own, s.team.peers
	if c.Kind.rooted() && c.Root == ProcNull {
		return
	}
	switch c.Kind {
	case Bcast:
		if c.Root == Root {
			s.sendNow(c.Recv, remote[0])
			return
		}
		if v.me == 0 {
			s.recvNow(c.Recv, remote[c.Root])
		}
		s.bcast(v, auto, c.Recv, 0)
	case Reduce, Barrier, Allreduce, ReduceScatterBlock, ReduceScatter:
		s.reduceInter(c)
	default:
		if c.Kind.rooted() && c.Root != Root {
			remote = remote[c.Root:][:1]
		}
		for i, peer := range remote {
			if c.receives == whole {
				s.recv(c.Recv, peer)
			} else if c.receives != unused {
				s.recv(s.in[i], peer)
			}
		}
		for i, peer := range remote {
			if c.sends != unused {
				s.send(s.outBlock(c, i), peer)
			}
		}
		s.wait()
	}
}

func (s *schedule) reduceInter(c *Call) {
	v, remote := s.team.own, s.team.peers
	if c.Kind == Reduce && c.Root == Root {
		s.recvNow(c.Recv, remote[0])
		return
	}
	in, out := s.operands(c)
	ours, theirs := nothing, out
	if v.me == 0 {
		ours = s.temp(in.Count)
	}
	s.reduce(v, auto, in, ours, 0)
	switch {
	case v.me != 0:
	case c.Kind == Reduce:
		s.sendNow(ours, remote[c.Root])
	case c.Kind.scattersResult():
		theirs = s.temp(in.Count)
		fallthrough
	default:
		s.exchange(ours, remote[0], theirs, remote[0])
	}
	if c.Kind.scattersResult() {
		s.scatterDirect(v, s.parts(theirs, s.out), out, 0)
	} else if c.Kind != Reduce {
		s.bcast(v, auto, out, 0)
	}
	s.deliver(c, out)
}

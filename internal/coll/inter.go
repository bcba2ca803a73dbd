package coll

// planInter writes an operation between two groups. What must be reduced or
// broadcast passes through each group's rank 0; blocks go straight to their rank.
func (s *schedule) planInter() {
	v, remote := s.own, s.peers
	if s.kind.rooted() && s.root == ProcNull {
		return
	}
	switch s.kind {
	case Bcast:
		if s.root == Root {
			s.sendNow(s.output, remote[0])
			return
		}
		if v.me == 0 {
			s.recvNow(s.output, remote[s.root])
		}
		s.bcastInGroup(s.output)
	case Reduce, Barrier, Allreduce, ReduceScatterBlock, ReduceScatter:
		s.reduceInter()
	default:
		if s.kind.rooted() && s.root != Root {
			remote = remote[s.root:][:1]
		}
		for i, peer := range remote {
			if s.receives == whole {
				s.recv(s.output, peer)
			} else if s.receives != unused {
				s.recv(s.in[i], peer)
			}
		}
		for i, peer := range remote {
			if s.sends != unused {
				s.send(s.outBlock(i), peer)
			}
		}
		s.wait()
	}
}

func (s *schedule) bcastInGroup(b block) {
	if s.nodes.several() {
		s.bcastAcross(nil, b, 0)
	} else {
		s.bcast(s.own, auto, b, 0)
	}
}

func (s *schedule) reduceInter() {
	v, remote := s.own, s.peers
	if s.kind == Reduce && s.root == Root {
		s.recvNow(s.output, remote[0])
		return
	}
	in, out := s.operands()
	ours, theirs := nothing, out
	if v.me == 0 {
		ours = s.temp(in.Count)
	}
	if s.nodes.several() && s.combinesOnNodes() {
		s.reduceAcross(nil, in, ours, 0)
	} else {
		s.reduce(v, auto, in, ours, 0)
	}
	switch {
	case v.me != 0:
	case s.kind == Reduce:
		s.sendNow(ours, remote[s.root])
	case s.kind.scattersResult():
		theirs = s.temp(in.Count)
		fallthrough
	default:
		s.exchange(ours, remote[0], theirs, remote[0])
	}
	if s.kind.scattersResult() {
		s.scatterDirect(v, s.parts(theirs, s.out), out, 0)
	} else if s.kind != Reduce {
		s.bcastInGroup(out)
	}
	s.deliver(out)
}

package coll

import (
	"github.com/tandem-mpi/tandem/internal/coll/sm"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

type algorithm uint8

const (
	auto algorithm = iota
	byTree
	byDissemination
	byRing
	byDirect
	byPairwise
	bySparse
	byBruck
	byDoubling
	byHalving
)

func forcedAlgorithms(v *param.Values) (forced [kindCount]algorithm) {
	byName := map[string]algorithm{
		"tree": byTree, "dissemination": byDissemination, "ring": byRing, "direct": byDirect, "pairwise": byPairwise,
		"sparse": bySparse, "bruck": byBruck, "doubling": byDoubling, "halving": byHalving,
	}
	for kind, setting := range map[Kind]*param.Setting[string]{
		Barrier: param.BarrierAlgorithm, Bcast: param.BcastAlgorithm,
		Gather: param.GatherAlgorithm, Scatter: param.ScatterAlgorithm,
		Allgather: param.AllgatherAlgorithm, Allgatherv: param.AllgatherAlgorithm,
		Alltoall: param.AlltoallAlgorithm, Alltoallv: param.AlltoallvAlgorithm, Alltoallw: param.AlltoallvAlgorithm,
		Reduce: param.ReduceAlgorithm, Allreduce: param.AllreduceAlgorithm,
		ReduceScatterBlock: param.ReduceScatterAlgorithm, ReduceScatter: param.ReduceScatterAlgorithm,
	} {
		forced[kind] = byName[setting.Get(v)]
	}
	return forced
}

// Below these sizes the number of messages costs more than their bytes.
const (
	smallBlock  = 256       // for each rank, where blocks are forwarded
	smallVector = 32 << 10  // in all
	smallBcast  = 512 << 10 // a tree wastes less than a reduction does
	// fewRanks can all be sent to at once for less than a tree costs.
	fewRanks = 8
)

// choose picks the algorithm for n ranks. size is that of a block where ranks
// get different ones, and else of all the data.
func choose(k Kind, n, size int) algorithm {
	pick := func(small bool, a, b algorithm) algorithm {
		if small {
			return a
		}
		return b
	}
	switch k {
	case Barrier:
		return byDissemination
	case Bcast:
		return pick(size < smallBcast || n <= 4, byTree, byRing)
	case Gather, Scatter:
		return pick(size <= smallBlock && n > fewRanks, byTree, byDirect)
	case Allgather, Allgatherv:
		return pick(size <= smallVector && n > 3, byBruck, byRing)
	case Alltoall:
		return pick(size <= smallBlock && n > 2*fewRanks, byBruck, byDirect)
	case Alltoallv, Alltoallw:
		return bySparse
	case Reduce:
		return pick(size <= smallVector || n <= 3, byTree, byHalving)
	case Allreduce:
		return pick(size <= smallVector || n <= 3, byDoubling, byHalving)
	case ReduceScatterBlock, ReduceScatter:
		return pick(size <= smallVector && n > fewRanks, byTree, byDirect)
	}
	return byDirect
}

// write fills in the steps. g is the node's shared memory, or nil.
func (s *schedule) write(g *sm.Group) {
	how := s.job.forced[s.kind]
	switch {
	case s.onlyMeets:
		s.meet(g)
	case s.inter:
		s.planInter()
	case how == auto && s.nodes.several() && s.planAcross(g):
	case how == auto && g != nil && !s.nodes.several() && s.planShared(g):
	case s.kind.neighbourly():
		s.planNeighbours()
	default:
		s.planFlat(how)
	}
}

// meet is a barrier among all members, of both groups if there are two.
func (s *schedule) meet(g *sm.Group) {
	switch {
	case s.nodes.several() && !s.inter:
		s.barrierAcross(g)
	case g != nil:
		s.program().Reduce(g, reduce.Kernel{}, nothing, nothing, sm.Everyone)
	default:
		s.barrier(s.everybody(), auto)
	}
}

func (s *schedule) planFlat(how algorithm) {
	v := s.own
	switch s.kind {
	case Barrier:
		s.barrier(v, how)
	case Bcast:
		s.bcast(v, how, s.output, s.root)
	case Gather, Gatherv:
		s.gather(v, how)
	case Scatter, Scatterv:
		s.scatter(v, how)
	case Allgather, Allgatherv:
		s.copy(s.in[v.me], s.input)
		s.allgather(v, how, s.in)
	case Alltoall, Alltoallv, Alltoallw:
		if how == auto {
			how = choose(s.kind, len(v.ranks), s.size)
		}
		s.alltoall(v, how, s.out, s.in, s.inPlace)
	default:
		in, out := s.operands()
		switch s.kind {
		case Reduce:
			s.reduce(v, how, in, out, s.root)
		case Allreduce:
			s.allreduce(v, how, in, out)
		case Scan:
			s.scan(v, in, out)
		case Exscan:
			if s.exscan(v, in, out); v.me == 0 {
				return
			}
		default:
			s.reduceScatter(v, how, in, out, s.out, s.inPlace)
		}
		s.deliver(out)
	}
}

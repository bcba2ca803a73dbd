package fileio

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/shm"
)

// windows is a file's memory for two-phase accesses: the aggregators' collective buffers.
type windows struct {
	size        int
	aggregators []int // their ranks
	slot        []int // each rank's index in aggregators, or -1
	// mem holds each aggregator's window, or nil if this rank cannot reach it.
	mem      [][]byte
	segments []*shm.Segment
	coverage coverage // of this rank's window, between two writes all clear
}

// localRanks numbers the ranks of each node from zero.
func localRanks(nodes []int) []int {
	seen, numbers := map[int]int{}, make([]int, len(nodes))
	for rank, node := range nodes {
		numbers[rank] = seen[node]
		seen[node]++
	}
	return numbers
}

func defaultAggregators(nodes []int) int {
	first := slices.DeleteFunc(localRanks(nodes), func(s int) bool { return s >= aggregatorsPerNode })
	return min(len(first), maxDefaultAggregators)
}

// chooseAggregators spreads n over the nodes.
func chooseAggregators(nodes []int, n int) []int {
	localRank, ranks := localRanks(nodes), make([]int, len(nodes))
	for rank := range ranks {
		ranks[rank] = rank
	}
	slices.SortStableFunc(ranks, func(a, b int) int { return cmp.Compare(localRank[a], localRank[b]) })
	return ranks[:n]
}

// maxHandle bounds a segment's handle.
const maxHandle = 304

// makeWindows is collective. Where shared memory cannot be had, messages serve.
func (f *File) makeWindows(c call) error {
	w := &windows{
		size:        f.tuning.window,
		aggregators: chooseAggregators(f.nodes, f.tuning.aggregators),
		slot:        slices.Repeat([]int{-1}, f.comm.Size()),
		mem:         make([][]byte, f.tuning.aggregators),
	}
	f.windows = w
	for slot, rank := range w.aggregators {
		w.slot[rank] = slot
	}
	handle, handles := make([]byte, maxHandle), make([]byte, maxHandle*f.comm.Size())
	if slot := w.slot[f.comm.Rank]; slot >= 0 {
		if own := f.share(w.size); own != nil {
			defer func() { _ = own.Unlink() }() // Close tries again
			w.segments, w.mem[slot] = append(w.segments, own), own.Bytes()[:w.size]
			copy(handle, own.Handle())
		} else {
			w.mem[slot] = make([]byte, w.size)
		}
		w.coverage = newCoverage(w.size)
	}
	err := f.comm.Collectives.Allgather(anyCall, handle, handles)
	for slot, rank := range w.aggregators {
		handle := bytes.TrimRight(handles[rank*maxHandle:][:maxHandle], "\x00")
		if err != nil || len(handle) == 0 || !f.neighbour(rank) {
			continue
		}
		if s, err := shm.Attach(string(handle)); err == nil {
			if w.segments = append(w.segments, s); len(s.Bytes()) >= w.size {
				w.mem[slot] = s.Bytes()[:w.size]
			}
		}
	}
	return f.agree(c, err) // all have attached before a name goes
}

func (f *File) neighbour(rank int) bool {
	return rank != f.comm.Rank && f.comm.OnNode(rank) && f.comm.Engine.Neighbour(int(f.comm.Peers[rank])) != nil
}

// share returns a new segment, or nil if there is no use or no room for one.
func (f *File) share(size int) *shm.Segment {
	for rank := range f.comm.Size() {
		if f.neighbour(rank) {
			if s, err := shm.Create(size, f.job.Segments); err == nil {
				return s
			}
			break
		}
	}
	return nil
}

func (f *File) dropWindows() {
	if f.windows != nil {
		for _, s := range f.windows.segments {
			s.Close()
		}
		f.windows = nil
	}
}

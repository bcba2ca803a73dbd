package fileio

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/shm"
)

// windows is a file's memory for two-phase accesses.
type windows struct {
	size        int
	aggregators []int // their ranks
	slot        []int // each rank's index in aggregators, or -1
	// mem holds each aggregator's window, or nil if this rank cannot reach it.
	mem      [][]byte
	segments []*shm.Segment
	coverage coverage // of this rank's window, between two writes all clear
}

// seniorities numbers the ranks of each node from zero.
func seniorities(nodes []int) []int {
	seen, numbers := map[int]int{}, make([]int, len(nodes))
	for rank, node := range nodes {
		numbers[rank] = seen[node]
		seen[node]++
	}
	return numbers
}

func defaultAggregators(nodes []int) int {
	senior := slices.DeleteFunc(seniorities(nodes), func(s int) bool { return s >= aggregatorsPerNode })
	return min(len(senior), maxDefaultAggregators)
}

// chooseAggregators spreads n over the nodes.
func chooseAggregators(nodes []int, n int) []int {
	seniority, ranks := seniorities(nodes), make([]int, len(nodes))
	for rank := range ranks {
		ranks[rank] = rank
	}
	slices.SortStableFunc(ranks, func(a, b int) int { return cmp.Compare(seniority[a], seniority[b]) })
	return ranks[:n]
}

// maxHandle bounds a segment's handle.
const maxHandle = 304

// makeWindows is collective. Where shared memory cannot be had, messages serve.
func (f *File) makeWindows(c call) error {
	t := f.team
	w := &windows{
		size:        f.tuning.window,
		aggregators: chooseAggregators(t.Nodes, f.tuning.aggregators),
		slot:        slices.Repeat([]int{-1}, t.size()),
		mem:         make([][]byte, f.tuning.aggregators),
	}
	f.windows = w
	for slot, rank := range w.aggregators {
		w.slot[rank] = slot
	}
	handle, handles := make([]byte, maxHandle), make([]byte, maxHandle*t.size())
	if slot := w.slot[t.Rank]; slot >= 0 {
		if own := t.share(w.size); own != nil {
			defer func() { _ = own.Unlink() }() // Close tries again
			w.segments, w.mem[slot] = append(w.segments, own), own.Bytes()[:w.size]
			copy(handle, own.Handle())
		} else {
			w.mem[slot] = make([]byte, w.size)
		}
		w.coverage = newCoverage(w.size)
	}
	err := t.Allgather(handle, handles)
	for slot, rank := range w.aggregators {
		handle := bytes.TrimRight(handles[rank*maxHandle:][:maxHandle], "\x00")
		if err != nil || len(handle) == 0 || !t.neighbour(rank) {
			continue
		}
		if s, err := shm.Attach(string(handle)); err == nil {
			if w.segments = append(w.segments, s); len(s.Bytes()) >= w.size {
				w.mem[slot] = s.Bytes()[:w.size]
			}
		}
	}
	return t.agree(c, err) // all have attached before a name goes
}

func (t *Team) neighbour(rank int) bool {
	return rank != t.Rank && t.Nodes[rank] == t.Nodes[t.Rank] && t.Engine.Neighbour(int(t.Peers[rank])) != nil
}

// share returns a new segment, or nil if there is no use or no room for one.
func (t *Team) share(size int) *shm.Segment {
	for rank := range t.Peers {
		if t.neighbour(rank) {
			if s, err := shm.Create(size, t.Segments); err == nil {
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

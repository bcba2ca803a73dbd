package main

import (
	"slices"
	"sort"

	"github.com/tandem-mpi/tandem/mpi"
)

// oversampling is how many samples a rank takes for each rank. More of them share
// the keys out more evenly.
const oversampling = 8

// A sample is a key and its place. The place breaks ties, so that even equal keys
// spread over the ranks. It holds no pointers, and travels as it is.
type sample struct {
	key         uint64
	rank, index int
}

func (a sample) less(b sample) bool {
	if a.key != b.key {
		return a.key < b.key
	}
	return a.rank < b.rank || a.rank == b.rank && a.index < b.index
}

// sampleSort returns this rank's part of all ranks' keys, sorted: no key on it is
// larger than one on the next rank. It reorders keys.
func sampleSort(c *mpi.Comm, keys []uint64) ([]uint64, error) {
	slices.Sort(keys)
	at := func(i int) sample { return sample{keys[i], c.Rank(), i} }
	splitters, err := chooseSplitters(c, len(keys), at)
	if err != nil {
		return nil, err
	}

	// Rank i gets the keys below splitter i, and the last rank the rest.
	sendCounts := make([]int, c.Size())
	start := 0
	for rank, splitter := range splitters {
		end := sort.Search(len(keys), func(i int) bool { return !at(i).less(splitter) })
		sendCounts[rank], start = end-start, end
	}
	sendCounts[c.Size()-1] = len(keys) - start

	part, _, err := mpi.AlltoallvAppend(c, nil, keys, sendCounts)
	if err != nil {
		return nil, err
	}
	slices.Sort(part)
	return part, nil
}

// chooseSplitters returns the same Size()-1 samples to all ranks, or none if no rank
// has a key. This rank has n keys, which at returns in order.
func chooseSplitters(c *mpi.Comm, n int, at func(int) sample) ([]sample, error) {
	counts := make([]int, c.Size())
	if err := mpi.Allgather(c, []int{n}, counts); err != nil || sum(counts) == 0 {
		return nil, err
	}
	// Each sample stands for the same number of keys, however many its rank has.
	stride := max(1, sum(counts)/(oversampling*c.Size()*c.Size()))
	for rank := range counts {
		counts[rank] = (counts[rank] + stride - 1) / stride
	}
	var mine []sample
	for i := 0; i < n; i += stride {
		mine = append(mine, at(i))
	}
	all := make([]sample, sum(counts))
	if err := mpi.Allgatherv(c, mine, all, counts, nil); err != nil {
		return nil, err
	}
	sort.Slice(all, func(i, j int) bool { return all[i].less(all[j]) })

	splitters := make([]sample, c.Size()-1)
	for i := range splitters {
		splitters[i] = all[(i+1)*len(all)/c.Size()]
	}
	return splitters, nil
}

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}

package main

import (
	"slices"

	"github.com/tandem-mpi/tandem/mpi"
)

type entry struct {
	column int
	value  float64
}

// sparse is a matrix in compressed sparse rows.
type sparse struct {
	ends    []int // of each row's entries
	entries []entry
}

// addProduct adds s·x to y.
func (s sparse) addProduct(y, x []float64) {
	start := 0
	for i, end := range s.ends {
		sum := y[i]
		for _, e := range s.entries[start:end] {
			sum += e.value * x[e.column]
		}
		y[i], start = sum, end
	}
}

// A matrix is one rank's rows of a square matrix. Vectors are divided alike. The
// entries of a vector that these rows need from other ranks are called ghosts.
type matrix struct {
	first, rows int
	own         sparse // its columns index this rank's part of a vector
	foreign     sparse // its columns index ghosts

	graph          *mpi.Comm
	wanted         []int // the entries that are other ranks' ghosts, rank by rank
	outbox, ghosts []float64
	fetch          mpi.Persistent // from the neighbours' outboxes into ghosts
}

// newMatrix divides the n rows that row returns among the ranks.
func newMatrix(c *mpi.Comm, n int, row func(int) []entry) (*matrix, error) {
	firstOf := func(rank int) int { return rank * n / c.Size() }
	m := &matrix{first: firstOf(c.Rank())}
	m.rows = firstOf(c.Rank()+1) - m.first
	for i := range m.rows {
		for _, e := range row(m.first + i) {
			if local := e.column - m.first; local >= 0 && local < m.rows {
				m.own.entries = append(m.own.entries, entry{local, e.value})
			} else {
				m.foreign.entries = append(m.foreign.entries, e)
			}
		}
		m.own.ends = append(m.own.ends, len(m.own.entries))
		m.foreign.ends = append(m.foreign.ends, len(m.foreign.entries))
	}

	// Sorted by column, the ghosts are also grouped by their owners.
	var columns []int
	for _, e := range m.foreign.entries {
		columns = append(columns, e.column)
	}
	slices.Sort(columns)
	columns = slices.Compact(columns)
	ghostOf := func(column int) int {
		i, _ := slices.BinarySearch(columns, column)
		return i
	}
	for i, e := range m.foreign.entries {
		m.foreign.entries[i].column = ghostOf(e.column)
	}
	needs := make([]int, c.Size())
	for rank := range needs {
		needs[rank] = ghostOf(firstOf(rank+1)) - ghostOf(firstOf(rank))
	}
	return m, m.connect(c, columns, needs)
}

// connect tells the ghosts' owners which columns this rank needs, needs[i] of them
// from rank i, and prepares their exchange.
func (m *matrix) connect(c *mpi.Comm, columns, needs []int) error {
	owes := make([]int, c.Size())
	err := mpi.Alltoall(c, needs, owes)
	if err != nil {
		return err
	}
	sources, recvCounts, _ := neighbours(needs)
	dests, sendCounts, total := neighbours(owes)
	m.wanted = make([]int, total)
	if err := mpi.Alltoallv(c, columns, needs, nil, m.wanted, owes, nil); err != nil {
		return err
	}
	if m.graph, err = c.CreateDistGraphAdjacent(mpi.Edges{Ranks: sources}, mpi.Edges{Ranks: dests}); err != nil {
		return err
	}
	m.outbox, m.ghosts = make([]float64, total), make([]float64, len(columns))
	m.fetch, err = mpi.NeighborAlltoallvInit(m.graph, m.outbox, sendCounts, nil, m.ghosts, recvCounts, nil)
	return err
}

// neighbours leaves out the ranks whose count is 0.
func neighbours(byRank []int) (ranks, counts []int, total int) {
	for rank, n := range byRank {
		if n > 0 {
			ranks, counts, total = append(ranks, rank), append(counts, n), total+n
		}
	}
	return ranks, counts, total
}

// multiply sets y to m·x.
func (m *matrix) multiply(y, x []float64) error {
	for i, column := range m.wanted {
		m.outbox[i] = x[column-m.first]
	}
	fetching := m.fetch.Start()
	clear(y)
	m.own.addProduct(y, x)
	if _, err := fetching.Wait(); err != nil {
		return err
	}
	m.foreign.addProduct(y, m.ghosts)
	return nil
}

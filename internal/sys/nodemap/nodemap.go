// Package nodemap says on which node each rank of a group lies.
//
// Every rank holds the map of its whole job, so it is a formula and no table: ranks
// that fill equal nodes, or are dealt to them in turn, take the same few words in any job.
package nodemap

import (
	"iter"
	"sort"
)

// A Map numbers nodes from 0, in the order of their lowest ranks. It never changes.
// The zero Map has no ranks.
type Map struct {
	runs        []run
	size, count int
	spans       int // stretches of ranks on one node
}

// A run deals the ranks from lo to hi, width at a time, to so many nodes from first on.
type run struct{ lo, hi, width, first, nodes int }

func (r *run) node(rank int) int { return r.first + (rank-r.lo)/r.width%r.nodes }

// Of returns the map in which rank i lies on nodes[i]. Equal values are one node.
func Of[T comparable](nodes []T) Map {
	return Collect(func(yield func(T, int) bool) {
		for i := 0; i < len(nodes) && yield(nodes[i], 1); i++ {
		}
	})
}

// Collect returns the map of a sequence of nodes, each with how many further ranks it takes.
func Collect[T comparable](spans iter.Seq2[T, int]) (m Map) {
	numbers, width := map[T]int{}, 0
	var last T
	flush := func() {
		if _, seen := numbers[last]; !seen {
			numbers[last] = len(numbers)
		}
		m.add(numbers[last], width)
		width = 0
	}
	for node, ranks := range spans {
		if ranks == 0 {
			continue
		}
		if node != last && width != 0 {
			flush()
		}
		last, width = node, width+ranks
	}
	if width != 0 {
		flush()
	}
	return m
}

func (m *Map) add(node, width int) {
	lo := m.size
	m.size, m.count, m.spans = lo+width, max(m.count, node+1), m.spans+1
	if len(m.runs) != 0 {
		r := &m.runs[len(m.runs)-1]
		if r.width == width && lo-r.lo == r.nodes*width && node == r.first+r.nodes { // still in its first turn
			r.nodes++
		}
		if r.width == width && r.node(lo) == node {
			r.hi = m.size
			return
		}
	}
	m.runs = append(m.runs, run{lo, m.size, width, node, 1})
}

// Len returns the number of ranks.
func (m Map) Len() int { return m.size }

// Count returns the number of nodes.
func (m Map) Count() int { return m.count }

// Ordered reports whether each node has a range of ranks.
func (m Map) Ordered() bool { return m.spans == m.count }

// Node returns a rank's.
func (m Map) Node(rank int) int {
	return m.runs[sort.Search(len(m.runs), func(i int) bool { return rank < m.runs[i].hi })].node(rank)
}

// Ranks yields a node's, rising.
func (m Map) Ranks(node int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, r := range m.runs {
			if node < r.first || node >= r.first+r.nodes {
				continue
			}
			for lo := r.lo + (node-r.first)*r.width; lo < r.hi; lo += r.nodes * r.width {
				for rank := lo; rank < lo+r.width; rank++ {
					if !yield(rank) {
						return
					}
				}
			}
		}
	}
}

// First returns the lowest rank of a node, or -1 if there is no such node.
func (m Map) First(node int) int {
	for rank := range m.Ranks(node) {
		return rank
	}
	return -1
}

// Spans is the inverse of Collect.
func (m Map) Spans(yield func(node, ranks int) bool) {
	for _, r := range m.runs {
		for lo := r.lo; lo < r.hi; lo += r.width {
			if !yield(r.node(lo), r.width) {
				return
			}
		}
	}
}

// Table returns each rank's node, or nil for the zero Map.
func (m Map) Table() (nodes []int) {
	for node, ranks := range m.Spans {
		for range ranks {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

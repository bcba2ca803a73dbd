package sm

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/topotest"
)

// Two cores cannot time a hierarchy, so these tests count what crosses its boundaries.

// crossing returns the lines and the bytes that members read from members in another
// part of the machine. Each reader counts by itself, as if no cache were shared.
func crossing(jobs []*job, part func(member int32) int) (lines, bytes int) {
	for reader, j := range jobs {
		for piece := range j.pieces {
			type line struct{ member, step, index int }
			fetched, read, latest := map[line]bool{}, map[spot]bool{}, map[int32]source{}
			for i := range j.moves {
				m := &j.moves[i]
				for _, from := range m.sources {
					if latest[from.member] != from {
						maps.DeleteFunc(read, func(at spot, _ bool) bool { return at.index == from.member })
					}
					if latest[from.member] = from; part(from.member) != part(int32(reader)) {
						fetched[line{int(from.member), int(from.step), -1}] = true
					}
				}
				operands := []spot{m.a}
				if m.do == fold || m.do == foldUser {
					operands = append(operands, m.b)
				}
				n := min(m.n, m.limit-piece*m.stride)
				for _, at := range operands {
					from, foreign := latest[at.index]
					if !foreign || at.in != inView || n <= 0 || m.do == spoil || part(at.index) == part(int32(reader)) {
						continue
					}
					if !read[at] { // a second read comes from its own cache
						bytes, read[at] = bytes+n, true
					}
					if from.size <= maxInline { // it starts in the line of the stamp
						at.offset += slotHeader - lineSize
					}
					for index := at.offset >> 6; index <= (at.offset+n-1)>>6; index++ {
						fetched[line{int(at.index), int(from.step), index}] = true
					}
				}
			}
			lines += len(fetched)
		}
	}
	return lines, bytes
}

// leastBytes is what any algorithm must move between parts with those numbers of members.
func leastBytes(operation string, size int, members map[int]int, n, rootPart int) (bytes int) {
	others := len(members) - 1
	switch operation {
	case "Bcast", "Reduce":
		return others * size
	case "Allreduce":
		return 2 * others * size
	case "Gather", "Scatter":
		return (n - members[rootPart]) * size
	case "Allgather":
		return others * n * size
	}
	for _, here := range members {
		bytes += here * (n - here) * size
	}
	return bytes
}

// A bound is how much more than the least may cross. Operands of floats keep the
// fixed tree, whose subtrees need not end where a part does. Short ones are
// exchanged at the top, to save a step.
var bounds = []struct {
	operation string
	count     int
	exact     bool
	most      float64
}{
	{"Bcast", 1, true, 1}, {"Bcast", 8192, true, 1},
	{"Reduce", 1, true, 1}, {"Reduce", 8192, true, 1.5},
	{"Allreduce", 1, true, 2}, {"Allreduce", 8192, true, 1.2},
	{"Allreduce", 1, false, 8}, {"Allreduce", 8192, false, 2.4},
	{"Gather", 1, true, 1.5}, {"Gather", 64, true, 1},
	{"Scatter", 1, true, 2}, {"Scatter", 64, true, 1},
	{"Allgather", 1, true, 2}, {"Alltoall", 8, true, 1},
}

func holdToBounds(t *testing.T, where []place.Locality, floats bool) {
	groups, n := newGroups(where, 64<<10), len(where)
	for _, b := range bounds {
		if !b.exact && !floats {
			continue
		}
		x, k, root := newTrial(rand.New(rand.NewPCG(1, 1)), n), floatSum, n/3
		if x.flat = true; b.exact {
			k = bitsXor
		}
		x.write(groups, b.operation, k, b.count, root)
		row := fmt.Sprintf("%-9s %6d B, exact %-5t", b.operation, 8*b.count, b.exact)
		for boundary, part := range []func(member int32) int{
			func(m int32) int { return where[m].Package },
			func(m int32) int { return where[m].NUMANode },
			func(m int32) int { return where[m].L3 },
		} {
			members := map[int]int{}
			for m := range int32(n) {
				members[part(m)]++
			}
			if len(members) == 1 {
				continue
			}
			lines, bytes := crossing(x.jobs, part)
			ratio := float64(bytes) / float64(leastBytes(b.operation, 8*b.count, members, n, part(int32(root))))
			row += fmt.Sprintf("; %d %s: %d lines, %.2f of the least bytes", len(members), []string{"packages", "NUMA nodes", "L3s"}[boundary], lines, ratio)
			assert.LessOrEqual(t, ratio, b.most, row)
		}
		t.Log(row)
	}
}

func TestLittleCrossesBoundariesOnRecordedMachines(t *testing.T) {
	for _, recording := range []topotest.Recording{topotest.SubNUMA, topotest.Sparse, topotest.Arm, topotest.Power} {
		t.Run(recording.Name, func(t *testing.T) {
			machine := recording.Load(t)
			var where []place.Locality
			for _, core := range machine.Objects(binding.Core) {
				where = append(where, place.LocalityOf(machine, core.CPUs))
			}
			holdToBounds(t, where, true)
		})
	}
}

// Slurm deals ranks to the packages in turn. Then every subtree of floats spans both.
func TestLittleCrossesBoundariesWhateverTheOrderOfRanks(t *testing.T) {
	where := each(64, func(i int) place.Locality { return place.Locality{L3: i%2*4 + i/16, NUMANode: i % 2, Package: i % 2} })
	holdToBounds(t, where, false)
}

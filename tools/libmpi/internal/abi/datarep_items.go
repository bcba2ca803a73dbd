package abi

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A conversion function counts items: the predefined types that a datatype lists.

// The ways to count along a list of items.
const (
	inItems = iota
	inFile
	inMemory // packed bytes
	measures
)

type amount [measures]int

func (a amount) plus(count int, each amount) amount {
	for m := range a {
		a[m] += count * each[m]
	}
	return a
}

// An itemList is a datatype's items in a representation.
type itemList struct {
	total   amount
	runs    []itemRun // none in a predefined type
	resized bool      // some item has another size in the file
}

type itemRun struct {
	count int
	of    *itemList
}

func multiply(count, bytes int) int {
	if count > 0 && bytes > datatype.MaxSize/count {
		fail(mpierr.Count, "in the file's representation, the data would pass the limit of 2^60 bytes")
	}
	return count * bytes
}

// measure also has r learn the extent of each item.
func (r *representation) measure(t *Datatype) *itemList {
	return r.measureOnce(t, map[*datatype.Type]*itemList{})
}

func (r *representation) measureOnce(t *Datatype, known map[*datatype.Type]*itemList) *itemList {
	if list := known[t.Type]; list != nil {
		return list
	}
	list := new(itemList)
	known[t.Type] = list
	if t.Predefined() {
		size := r.extentOf(t)
		list.total, list.resized = amount{1, size, t.Size()}, size != t.Size()
	}
	for i, member := range t.recipe.members {
		run := itemRun{t.Size() / max(member.Size(), 1), r.measureOnce(member, known)}
		if contents := t.Contents(); contents.Combiner == datatype.CombinerStruct {
			run.count = contents.Ints[1+i]
		}
		multiply(1, list.total[inFile]+multiply(run.count, run.of.total[inFile]))
		list.total, list.runs = list.total.plus(run.count, run.of.total), append(list.runs, run)
		list.resized = list.resized || run.count > 0 && run.of.resized
	}
	return list
}

// prefix returns the whole items within the first n units of an endless repetition of l.
func (l *itemList) prefix(measure, n int) (a amount) {
	for l != nil && l.total[measure] > 0 {
		a = a.plus((n-a[measure])/l.total[measure], l.total)
		runs := l.runs
		l = nil
		for _, run := range runs {
			if a[measure]+run.count*run.of.total[measure] > n {
				l = run.of
				break
			}
			a = a.plus(run.count, run.of.total)
		}
	}
	return a
}

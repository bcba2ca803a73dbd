package main

import (
	"errors"
	"math/bits"

	"github.com/tandem-mpi/tandem/mpi"
)

var errFull = errors.New("the table is full; give it more slots")

// A table counts keys in slots that are spread over the ranks. Any rank reaches
// any slot, and the slot's owner takes no part.
//
// A slot is two words: its key, or 0 while it is free, and that key's count.
type table struct {
	window  *mpi.Window[uint64]
	perRank int
	slots   int
}

// newTable and free are collective. Between them lies one long epoch.
func newTable(c *mpi.Comm, perRank int) (*table, error) {
	window, err := mpi.AllocateWindow[uint64](c, 2*perRank)
	if err != nil {
		return nil, err
	}
	return &table{window, perRank, perRank * c.Size()}, window.LockAllNoCheck()
}

func (t *table) free() error { return errors.Join(t.window.UnlockAll(), t.window.Free()) }

// slot returns where a key's probe of that number looks.
func (t *table) slot(key uint64, probe int) (rank, offset int) {
	first, _ := bits.Mul64(key*0x9e3779b97f4a7c15, uint64(t.slots))
	slot := (int(first) + probe) % t.slots
	return slot / t.perRank, 2 * (slot % t.perRank)
}

// add counts a key, which is not 0, and reports whether it is new to the table.
// Other ranks see the count after a flush.
func (t *table) add(key uint64) (isNew bool, err error) {
	for probe := range t.slots {
		rank, offset := t.slot(key, probe)
		held, err := t.window.CompareAndSwap(key, 0, rank, offset)
		if err != nil {
			return false, err
		}
		if held == 0 || held == key {
			return held == 0, t.window.Accumulate(one, rank, offset+1, mpi.Sum)
		}
	}
	return false, errFull
}

// one never changes, so any number of operations may be reading it.
var one = []uint64{1}

// count returns how often a key has been added.
func (t *table) count(key uint64) (uint64, error) {
	for probe := range t.slots {
		rank, offset := t.slot(key, probe)
		held, err := t.window.FetchAndOp(0, rank, offset, mpi.NoOp)
		if err != nil || held == 0 {
			return 0, err
		}
		if held == key {
			return t.window.FetchAndOp(0, rank, offset+1, mpi.NoOp)
		}
	}
	return 0, nil
}

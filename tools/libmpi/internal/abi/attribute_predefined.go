package abi

import (
	"sync"

	"github.com/tandem-mpi/tandem/internal/core"
)

// A predefined attribute is a pointer, so its integer needs a place in C's memory.
// Being little-endian, a word serves as an int too.
var jobFacts = sync.OnceValue(func() *[MPI_UNIVERSE_SIZE - MPI_TAG_UB + 1]int {
	return scratch([MPI_UNIVERSE_SIZE - MPI_TAG_UB + 1]int{})
})

func mpiCommGetAttr(c *Comm, key int, to Addr) bool {
	var value int
	switch key {
	case MPI_TAG_UB:
		value = core.MaxTag
	case MPI_IO:
		value = MPI_ANY_SOURCE
	case MPI_HOST:
		value = MPI_PROC_NULL
	case MPI_WTIME_IS_GLOBAL:
		value = int(flag(job().OneNode()))
	case MPI_APPNUM:
		if value = job().AppNum(); value < 0 {
			return false
		}
	case MPI_LASTUSEDCODE:
		value = lastErrorCode()
	case MPI_UNIVERSE_SIZE:
		if value = job().UniverseSize(); value == 0 {
			return false
		}
	default:
		return keyvalOf(commKind, key).get(&c.attributes, to)
	}
	fact := &jobFacts()[key-MPI_TAG_UB]
	*fact = value
	*required[Addr](int(to)) = addrOf(fact)
	return true
}

// windowFacts hold the values of MPI_WIN_DISP_UNIT and the keys after it. They
// are themselves an attribute, so that they go when the window does.
type windowFacts [4]int

var (
	windowFactsMu  sync.Mutex
	windowFactsKey = &core.Keyval[Handle]{Delete: func(_ Handle, facts any) error {
		release(facts.(*windowFacts))
		return nil
	}}
)

func (w *Win) facts() *windowFacts {
	windowFactsMu.Lock()
	defer windowFactsMu.Unlock()
	if facts, ok := w.attributes.Get(windowFactsKey); ok {
		return facts.(*windowFacts)
	}
	mem, unit := w.Local()
	facts := scratch(windowFacts{unit, len(mem), int(w.Flavor()), MPI_WIN_UNIFIED})
	_ = w.attributes.Set(w.handle, windowFactsKey, facts) // only replacing a value can fail
	return facts
}

func mpiWinGetAttr(w *Win, key int, to Addr) bool {
	switch {
	case key == MPI_WIN_BASE:
		mem, _ := w.Local()
		*required[Addr](int(to)) = startOf(mem)
	case key >= MPI_WIN_DISP_UNIT && key <= MPI_WIN_MODEL:
		*required[Addr](int(to)) = addrOf(&w.facts()[key-MPI_WIN_DISP_UNIT])
	default:
		return keyvalOf(winKind, key).get(&w.attributes, to)
	}
	return true
}

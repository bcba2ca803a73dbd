package abi

import (
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// The hints on new memory.
const (
	alignmentHint     = "mpi_minimum_memory_alignment"
	noncontiguousHint = "alloc_shared_noncontig"
	nodeHint          = "tandem_numa_node"
	hugePagesHint     = "tandem_hugepages"
	directoryHint     = "tandem_shm_dir"
)

type memoryHints map[string]string

func (h memoryHints) number(key string) (n int, given bool) {
	text, given := h[key]
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if given && err != nil {
		fail(mpierr.InfoValue, "the hint %s is %q; give a plain number", key, text)
	}
	return n, given
}

func (h memoryHints) request() (r heap.Request) {
	if len(h) != 0 {
		r.Align, _ = h.number(alignmentHint)
		r.Node, r.OnNode = h.number(nodeHint)
	}
	return r
}

// shape applies the hints to a window that allocates its memory.
func (h memoryHints) shape(s *rma.Spec) {
	r := h.request()
	s.Align, s.Node, s.OnNode = r.Align, r.Node, r.OnNode
	s.Scattered = strings.EqualFold(strings.TrimSpace(h[noncontiguousHint]), "true")
	if dir, ok := h[directoryHint]; ok {
		s.Segment.Dir = dir
	}
	if text, ok := h[hugePagesHint]; ok {
		var err error
		if s.Segment.HugePages, err = hugepage.ParseMode(text); err != nil {
			fail(mpierr.InfoValue, "the hint %s: %w", hugePagesHint, err)
		}
	}
}

func mpiAllocMem(size int, info *Info) (Addr, error) {
	mem, err := core.AllocMem(size, memoryHints(info.hints()).request())
	return startOf(mem), err
}

// Like free, it takes a null pointer.
func mpiFreeMem(base Addr) error {
	if base == 0 {
		return nil
	}
	return core.FreeMem(base.bytes(0))
}

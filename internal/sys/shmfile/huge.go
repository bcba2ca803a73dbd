package shmfile

import (
	"fmt"
	"slices"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/sys/memlimit"
)

// smallestHugePage keeps small files from even looking at the pools, and from
// arm64's 64 KiB ones, which gain little.
const smallestHugePage = 2 << 20

// OnHugeTLB calls create with each hugetlb page size that mode allows for a
// file of size bytes, best first, until one succeeds. If none does, the zero T
// comes with an error in Required mode alone.
func OnHugeTLB[T any](size int, mode hugepage.Mode, create func(pageSize int) (T, error)) (made T, err error) {
	if mode == hugepage.Off || mode == hugepage.Auto && size < smallestHugePage {
		return made, nil
	}
	pools, err := hugepage.Pools()
	for _, pageSize := range pageSizes(size, mode, pools) {
		var candidate T
		if candidate, err = create(pageSize); err == nil {
			return candidate, nil
		}
	}
	if mode == hugepage.Auto {
		return made, nil
	}
	if err == nil {
		shortage := &memlimit.Shortage{Place: "the hugetlb pool", Needed: int64(RoundUp(size, smallestHugePage))}
		for _, pool := range pools {
			shortage.Free = max(shortage.Free, int64(pool.Free)*int64(pool.PageSize))
		}
		err = shortage
	}
	return made, fmt.Errorf("%w: %w; raise vm.nr_hugepages or the limit, or use the mode auto", hugepage.ErrUnavailable, err)
}

// pageSizes orders the pools that can hold size bytes: first those that waste
// at most half as much again, largest page first, then in Required mode the
// others, smallest page first. pools is sorted by page size.
func pageSizes(size int, mode hugepage.Mode, pools []hugepage.Pool) []int {
	var sizes []int
	for _, pool := range pools {
		rounded := RoundUp(size, pool.PageSize)
		switch {
		case rounded/pool.PageSize > pool.Free:
		case rounded-size <= size/2 && pool.PageSize >= smallestHugePage:
			sizes = slices.Insert(sizes, 0, pool.PageSize)
		case mode == hugepage.Required:
			sizes = append(sizes, pool.PageSize)
		}
	}
	return sizes
}

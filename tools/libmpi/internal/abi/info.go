package abi

import (
	"maps"
	"slices"
	"sync"
)

// An Info is a set of hints. A nil one has none.
type Info struct {
	object
	mu     sync.Mutex
	keys   []string // in the order in which they were first set
	values map[string]string
}

func infoOrNil(h Handle) *Info {
	if h == MPI_INFO_NULL {
		return nil
	}
	return infos.get(h)
}

// newInfo returns an Info with a handle, which owns hints from now on.
func newInfo(hints map[string]string) *Info {
	return infos.add(&Info{keys: slices.Sorted(maps.Keys(hints)), values: hints})
}

// hints returns a copy, which may be nil.
func (info *Info) hints() map[string]string {
	if info == nil {
		return nil
	}
	info.mu.Lock()
	defer info.mu.Unlock()
	return maps.Clone(info.values)
}

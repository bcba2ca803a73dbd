package abi

import (
	"maps"
	"slices"
	"sync"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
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

func (info *Info) set(key, value string) {
	info.mu.Lock()
	defer info.mu.Unlock()
	if _, exists := info.values[key]; !exists {
		info.keys = append(info.keys, key)
	}
	if info.values == nil {
		info.values = map[string]string{}
	}
	info.values[key] = value
}

func checkKey(key string) {
	if key == "" || len(key) >= MPI_MAX_INFO_KEY {
		fail(mpierr.InfoKey, "the key has %d bytes; give it from 1 to %d", len(key), MPI_MAX_INFO_KEY-1)
	}
}

func infoValue(h Handle, key string) (value string, found bool) {
	info := infos.get(h)
	checkKey(key)
	info.mu.Lock()
	defer info.mu.Unlock()
	value, found = info.values[key]
	return value, found
}

func mpiInfoCreate() *Info  { return newInfo(nil) }
func mpiInfoFree(h *Handle) { infos.free(h) }

func mpiInfoDup(h Handle) *Info {
	info := infos.get(h)
	info.mu.Lock()
	twin := &Info{keys: slices.Clone(info.keys), values: maps.Clone(info.values)}
	info.mu.Unlock()
	return infos.add(twin)
}

func mpiInfoSet(h Handle, key, value string) {
	info := infos.get(h)
	checkKey(key)
	if len(value) > MPI_MAX_INFO_VAL {
		fail(mpierr.InfoValue, "the value has %d bytes, and the limit is %d", len(value), MPI_MAX_INFO_VAL)
	}
	info.set(key, value)
}

func mpiInfoDelete(h Handle, key string) error {
	info := infos.get(h)
	checkKey(key)
	info.mu.Lock()
	defer info.mu.Unlock()
	i := slices.Index(info.keys, key)
	if i < 0 {
		return mpierr.InfoNoKey.Errorf("%q is not set", key)
	}
	info.keys = slices.Delete(info.keys, i, i+1)
	delete(info.values, key)
	return nil
}

func mpiInfoGet(h Handle, key string, longest int, to Addr) bool {
	value, found := infoValue(h, key)
	if longest < 0 {
		fail(mpierr.Arg, "a value cannot have the length %d", longest)
	}
	if found {
		to.setText(value, longest+1)
	}
	return found
}

func mpiInfoGetString(h Handle, key string, room Ints, to Addr) bool {
	value, found := infoValue(h, key)
	if found {
		if room.get() > 0 {
			to.setText(value, room.get())
		}
		room.set(len(value) + 1)
	}
	return found
}

func mpiInfoGetValuelen(h Handle, key string, length Ints) bool {
	value, found := infoValue(h, key)
	if found {
		length.set(len(value))
	}
	return found
}

func mpiInfoGetNkeys(h Handle) int {
	info := infos.get(h)
	info.mu.Lock()
	defer info.mu.Unlock()
	return len(info.keys)
}

func (info *Info) nthKey(n int) (string, error) {
	info.mu.Lock()
	defer info.mu.Unlock()
	if n < 0 || n >= len(info.keys) {
		return "", mpierr.Arg.Errorf("there is no key %d among %d; they count from 0", n, len(info.keys))
	}
	return info.keys[n], nil
}

func mpiInfoGetNthkey(h Handle, n int, to Addr) {
	to.setText(must(infos.get(h).nthKey(n)), MPI_MAX_INFO_KEY)
}

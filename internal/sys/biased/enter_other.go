//go:build !amd64 || race

package biased

// Here there is never a owner: its stores would have to be atomic ones.
const plainStores = false

func lock(m *Mutex) { lockSlowly(m) }

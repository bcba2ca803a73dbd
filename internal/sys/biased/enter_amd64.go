//go:build !race

package biased

// plainStores says that a owner's stores cost less than atomic ones.
const plainStores = true

// lock enters as the owner if it can, and otherwise goes on in lockSlowly.
//
//go:noescape
func lock(m *Mutex)

var _ = lockSlowly // for linters, which do not read assembly

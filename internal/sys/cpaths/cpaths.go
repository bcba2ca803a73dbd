// Package cpaths holds the switch of the C library's fast paths, which work on the
// engines' memory without entering Go: see tools/libmpi/quick.h.
package cpaths

import "sync/atomic"

// Suspensions is the word that each path reads first. Unless it is 0, every call enters Go.
var Suspensions atomic.Int32

// Suspend turns the paths off until a Resume. A call that is under way may still
// end in C, unless it needs a lock that the caller of Suspend holds.
func Suspend() { Suspensions.Add(1) }

// Resume ends one Suspend.
func Resume() { Suspensions.Add(-1) }

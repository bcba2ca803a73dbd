package rma

import "sync/atomic"

// The C library does the shortest operations and synchronizations by itself, on a
// mirror of Window: tools/libmpi/quick_access.h and quick_epochs.h change with them.

// LazyLocks returns the number of far locks that are yet to be taken, which any other lock must wait for.
func LazyLocks() *atomic.Int32 { return &lazyLocks.length }

// Package fifo provides two lock-free queues over memory that the caller
// supplies, typically a segment that several processes map.
//
// A ring carries variable-length records from one writer to one reader. A
// queue carries records in fixed-size slots from many writers to one reader.
// Both work in place: a writer claims room, fills it and commits, and the
// reader peeks at a record and releases it. Nothing blocks or allocates.
//
// Zeroed memory is an empty queue, and the memory holds no pointers, so each
// process may map it at any address. Every handle belongs to one goroutine at
// a time.
//
// The first end to open the memory records its sizes there, and an end with
// other sizes is refused.
//
// # Writers that die
//
// No committed record is lost. A ring's next writer goes on after the last one.
// In a queue, a slot that was claimed and never committed would hide all later
// ones, so each writer notes its process and its ticket in the memory. The reader
// skips a slot that no living writer holds, and reports ErrAbandoned.
//
// # Ordering
//
// A record starts with a header word that shares its cache line with the first
// payload bytes, so the reader learns of a small record and fetches it in one
// transfer. Two pairs of atomics order everything else, on arm64 as on amd64:
//
//   - The writer's store of the header pairs with the reader's load of it, and
//     hands the payload to the reader.
//   - The reader's store of its position pairs with the writers' loads of it,
//     and hands the room back.
//
// Commit is a sequentially consistent store. A writer may therefore commit and
// then load a flag that the reader sets before its last Peek, and one of the
// two will see the other.
//
// A reader checks every length that it takes from the memory. A faulty writer
// can cause ErrCorrupt, but no access outside the memory.
package fifo

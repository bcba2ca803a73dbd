// Package coll runs collective operations.
//
// A [Call] describes one operation, and a [Team] runs it: blocking, nonblocking
// or persistent.
//
// # Schedules
//
// A point-to-point algorithm only writes a schedule: a list of sends, receives,
// waits, copies and reductions. A blocking call walks the list itself, the
// engine's callbacks walk that of a nonblocking one, and a persistent one keeps
// its list. All messages of an operation share a tag that no other has, and two
// ranks post those between them in the same order.
//
// # Cells and areas
//
// The members on one node form a cell, or several if they are very many. Where
// there are several cells, operations gather within each and run between their
// leaders. A cell that has made enough blocking calls takes an area of shared
// memory, and from then on needs no messages for the common ones.
//
// # Agreement
//
// An algorithm is chosen only from what all members share: their placement, the
// settings, and a number of bytes. Every reduction groups its operands by one
// [tree], in rank order, so its bits do not depend on the algorithm.
//
// A member whose arguments are bad, or that receives a message of the wrong size,
// still walks its schedule, but touches no memory and sends empty messages. So
// those that depend on it fail too, and do not wait for ever.
package coll

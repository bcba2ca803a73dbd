// Package datatype describes where a message's bytes lie in memory, and moves
// them between that layout and their packed form.
//
// A Type is immutable, safe for any goroutine and garbage-collected. Its
// constructor compiles it into a plan whose size follows the description, not
// the number of elements. A Buffer applies a Type to memory.
//
// The packed form is the type map's elements in order, without gaps or padding.
// Packing keeps no state: any call may start at any packed byte, even within an
// element. Only the layout's own bytes are ever read or written, so the gaps may
// belong to another goroutine or be unmapped.
//
// A plan is a tree, and finding a packed byte takes one division and one binary
// search at each level. So fragments can be of any size, arrive in any order and
// be copied by several cores.
//
// The tests hold all this against a plain list of each type's elements, on random
// nested types. "go test -samples 100000" makes a longer run.
package datatype

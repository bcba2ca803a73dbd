// Package goroutine tells goroutines apart, by the address of the runtime's record
// of each, which never moves.
package goroutine

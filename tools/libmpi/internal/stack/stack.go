// Package stack makes room on a goroutine's stack for a C signal handler.
//
// A handler that did not ask for the signal stack runs on whatever stack it
// interrupts, and in Go that is a goroutine's, which starts with a few KiB.
package stack

// Reserve grows the calling goroutine's stack to 4 MiB. It touches none of the new
// pages, which no Go function with so large a frame could promise. The room lasts
// only under GODEBUG=gcshrinkstackoff=1.
func Reserve()

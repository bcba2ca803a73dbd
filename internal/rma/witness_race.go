//go:build race

package rma

// witness shows the race detector an order that comes from atomics in the segment,
// which it cannot see.
func (w *Window) witness() { w.ticks.Add(0) }

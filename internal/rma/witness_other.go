//go:build !race

package rma

func (w *Window) witness() {}

// Package race tells Go's race detector of accesses and orders that it cannot see.
// Callers test [Enabled] first, so that an ordinary build holds none of their code.
package race

// An Order is a point of synchronization that exists only for the detector.
type Order struct{ _ uint64 }

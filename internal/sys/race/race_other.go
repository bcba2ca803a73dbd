//go:build !race

package race

// Enabled reports whether the program is built with the detector.
const Enabled = false

// Read does nothing without the detector.
func Read([]byte) {}

// Write does nothing without the detector.
func Write([]byte) {}

// Release does nothing without the detector.
func (*Order) Release() {}

// Acquire does nothing without the detector.
func (*Order) Acquire() {}

// Aside runs f.
func Aside(f func()) { f() }

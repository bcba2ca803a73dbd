//go:build race

package race

import (
	"runtime"
	"unsafe"
)

// Enabled reports whether the program is built with the detector.
const Enabled = true

// Read counts as reading mem.
func Read(mem []byte) { runtime.RaceReadRange(unsafe.Pointer(unsafe.SliceData(mem)), len(mem)) }

// Write counts as writing mem, and changes nothing.
func Write(mem []byte) { runtime.RaceWriteRange(unsafe.Pointer(unsafe.SliceData(mem)), len(mem)) }

// Release puts what this goroutine has done before all that follows an Acquire.
func (o *Order) Release() { runtime.RaceReleaseMerge(unsafe.Pointer(o)) }

// Acquire pairs with every earlier Release.
func (o *Order) Acquire() { runtime.RaceAcquire(unsafe.Pointer(o)) }

// Aside runs f on a goroutine of its own and waits for it. The detector does not
// see the wait, so to it f is concurrent with all that the caller does next.
func Aside(f func()) {
	done := make(chan struct{})
	go func() {
		f()
		runtime.RaceDisable()
		close(done)
		runtime.RaceEnable()
	}()
	runtime.RaceDisable()
	<-done
	runtime.RaceEnable()
}

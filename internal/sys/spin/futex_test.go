package spin

import (
	"runtime"
	"sync/atomic"
	"testing"
)

// Park leans on two functions of the runtime. If it kept its P, or hid from the
// collector, each round here would hang.
func TestParkLetsTheRuntimeGoOn(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var word atomic.Uint32
	for range 100 {
		woken := make(chan struct{})
		go func() {
			defer close(woken)
			for word.Swap(0) == 0 {
				Park(&word, 0)
			}
		}()
		runtime.Gosched()
		runtime.GC()
		word.Store(1)
		Wake(&word)
		<-woken
	}
}

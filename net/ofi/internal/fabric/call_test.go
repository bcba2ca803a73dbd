package fabric

import (
	"runtime"
	"testing"

	"github.com/ebitengine/purego"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func libc(t testing.TB, name string) function {
	address, err := purego.Dlsym(purego.RTLD_DEFAULT, name)
	require.NoError(t, err)
	return function(address)
}

// The collector meanwhile stops and scans the goroutine.
func TestRawCallsAreLikeOthers(t *testing.T) {
	c, snprintf := new(caller), libc(t, "snprintf")
	defer c.pinner.Unpin()
	collected := make(chan struct{})
	go func() {
		defer close(collected)
		for range 20 {
			runtime.GC()
		}
	}()
	var text [64]byte
	args := []uintptr{lend(c, &text), uintptr(len(text)), lend(c, &[]byte("%lx %lx %lx\x00")[0]), 1 << 60, 2, 3 << 32}
	for over := false; !over; {
		for _, call := range []func(function, ...uintptr) int{c.call, c.callRaw} {
			clear(text[:])
			require.Equal(t, 28, call(snprintf, args...))
			require.Equal(t, "1000000000000000 2 300000000", unix.ByteSliceToString(text[:]))
		}
		select {
		case <-collected:
			over = true
		default:
		}
	}
	require.Equal(t, -1, c.callRaw(libc(t, "close"), 1<<30))
}

func BenchmarkCall(b *testing.B) {
	c, abs := new(caller), libc(b, "abs")
	for name, call := range map[string]func(function, ...uintptr) int{"plain": c.call, "raw": c.callRaw} {
		b.Run(name, func(b *testing.B) {
			for args := []uintptr{1}; b.Loop(); {
				call(abs, args...)
			}
		})
	}
}

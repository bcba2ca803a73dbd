package reduce

import "unsafe"

// loopFunc sets dst = a op b over n bytes of whole elements that follow each other.
type loopFunc func(dst, a, b unsafe.Pointer, n int)

// loop is one operator on one kind of element.
type loop struct {
	twin   loopFunc // plain Go; takes any length
	vector loopFunc // nil, or takes multiples of width
	width  int
	name   string // of the vector form, if there is one
}

// stint bounds one call of assembly, which cannot be preempted, to some
// microseconds. It is a multiple of every width.
const stint = 64 << 10

// with returns the loop with the vector form of a tier.
func (l loop) with(t tier) loop {
	l.vector, l.width = t.find(l.name), t.width
	return l
}

// apply runs the loop over all of dst. It panics if an operand is shorter.
func (l *loop) apply(dst, a, b []byte) {
	n := len(dst)
	if n == 0 {
		return
	}
	_, _ = a[n-1], b[n-1]
	d, x, y := unsafe.Pointer(&dst[0]), unsafe.Pointer(&a[0]), unsafe.Pointer(&b[0])
	if n < l.width || l.vector == nil {
		l.twin(d, x, y, n)
		return
	}
	for done := 0; done < n; {
		part := min(n-done, stint) &^ (l.width - 1)
		f := l.vector
		if part == 0 {
			f, part = l.twin, n-done
		}
		call(f, d, x, y, done, part)
		done += part
	}
}

// call is a function of its own because the collector can stop a goroutine in its prologue.
//
//go:noinline
func call(f loopFunc, dst, a, b unsafe.Pointer, offset, n int) {
	f(unsafe.Add(dst, offset), unsafe.Add(a, offset), unsafe.Add(b, offset), n)
}

// word runs the loop on the low n bytes of two words.
func (l *loop) word(a, b uint64, n int) uint64 {
	p := onStack(&a)
	l.twin(p, p, onStack(&b), n)
	return a
}

// onStack keeps a local variable from escaping through a call of a twin, which
// retains nothing. No call, and so no move of the stack, separates the address
// from the pointer that is made of it.
//
//go:nosplit
//go:nocheckptr
//go:norace
func onStack(p *uint64) unsafe.Pointer {
	address := uintptr(unsafe.Pointer(p))
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}

// address returns where mem[index] lies, even for an index outside mem.
func address(mem []byte, index int) uintptr {
	return uintptr(unsafe.Pointer(unsafe.SliceData(mem))) + uintptr(index)
}

// slices3 views n bytes of each operand as elements. They may be unaligned,
// which both supported architectures allow.
func slices3[T any](dst, a, b unsafe.Pointer, n int) (d, x, y []T) {
	count := uintptr(n) / unsafe.Sizeof(*new(T))
	return unsafe.Slice((*T)(dst), count), unsafe.Slice((*T)(a), count), unsafe.Slice((*T)(b), count)
}

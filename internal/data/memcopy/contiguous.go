package memcopy

const (
	// small is the size below which no kernel beats the runtime's copy.
	small = 1024
	// usualRelayed is MaxRelayed on most CPUs.
	usualRelayed = 6 << 10
)

// Copy is the built-in copy, for ranges that may be long or in another core's cache.
func Copy(dst, src []byte) int {
	if len(src) < small {
		return copy(dst, src)
	}
	return move(dst, src)
}

// ToPeer copies src to the start of dst, which another core is about to read.
// The two must not overlap, and dst must be long enough.
func ToPeer(dst, src []byte) { PartToPeer(dst, src, 0) }

// PartToPeer is ToPeer for a part of a transfer of total bytes, which says
// whether src is likely to be in a cache.
func PartToPeer(dst, src []byte, total int) {
	if len(src) < small {
		copy(dst[:len(src)], src)
	} else {
		toPeer(dst, src, total)
	}
}

// FromPeer is the same for a src that another core has written. The total says
// whether dst could stay in a cache.
func FromPeer(dst, src []byte, total int) {
	if len(src) < small {
		copy(dst[:len(src)], src)
	} else {
		fromPeer(dst, src, total)
	}
}

// Drain is FromPeer for a src that the other core will fill again. It leaves src
// undefined.
//
// A core of AMD Zen 1 to 4 hands a line over whole if it wrote to it last, and otherwise
// shares it. The writer must then take the lines back one by one, which is 5 to
// 15 times as slow. So there the reader writes to each line that it has read.
func Drain(dst, src []byte, total int) {
	if len(src) < small {
		copy(dst[:len(src)], src)
	} else {
		drain(dst, src, total)
	}
}

// Spoil does to b what Drain does to its src, for bytes that FromPeer has read.
func Spoil(b []byte) { spoil(b) }

// MaxStreamed is the most bytes that two cores move faster through shared memory
// than by each having the kernel copy half.
func MaxStreamed() int { return maxStreamed() }

// MaxRelayed is the most bytes that one core copies into shared memory, and another
// then copies out, in less time than the kernel takes to copy them once.
func MaxRelayed() int { return maxRelayed() }

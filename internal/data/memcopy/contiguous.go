package memcopy

// small is the size below which no kernel beats the runtime's copy.
const small = 1024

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

// ReplacesLines reports whether ToPeer is far faster than other stores at writing lines
// that another core holds, as it is from AMD's Zen 5 on.
func ReplacesLines() bool { return stringsWin }

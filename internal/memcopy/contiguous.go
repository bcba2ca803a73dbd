package memcopy

// small is the size below which no kernel beats the runtime's copy.
const small = 512

// ToPeer copies src to the start of dst, which another core is about to read.
// The two must not overlap, and dst must be long enough.
func ToPeer(dst, src []byte) {
	if len(src) < small {
		copy(dst[:len(src)], src)
		return
	}
	toPeer(dst[:len(src)], src)
}

// FromPeer is the same for a src that another core has written. It is a part of
// a transfer of total bytes, which says whether dst can stay in the cache.
func FromPeer(dst, src []byte, total int) {
	if len(src) < small {
		copy(dst[:len(src)], src)
		return
	}
	fromPeer(dst[:len(src)], src, total)
}

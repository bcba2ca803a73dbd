package memcopy

import (
	"math"
	"unsafe"

	"github.com/klauspost/cpuid/v2"

	"github.com/tandem-mpi/tandem/internal/sys/race"
)

const (
	line = 64
	// block is what the vector loops copy in one turn, at most.
	block = 4 * line
	// minHalved is the fewest bytes that are read faster as two streams.
	minHalved = 16 << 10
	// maxCall bounds one call of assembly, which the collector cannot interrupt.
	maxCall = 256 << 10
)

var (
	// stringsWin: from Zen 5 on, REP MOVSB writes another core's lines two to three times as fast
	// as a loop, at any alignment. Earlier Zens gain nothing, and on Intel copy uses it already.
	stringsWin = cpuid.CPU.VendorID == cpuid.AMD && cpuid.CPU.Family >= 0x1a && cpuid.CPU.Has(cpuid.ERMS)

	// spoils: a reader should write to the lines that it has read; see Drain. A writer
	// that uses REP MOVSB replaces whole lines without taking them back.
	spoils = cpuid.CPU.VendorID == cpuid.AMD && cpuid.CPU.Family >= 0x17 && cpuid.CPU.Has(cpuid.AVX2) && !stringsWin

	// uncached is the size from which a transfer's source and destination, with
	// the peer's own, no longer fit the last cache.
	uncached = uncachedSize()
)

func uncachedSize() int {
	if !cpuid.CPU.Has(cpuid.AVX2) {
		return math.MaxInt
	}
	// A larger cache is shared by more cores, which leaves no more for these two.
	return min(max(cpuid.CPU.Cache.L3, 8<<20), 32<<20) * 3 / 8
}

// From Ice Lake on, the first with FSRM, Intel's cores gain by the kernel's single
// copy once a freshly written message, its reply and the buffers between them
// outgrow L2. AMD's lose as much to pinning the pages as they save.
func maxStreamed() int {
	if c := &cpuid.CPU; c.VendorID == cpuid.Intel && c.Has(cpuid.FSRM) && c.Cache.L2 > 0 {
		return c.Cache.L2 / 4
	}
	return math.MaxInt
}

// The kernels copy n bytes: the first any number, and the others a positive
// multiple of block. The streaming ones need a dst that starts a line.

//go:noescape
func moveString(dst, src *byte, n int)

//go:noescape
func movePrefetching(dst, src *byte, n int)

//go:noescape
func moveStreaming(dst, src *byte, n int)

//go:noescape
func moveHalves(dst, src *byte, n int)

//go:noescape
func drainCached(dst, src *byte, n int)

//go:noescape
func drainStreaming(dst, src *byte, n int)

func address(b []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(b))) }

func toPeer(dst, src []byte, total int) {
	if total >= uncached && !stringsWin {
		inBlocks(movePrefetching, dst, src)
	} else {
		cached(dst, src)
	}
}

func fromPeer(dst, src []byte, total int) {
	switch {
	case total >= uncached:
		inBlocks(moveStreaming, dst, src)
	case spoils && len(src) >= minHalved:
		inBlocks(moveHalves, dst, src)
	default:
		cached(dst, src)
	}
}

// mayBypass is for the CPUs on which a distant cache is known to be slower than memory.
func mayBypass() bool { return spoils }

func bypass(dst, src []byte) { inBlocks(moveStreaming, dst, src) }

func drain(dst, src []byte, total int) {
	switch {
	case !spoils:
		fromPeer(dst, src, total)
	case total >= uncached:
		inBlocks(drainStreaming, dst, src)
	default:
		inBlocks(drainCached, dst, src)
	}
}

func spoil(b []byte) {
	if spoils {
		for i := 0; i < len(b); i += line {
			b[i] = 0
		}
	}
}

// cached takes a src that is not empty. The race detector sees only what copy moves.
func cached(dst, src []byte) {
	if dst = dst[:len(src)]; !stringsWin || race.Enabled {
		copy(dst, src)
		return
	}
	for ; len(src) > maxCall; dst, src = dst[maxCall:], src[maxCall:] {
		moveString(&dst[0], &src[0], maxCall)
	}
	moveString(&dst[0], &src[0], len(src))
}

// move leaves the longest ranges to copy, whose stores bypass the cache.
func move(dst, src []byte) int {
	n, apart := min(len(dst), len(src)), address(dst)-address(src)
	if overlap := min(apart, -apart) < uintptr(n); overlap || n < small || n >= uncached/2 {
		return copy(dst, src)
	}
	cached(dst, src[:n])
	return n
}

// inBlocks gives kernel the whole blocks from dst's first line border on.
func inBlocks(kernel func(dst, src *byte, n int), dst, src []byte) {
	dst = dst[:len(src)]
	done := copy(dst[:min(int(-address(dst)%line), len(dst))], src)
	for len(src)-done >= block {
		n := min((len(src)-done)&^(block-1), maxCall)
		kernel(&dst[done], &src[done], n)
		done += n
	}
	copy(dst[done:], src[done:])
}

package hugepage

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/sysfile"
)

// TransparentSize returns the size of a transparent huge page, or 0 if the
// kernel has none.
func TransparentSize() int { return transparentSize() }

var transparentSize = sync.OnceValue(func() int {
	text, _ := sysfile.Read("/sys/kernel/mm/transparent_hugepage/hpage_pmd_size")
	size, _ := strconv.Atoi(strings.TrimSpace(text))
	return size
})

// Collapse moves mem onto transparent huge pages at once, keeping its contents,
// even where the machine's setting for them is "never". It covers the whole,
// aligned huge pages inside mem, each of which must have been touched. In a
// mapped file, address and file offset must be aligned alike. It needs Linux 6.1.
//
// The error matches [ErrUnavailable]. Some pages may have moved all the same.
func Collapse(mem []byte) error {
	size := TransparentSize()
	if size == 0 {
		return fmt.Errorf("%w: the kernel has no transparent huge pages", ErrUnavailable)
	}
	skip := int(-address(mem) & uintptr(size-1))
	if len(mem) < skip+size {
		return nil
	}
	mem = mem[skip:]
	mem = mem[:len(mem)&^(size-1)]
	err := unix.Madvise(mem, unix.MADV_COLLAPSE)
	if errors.Is(err, unix.EAGAIN) { // a page was busy for a moment
		err = unix.Madvise(mem, unix.MADV_COLLAPSE)
	}
	if err != nil {
		return fmt.Errorf("%w: MADV_COLLAPSE: %w", ErrUnavailable, err)
	}
	return nil
}

// Usage is how many bytes are mapped with each kind of huge page.
type Usage struct {
	HugeTLB, Transparent int
}

// UsageOf asks the kernel about the mappings that mem overlaps, each as a
// whole. Only pages that this process has touched count. It reads
// /proc/self/smaps, which takes milliseconds in a large process.
func UsageOf(mem []byte) (Usage, error) {
	smaps, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		return Usage{}, fmt.Errorf("hugepage: %w", err)
	}
	return parseUsage(string(smaps), address(mem), address(mem)+uintptr(len(mem))), nil
}

func parseUsage(smaps string, start, end uintptr) Usage {
	var usage Usage
	inside := false
	for line := range strings.Lines(smaps) {
		key, value, _ := strings.Cut(line, " ")
		var sum *int
		switch key {
		case "Shared_Hugetlb:", "Private_Hugetlb:":
			sum = &usage.HugeTLB
		case "AnonHugePages:", "ShmemPmdMapped:", "FilePmdMapped:":
			sum = &usage.Transparent
		}
		if !strings.HasSuffix(key, ":") {
			var low, high uintptr
			_, err := fmt.Sscanf(key, "%x-%x", &low, &high)
			inside = err == nil && max(low, start) < min(high, end)
		} else if inside && sum != nil {
			var kib int
			if _, err := fmt.Sscan(value, &kib); err == nil {
				*sum += kib << 10
			}
		}
	}
	return usage
}

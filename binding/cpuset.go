package binding

import (
	"fmt"
	"iter"
	"math/bits"
	"strconv"
	"strings"
)

// maxCPUs bounds CPU numbers, and with them a set's size at 8 KiB. Linux can
// be built for 8,192 CPUs at most.
const maxCPUs = 1 << 16

// A CPUSet is an immutable set of CPU numbers from 0 to 65,535. The zero value
// is the empty set. Sets compare with == and can be map keys.
type CPUSet struct {
	// Bit n%8 of byte n/8 stands for CPU n. The last byte is never zero, so
	// that equal sets are equal strings.
	bitmap string
}

// bitmap is a CPUSet under construction.
type bitmap []byte

// add includes first to last, which the caller has checked against maxCPUs.
func (b *bitmap) add(first, last int) {
	if missing := last/8 + 1 - len(*b); missing > 0 {
		*b = append(*b, make([]byte, missing)...)
	}
	for n := first; n <= last; {
		if n%8 == 0 && n+7 <= last {
			(*b)[n/8] = 0xff
			n += 8
		} else {
			(*b)[n/8] |= 1 << (n % 8)
			n++
		}
	}
}

func (b bitmap) set() CPUSet {
	for len(b) > 0 && b[len(b)-1] == 0 {
		b = b[:len(b)-1]
	}
	return CPUSet{string(b)}
}

// NewCPUSet returns the set of the given CPUs. A number outside 0 to 65,535
// names no CPU and is left out.
func NewCPUSet(cpus ...int) CPUSet {
	var b bitmap
	for _, n := range cpus {
		if n >= 0 && n < maxCPUs {
			b.add(n, n)
		}
	}
	return b.set()
}

// ParseCPUSet reads a list in the kernel's format, such as "0-3,8,10-11".
// Items may come in any order, overlap and have spaces around them. A list of
// more than 65,536 items is refused.
func ParseCPUSet(list string) (CPUSet, error) {
	if strings.TrimSpace(list) == "" {
		return CPUSet{}, nil
	}
	if strings.Count(list, ",") >= maxCPUs {
		return CPUSet{}, fmt.Errorf("a list may have %d items at most", maxCPUs)
	}
	var b bitmap
	for item := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 16)
		last, errLast := strconv.ParseUint(strings.TrimSpace(to), 10, 16)
		if errFirst != nil || errLast != nil || first > last {
			return CPUSet{}, fmt.Errorf("bad list item %.40q: want a number from 0 to %d or a rising range, as in 0-3,8", item, maxCPUs-1)
		}
		b.add(int(first), int(last))
	}
	return b.set(), nil
}

// String returns the set in the format that [ParseCPUSet] reads.
func (s CPUSet) String() string {
	var items []string
	first := -1
	for n := range s.All() {
		if first < 0 {
			first = n
		}
		if s.Contains(n + 1) {
			continue
		}
		item := strconv.Itoa(first)
		if n > first {
			item += "-" + strconv.Itoa(n)
		}
		items, first = append(items, item), -1
	}
	return strings.Join(items, ",")
}

// MarshalText returns the same text as String.
func (s CPUSet) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what [ParseCPUSet] reads.
func (s *CPUSet) UnmarshalText(text []byte) error {
	parsed, err := ParseCPUSet(string(text))
	if err == nil {
		*s = parsed
	}
	return err
}

// IsEmpty reports whether the set has no CPU.
func (s CPUSet) IsEmpty() bool { return s.bitmap == "" }

// Len returns the number of CPUs in the set.
func (s CPUSet) Len() int {
	count := 0
	for i := range len(s.bitmap) {
		count += bits.OnesCount8(s.bitmap[i])
	}
	return count
}

// Contains reports whether cpu is in the set.
func (s CPUSet) Contains(cpu int) bool {
	return cpu >= 0 && cpu/8 < len(s.bitmap) && s.bitmap[cpu/8]&(1<<(cpu%8)) != 0
}

// First returns the lowest CPU, or -1 for the empty set.
func (s CPUSet) First() int {
	for n := range s.All() {
		return n
	}
	return -1
}

// All yields the CPUs in rising order.
func (s CPUSet) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range len(s.bitmap) {
			for b := s.bitmap[i]; b != 0; b &= b - 1 {
				if !yield(i*8 + bits.TrailingZeros8(b)) {
					return
				}
			}
		}
	}
}

// Union returns the CPUs that are in s or in other.
func (s CPUSet) Union(other CPUSet) CPUSet {
	if len(s.bitmap) < len(other.bitmap) {
		s, other = other, s
	}
	b := bitmap(s.bitmap)
	for i := range len(other.bitmap) {
		b[i] |= other.bitmap[i]
	}
	return b.set()
}

// Intersect returns the CPUs that are in both s and other.
func (s CPUSet) Intersect(other CPUSet) CPUSet {
	b := bitmap(s.bitmap[:min(len(s.bitmap), len(other.bitmap))])
	for i := range b {
		b[i] &= other.bitmap[i]
	}
	return b.set()
}

// Without returns the CPUs of s that are not in other.
func (s CPUSet) Without(other CPUSet) CPUSet {
	b := bitmap(s.bitmap)
	for i := range min(len(b), len(other.bitmap)) {
		b[i] &^= other.bitmap[i]
	}
	return b.set()
}

// SubsetOf reports whether every CPU of s is in other.
func (s CPUSet) SubsetOf(other CPUSet) bool {
	if len(s.bitmap) > len(other.bitmap) {
		return false
	}
	for i := range len(s.bitmap) {
		if s.bitmap[i]&^other.bitmap[i] != 0 {
			return false
		}
	}
	return true
}

// Overlaps reports whether s and other have a CPU in common.
func (s CPUSet) Overlaps(other CPUSet) bool {
	for i := range min(len(s.bitmap), len(other.bitmap)) {
		if s.bitmap[i]&other.bitmap[i] != 0 {
			return true
		}
	}
	return false
}

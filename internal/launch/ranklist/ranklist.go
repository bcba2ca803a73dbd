// Package ranklist names sets of ranks in messages.
package ranklist

import "fmt"

// List holds ranks in ascending order.
type List []int

// Where returns the ranks below size for which holds is true.
func Where(size int, holds func(rank int) bool) List {
	var list List
	for rank := range size {
		if holds(rank) {
			list = append(list, rank)
		}
	}
	return list
}

// String returns words such as "rank 3" or "ranks 0-2,5".
func (l List) String() string {
	text := []byte("ranks")
	if len(l) == 1 {
		text = []byte("rank")
	}
	for first, separator := 0, ' '; first < len(l); separator = ',' {
		last := first
		for last+1 < len(l) && l[last+1] == l[last]+1 {
			last++
		}
		if text = fmt.Appendf(text, "%c%d", separator, l[first]); last > first {
			text = fmt.Appendf(text, "-%d", l[last])
		}
		first = last + 1
	}
	return string(text)
}

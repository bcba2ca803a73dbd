package abi

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPrefixesOfItems(t *testing.T) {
	short, long := &itemList{total: amount{1, 3, 2}}, &itemList{total: amount{1, 5, 8}}
	inner := &itemList{total: amount{3, 11, 12}, runs: []itemRun{{2, short}, {0, long}, {1, long}}}
	outer := &itemList{total: amount{7, 27, 32}, runs: []itemRun{{1, long}, {4, new(itemList)}, {2, inner}}}
	var before amount
	for range 3 {
		for _, item := range []*itemList{long, short, short, long, short, short, long} {
			for measure := range measures {
				for within := range item.total[measure] {
					require.Equal(t, before, outer.prefix(measure, before[measure]+within))
				}
			}
			before = before.plus(1, item.total)
		}
	}
}

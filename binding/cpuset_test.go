package binding

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestParseCPUSet(t *testing.T) {
	for list, want := range map[string]string{
		"": "", " \n": "", "0": "0", "3,1,2": "1-3", " 0 - 3 , 8\r\n": "0-3,8", "2-9,4-17": "2-17",
		"1023-1025,4096": "1023-1025,4096", "0-65535": "0-65535",
	} {
		set, err := ParseCPUSet(list)
		require.NoError(t, err, list)
		assert.Equal(t, want, set.String())
	}
	for _, list := range []string{"x", "-1", "3-1", "1-", "1,,2", "1,", "+1", "1 2", "1-2-3", "65536", "0-99999999999999999999", strings.Repeat("1,", maxCPUs) + "1"} {
		_, err := ParseCPUSet(list)
		require.Error(t, err)
		assert.Less(t, len(err.Error()), 200)
	}
}

func TestNumbersThatNameNoCPU(t *testing.T) {
	set := NewCPUSet(-1, 5, maxCPUs)
	assert.Equal(t, NewCPUSet(5), set)
	assert.False(t, set.Contains(-1))
	assert.Equal(t, -1, CPUSet{}.First())
}

func TestCPUSetAgainstMaps(t *testing.T) {
	cpus := rapid.SliceOf(rapid.OneOf(rapid.IntRange(0, 20), rapid.IntRange(1020, 1030), rapid.IntRange(0, 9000)))
	rapid.Check(t, func(t *rapid.T) {
		as, bs := cpus.Draw(t, "a"), cpus.Draw(t, "b")
		where := func(keep func(inA, inB bool) bool) []int {
			kept := map[int]bool{}
			for _, n := range slices.Concat(as, bs) {
				if keep(slices.Contains(as, n), slices.Contains(bs, n)) {
					kept[n] = true
				}
			}
			return slices.Sorted(maps.Keys(kept))
		}
		same := func(want []int, got CPUSet) {
			require.Equal(t, want, slices.Collect(got.All()))
			require.Equal(t, len(want), got.Len())
			require.True(t, NewCPUSet(want...) == got)
		}
		a, b := NewCPUSet(as...), NewCPUSet(bs...)
		both, onlyA := where(func(a, b bool) bool { return a && b }), where(func(a, b bool) bool { return a && !b })
		same(where(func(a, b bool) bool { return a || b }), a.Union(b))
		same(both, a.Intersect(b))
		same(onlyA, a.Without(b))
		require.Equal(t, len(both) > 0, a.Overlaps(b))
		require.Equal(t, len(onlyA) == 0, a.SubsetOf(b))

		text, err := json.Marshal(a)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(text, &b))
		require.Equal(t, a, b)
	})
}

func FuzzParseCPUSet(f *testing.F) {
	for _, seed := range []string{"", "0-3,8", "7-8,1024-2049", "0-65535", "3-1", "1,,"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, list string) {
		if set, err := ParseCPUSet(list); err == nil {
			again, err := ParseCPUSet(set.String())
			require.NoError(t, err)
			require.Equal(t, set, again)
		}
	})
}

func FuzzParseMask(f *testing.F) {
	for _, seed := range []string{"3", "0000,000000ff,80000001", "g", "1,,1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, mask string) {
		set, err := parseMask(mask)
		if err != nil {
			return
		}
		for i, word := range slices.Backward(strings.Split(mask, ",")) {
			var want, got uint32
			_, err := fmt.Sscanf(word, "%x", &want)
			require.NoError(t, err)
			base := 32 * (strings.Count(mask, ",") - i)
			for bit := range 32 {
				if set.Contains(base + bit) {
					got |= 1 << bit
				}
			}
			require.Equal(t, want, got)
		}
	})
}

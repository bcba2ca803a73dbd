package hugepage

import (
	"testing"
	"testing/fstest"

	"github.com/edsrzf/mmap-go"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func TestModes(t *testing.T) {
	for text, want := range map[string]Mode{"auto": Auto, " OFF\r\n": Off, "Required": Required} {
		mode, err := ParseMode(text)
		require.NoError(t, err)
		require.Equal(t, want, mode)
	}
	_, err := ParseMode("on")
	require.ErrorContains(t, err, "off, auto or required")
	require.Equal(t, "required Mode(-1)", Required.String()+" "+Mode(-1).String())
}

func TestPoolsOfATwoNodeMachine(t *testing.T) {
	sys := fstest.MapFS{}
	for size, counts := range map[string][5]string{"1048576": {"0", "0", "0", "0", "1"}, "2048": {"100", "60", "10", "4", "7"}} {
		for i, name := range []string{"nr", "free", "resv", "surplus", "nr_overcommit"} {
			sys["kernel/mm/hugepages/hugepages-"+size+"kB/"+name+"_hugepages"] = &fstest.MapFile{Data: []byte(counts[i] + "\n")}
		}
	}
	sys["devices/system/node/node0/hugepages/hugepages-2048kB/free_hugepages"] = &fstest.MapFile{Data: []byte("45\n")}
	sys["devices/system/node/node12/hugepages/hugepages-2048kB/free_hugepages"] = &fstest.MapFile{Data: []byte("15\n")}
	pools, err := readPools(sys)
	require.NoError(t, err)
	require.Equal(t, []Pool{{2 << 20, 100, 53}, {1 << 30, 0, 1}}, pools)
	free, err := pools[0].freeByNode(sys)
	require.NoError(t, err)
	require.Equal(t, map[int]int{0: 45, 12: 15}, free)

	sys["kernel/mm/hugepages/hugepages-2048kB/free_hugepages"].Data = []byte("many")
	_, err = readPools(sys)
	require.ErrorContains(t, err, "many")

	pools, err = readPools(fstest.MapFS{})
	require.NoError(t, err)
	require.Empty(t, pools)
}

func TestUsageCountsOverlappingMappingsOnly(t *testing.T) {
	const smaps = `1000-2000 rw-p 00000000 00:00 0
AnonHugePages:      2048 kB
2000-3000 rw-s 00000000 00:01 7 /memfd:x (deleted)
ShmemPmdMapped:     4096 kB
VmFlags: rd wr
3000-4000 rw-s 00000000 00:02 8 /mnt/huge/y
Shared_Hugetlb:     2048 kB
Private_Hugetlb:    6144 kB
`
	require.Equal(t, Usage{Transparent: 4 << 20}, parseUsage(smaps, 0x2000, 0x3000))
	require.Equal(t, Usage{HugeTLB: 8 << 20, Transparent: 4 << 20}, parseUsage(smaps, 0x2fff, 0x3001))
	require.Zero(t, parseUsage(smaps, 0x2800, 0x2800))
}

func TestCollapseKeepsTheContents(t *testing.T) {
	size := max(TransparentSize(), 4096)
	mem, err := mmap.MapRegion(nil, 2*size, mmap.COPY, mmap.ANON, 0)
	require.NoError(t, err)
	defer func() { require.NoError(t, mem.Unmap()) }()
	for i := 0; i < len(mem); i += 4096 {
		mem[i] = byte(i / 4096)
	}
	if err := Collapse(mem[1:]); err != nil {
		require.ErrorIs(t, err, ErrUnavailable)
		testenv.Missing(t, "needs transparent huge pages and Linux 6.1: %v", err)
	}
	usage, err := UsageOf(mem)
	require.NoError(t, err)
	require.GreaterOrEqual(t, usage.Transparent, size)
	for i := 0; i < len(mem); i += 4096 {
		require.Equal(t, byte(i/4096), mem[i])
	}
	require.NoError(t, Collapse(mem[:100]))
	require.NoError(t, Collapse(nil))
}

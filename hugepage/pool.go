package hugepage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/mounts"
)

// Pool is the machine's stock of hugetlb pages of one size. Counts are in pages.
type Pool struct {
	PageSize int // in bytes
	Total    int
	// Free is what a new mapping can get: pages neither used nor promised,
	// and those that the kernel may add on demand (vm.nr_overcommit_hugepages).
	Free int
}

// Pools returns a pool for each page size that the machine supports, smallest
// first, empty ones included.
func Pools() ([]Pool, error) { return readPools(os.DirFS("/sys")) }

// FreeByNode returns the pool's unused pages by NUMA node, as they are now.
// Promised pages count, since they belong to no node until they are touched.
// The map is empty on a kernel without NUMA.
func (p Pool) FreeByNode() (map[int]int, error) { return p.freeByNode(os.DirFS("/sys")) }

func readPools(sys fs.FS) ([]Pool, error) {
	const dir = "kernel/mm/hugepages"
	entries, err := fs.ReadDir(sys, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("hugepage: %w", err)
	}
	var pools []Pool
	for _, entry := range entries {
		var kib int
		if _, err := fmt.Sscanf(entry.Name(), "hugepages-%dkB", &kib); err != nil {
			continue
		}
		count := func(name string) int {
			n, failure := readNumber(sys, path.Join(dir, entry.Name(), name+"_hugepages"))
			err = errors.Join(err, failure)
			return n
		}
		err = nil
		pool := Pool{PageSize: kib << 10, Total: count("nr"), Free: count("nr_overcommit")}
		if pool.Total > 0 {
			pool.Free = max(0, pool.Free-count("surplus")) + max(0, count("free")-count("resv"))
		}
		if err != nil {
			return nil, fmt.Errorf("hugepage: %w", err)
		}
		pools = append(pools, pool)
	}
	slices.SortFunc(pools, func(a, b Pool) int { return a.PageSize - b.PageSize })
	return pools, nil
}

func (p Pool) freeByNode(sys fs.FS) (map[int]int, error) {
	files, err := fs.Glob(sys, fmt.Sprintf("devices/system/node/node*/hugepages/hugepages-%dkB/free_hugepages", p.PageSize>>10))
	if err != nil {
		return nil, fmt.Errorf("hugepage: %w", err)
	}
	free := map[int]int{}
	for _, file := range files {
		var node int
		if _, err := fmt.Sscanf(file, "devices/system/node/node%d", &node); err != nil {
			continue
		}
		if free[node], err = readNumber(sys, file); err != nil {
			return nil, fmt.Errorf("hugepage: %w", err)
		}
	}
	return free, nil
}

func readNumber(sys fs.FS, file string) (int, error) {
	text, err := fs.ReadFile(sys, file)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(text)))
}

// Mount is a mounted hugetlbfs.
type Mount struct {
	Dir      string
	PageSize int  // in bytes
	Writable bool // whether this process may create files in it
}

// Mounts returns the hugetlbfs mounts that this process can reach.
func Mounts() ([]Mount, error) {
	table, err := mounts.Read()
	if err != nil {
		return nil, fmt.Errorf("hugepage: %w", err)
	}
	var found []Mount
	for _, m := range table {
		var stat unix.Statfs_t
		// A later mount may hide this one, hence the second look at the type.
		if m.Type != "hugetlbfs" || unix.Statfs(m.Dir, &stat) != nil || stat.Type != unix.HUGETLBFS_MAGIC {
			continue
		}
		mount := Mount{m.Dir, int(stat.Bsize), unix.Access(m.Dir, unix.W_OK|unix.X_OK) == nil}
		if !slices.Contains(found, mount) {
			found = append(found, mount)
		}
	}
	return found, nil
}

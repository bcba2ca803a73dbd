// Package memlimit tells whether an allocation fits the machine and the
// process's cgroups. The kernel does not: it answers too large a request for
// shared memory with the OOM killer.
//
// Swap does not count as free memory.
package memlimit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/sys/mounts"
)

// ErrNoSpace matches every Shortage.
var ErrNoSpace = errors.New("not enough memory")

// Shortage is the error of an allocation that does not fit.
type Shortage struct {
	Place        string
	Needed, Free int64
}

func (s *Shortage) Error() string {
	return fmt.Sprintf("not enough memory in %s: %d bytes needed, %d free", s.Place, s.Needed, s.Free)
}

func (s *Shortage) Unwrap() error { return ErrNoSpace }

// Check returns a Shortage unless size more bytes of ordinary pages fit.
func Check(size int64) error { return self().check(size) }

// CheckHuge returns a Shortage unless the cgroups allow size more bytes of
// hugetlb pages. The pool itself needs no check: mmap reports its shortage.
func CheckHuge(size, pageSize int64) error { return self().checkHuge(size, pageSize) }

// limits knows where a process's limits are published.
type limits struct {
	meminfo         string
	memory, hugetlb []cgroup
}

// cgroup is the process's own cgroup or one of its ancestors.
type cgroup struct {
	dir string
	v2  bool
}

var self = sync.OnceValue(func() limits {
	table, _ := mounts.Read() // without /proc, no limit is known
	membership := read("/proc/self/cgroup")
	return limits{
		meminfo: "/proc/meminfo",
		memory:  findCgroups("memory", membership, table),
		hugetlb: findCgroups("hugetlb", membership, table),
	}
})

// findCgroups lists the visible cgroups through which controller limits a
// process, innermost first. membership is its /proc/PID/cgroup.
func findCgroups(controller, membership string, table []mounts.Mount) []cgroup {
	path, v2 := "", true
	for line := range strings.Lines(membership) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), ":", 3)
		if len(fields) < 3 {
			continue
		}
		if slices.Contains(strings.Split(fields[1], ","), controller) {
			path, v2 = fields[2], false
			break
		}
		if fields[1] == "" {
			path = fields[2]
		}
	}
	var groups []cgroup
	for _, m := range table {
		serves := v2 && m.Type == "cgroup2" || !v2 && m.Type == "cgroup" && slices.Contains(m.Options, controller)
		if !serves {
			continue
		}
		inner, err := filepath.Rel(m.Root, path)
		if err != nil || !filepath.IsLocal(inner) {
			continue
		}
		for ; inner != "."; inner = filepath.Dir(inner) {
			groups = append(groups, cgroup{filepath.Join(m.Dir, inner), v2})
		}
		return append(groups, cgroup{m.Dir, v2})
	}
	return nil
}

// usable is how much of free may be handed out under a limit. The rest is for
// page tables and for the program, which must live to report the next refusal.
func usable(free, limit int64) int64 {
	return max(0, free-free/128-min(limit/8, 64<<20))
}

// unlimited is below what cgroup v1 shows for no limit, and above any machine.
const unlimited = 1 << 62

func (l limits) check(size int64) error {
	for _, g := range l.memory {
		limitFile, usageFile, prefix := "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"
		if g.v2 {
			limitFile, usageFile, prefix = "memory.max", "memory.current", ""
		}
		limit, ok := g.number(limitFile)
		if !ok || limit >= unlimited {
			continue
		}
		used, _ := g.number(usageFile)
		if size <= usable(limit-used, limit) {
			continue
		}
		// The kernel drops cached files before it kills.
		stat := read(filepath.Join(g.dir, "memory.stat"))
		used -= field(stat, prefix+"inactive_file ") + field(stat, prefix+"active_file ")
		if free := usable(limit-used, limit); size > free {
			return &Shortage{"the cgroup " + g.dir, size, free}
		}
	}
	info := read(l.meminfo)
	total := field(info, "MemTotal:") << 10
	if free := usable(field(info, "MemAvailable:")<<10, total); total > 0 && size > free {
		return &Shortage{"the machine", size, free}
	}
	return nil
}

func (l limits) checkHuge(size, pageSize int64) error {
	name := fmt.Sprintf("hugetlb.%dKB.", pageSize>>10)
	if pageSize >= 1<<30 {
		name = fmt.Sprintf("hugetlb.%dGB.", pageSize>>30)
	} else if pageSize >= 1<<20 {
		name = fmt.Sprintf("hugetlb.%dMB.", pageSize>>20)
	}
	for _, g := range l.hugetlb {
		limitFile, usageFile := "limit_in_bytes", "usage_in_bytes"
		if g.v2 {
			limitFile, usageFile = "max", "current"
		}
		if limit, ok := g.number(name + limitFile); ok {
			if used, _ := g.number(name + usageFile); size > limit-used {
				return &Shortage{"the huge pages of the cgroup " + g.dir, size, max(0, limit-used)}
			}
		}
	}
	return nil
}

// number reads a file of one number; "max" and a missing file are not ok.
func (g cgroup) number(file string) (int64, bool) {
	n, err := strconv.ParseInt(strings.TrimSpace(read(filepath.Join(g.dir, file))), 10, 64)
	return n, err == nil
}

// field returns the number on the line that starts with key, or 0.
func field(text, key string) int64 {
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, key); ok {
			digits, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			n, _ := strconv.ParseInt(digits, 10, 64)
			return n
		}
	}
	return 0
}

// read returns a file's text, or "" if it has none to give.
func read(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

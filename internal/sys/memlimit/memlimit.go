// Package memlimit tells whether an allocation fits the machine and the
// process's cgroups. The kernel does not: it answers too large a request for
// shared memory with the OOM killer.
//
// Swap does not count as free memory.
package memlimit

import (
	"errors"
	"fmt"
	"strconv"
	"sync"

	"github.com/tandem-mpi/tandem/internal/sys/cgroup"
	"github.com/tandem-mpi/tandem/internal/sys/sysfile"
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
	memory, hugetlb []cgroup.Group
}

var self = sync.OnceValue(func() limits {
	return limits{
		meminfo: "/proc/meminfo",
		memory:  cgroup.Own("memory"),
		hugetlb: cgroup.Own("hugetlb"),
	}
})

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
		if g.V2 {
			limitFile, usageFile, prefix = "memory.max", "memory.current", ""
		}
		limit, ok := g.Number(limitFile)
		if !ok || limit >= unlimited {
			continue
		}
		used, _ := g.Number(usageFile)
		if size <= usable(limit-used, limit) {
			continue
		}
		// The kernel drops cached files before it kills.
		stat := g.Read("memory.stat")
		used -= field(stat, prefix+"inactive_file ") + field(stat, prefix+"active_file ")
		if free := usable(limit-used, limit); size > free {
			return &Shortage{"the cgroup " + g.Dir, size, free}
		}
	}
	info, _ := sysfile.Read(l.meminfo) // without /proc, no limit is known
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
		if g.V2 {
			limitFile, usageFile = "max", "current"
		}
		if limit, ok := g.Number(name + limitFile); ok {
			if used, _ := g.Number(name + usageFile); size > limit-used {
				return &Shortage{"the huge pages of the cgroup " + g.Dir, size, max(0, limit-used)}
			}
		}
	}
	return nil
}

// field returns the number on the line that starts with key, or 0.
func field(text, key string) int64 {
	n, _ := strconv.ParseInt(sysfile.Field("\n"+text, "\n"+key), 10, 64)
	return n
}

// Package cgroup finds the cgroups that limit this process, in version 1 or 2.
package cgroup

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/sys/mounts"
	"github.com/tandem-mpi/tandem/internal/sys/sysfile"
)

// Group is the process's own cgroup or one of its ancestors.
type Group struct {
	Dir string
	V2  bool
}

// Own lists the visible cgroups through which controller limits this process, innermost first.
func Own(controller string) []Group {
	membership, table := self()
	return find(controller, membership, table)
}

var self = sync.OnceValues(func() (string, []mounts.Mount) {
	table, _ := mounts.Read() // without /proc, no limit is known
	membership, _ := sysfile.Read("/proc/self/cgroup")
	return membership, table
})

// find is Own for a process whose /proc/PID/cgroup is membership.
func find(controller, membership string, table []mounts.Mount) []Group {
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
	var groups []Group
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
			groups = append(groups, Group{filepath.Join(m.Dir, inner), v2})
		}
		return append(groups, Group{m.Dir, v2})
	}
	return nil
}

// Read returns a file's text, or "" if it has none to give.
func (g Group) Read(file string) string {
	text, _ := sysfile.Read(filepath.Join(g.Dir, file))
	return strings.TrimSpace(text)
}

// Number reads a file of one number; "max" and a missing file are not ok.
func (g Group) Number(file string) (int64, bool) {
	n, err := strconv.ParseInt(g.Read(file), 10, 64)
	return n, err == nil
}

package binding

import (
	"path"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/mounts"
	"github.com/tandem-mpi/tandem/internal/sys/sysfile"
)

// limits are the CPUs and NUMA nodes that a process may use. An empty set is
// no limit.
type limits struct{ cpus, nodes CPUSet }

// within returns the part of all that limit allows.
func within(all, limit CPUSet) CPUSet {
	if limit.IsEmpty() {
		return all
	}
	return all.Intersect(limit)
}

// statusLimits reads the masks that the kernel enforces. They already reflect
// the cpuset, so a live process needs nothing else.
func (f *files) statusLimits() limits {
	const name = "proc/self/status"
	status, _ := f.text(name)
	parse := func(key string) CPUSet {
		set, err := ParseCPUSet(sysfile.Field(status, "\n"+key))
		if err != nil {
			f.fail(name, err)
		}
		return set
	}
	return limits{parse("Cpus_allowed_list:"), parse("Mems_allowed_list:")}
}

// cpusetLimits reads the process's cpuset, for recordings that lack its status.
func (f *files) cpusetLimits() limits {
	mount, version := f.cpusetMount()
	if mount == "" {
		return limits{}
	}
	group := f.cpusetGroup(version)
	read := func(resource string) CPUSet {
		names := []string{"cpuset." + resource + ".effective"}
		if version == 1 {
			// The bare name is that of the noprefix mount option.
			names = []string{"cpuset." + resource, "cpuset.effective_" + resource, resource}
		}
		// A group without the controller obeys its nearest ancestor that has it.
		// That also finds a container's group, which is mounted as the root.
		for dir := path.Clean("/" + group); ; dir = path.Dir(dir) {
			for _, name := range names {
				if set, _ := f.list(path.Join(mount, dir, name)); !set.IsEmpty() {
					return set
				}
			}
			if dir == "/" {
				return CPUSet{}
			}
		}
	}
	return limits{read("cpus"), read("mems")}
}

// cpusetMount finds the hierarchy with the cpuset controller. Version 2 has it
// only if no version 1 hierarchy does.
func (f *files) cpusetMount() (dir string, version int) {
	table, ok := f.text("proc/mounts")
	if !ok {
		table, _ = f.text("proc/self/mounts")
	}
	for line := range strings.Lines(table) {
		words := strings.Fields(line)
		if len(words) < 4 {
			continue
		}
		point, kind, options := path.Clean("/"+mounts.Unescape(words[1])), words[2], strings.Split(words[3], ",")
		switch {
		case kind == "cpuset", kind == "cgroup" && slices.Contains(options, "cpuset"):
			return point, 1
		case kind == "cgroup2" && dir == "":
			dir = point
		}
	}
	return dir, 2
}

// cpusetGroup returns the path of the process's group within the hierarchy.
func (f *files) cpusetGroup(version int) string {
	groups, _ := f.text("proc/self/cgroup")
	for line := range strings.SplitSeq(groups, "\n") {
		parts := strings.SplitN(line, ":", 3)
		if len(parts) == 3 && (version == 2 && parts[1] == "" || version == 1 && slices.Contains(strings.Split(parts[1], ","), "cpuset")) {
			return parts[2]
		}
	}
	group, _ := f.text("proc/self/cpuset")
	return group
}

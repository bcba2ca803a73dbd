package binding

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/sysfile"
)

// Sets of NUMA nodes have the same formats as sets of CPUs, so CPUSet holds them.

func nodePath(node int, name string) string {
	return nodeDir + "node" + strconv.Itoa(node) + "/" + name
}

// onlineNodes is empty for a kernel without NUMA.
func (s *scanner) onlineNodes() CPUSet {
	if online, ok := s.list(nodeDir + "online"); ok {
		return online
	}
	return s.numbered(nodeDir, "node")
}

func (s *scanner) nodes(online, usable CPUSet) []*Object {
	if online.IsEmpty() {
		return []*Object{{Kind: NUMANode, CPUs: s.cpus, Size: s.memTotal("proc/meminfo")}}
	}
	var nodes []*Object
	var claimed CPUSet
	memoryOnly := false
	file := setFile{"cpulist", "cpumap"}
	for id := range usable.All() {
		all, _ := file.read(&s.files, nodePath(id, ""))
		memoryOnly = memoryOnly || all.IsEmpty()
		// Emulated nodes (numa=fake) repeat the CPUs of the real one.
		node := s.object(NUMANode, all.Without(claimed))
		node.ID, node.Size = id, s.memTotal(nodePath(id, "meminfo"))
		nodes, claimed = append(nodes, node), claimed.Union(all)
	}
	if memoryOnly {
		gpus := s.gpuNodes()
		nodes = slices.DeleteFunc(nodes, func(node *Object) bool { return node.CPUs.IsEmpty() && gpus.Contains(node.ID) })
	}
	return nodes
}

// gpuNodes returns the nodes that are the memory of NVIDIA GPUs. Unlike other
// nodes without CPUs, they are no place for a program's ordinary data.
func (s *scanner) gpuNodes() CPUSet {
	const dir = "proc/driver/nvidia/gpus/"
	var ids []int
	for _, gpu := range s.names(dir) {
		status, _ := s.text(dir + gpu + "/numa_status")
		if id, err := strconv.Atoi(sysfile.Field(status, "Node:")); err == nil {
			ids = append(ids, id)
		}
	}
	return NewCPUSet(ids...)
}

func (s *scanner) memTotal(name string) int64 {
	text, _ := s.text(name)
	kib, _ := strconv.ParseUint(sysfile.Field(text, "MemTotal:"), 10, 50)
	return int64(kib) << 10
}

func (s *scanner) distances(online CPUSet, nodes []*Object) map[[2]int]int {
	const local = 10
	distances := map[[2]int]int{}
	if len(nodes) == 1 {
		distances[[2]int{nodes[0].ID, nodes[0].ID}] = local
		return distances
	}
	var kept []int
	for _, node := range nodes {
		kept = append(kept, node.ID)
	}
	usable := NewCPUSet(kept...)
	for _, from := range kept {
		row := s.distanceRow(from, online)
		for i, to := range slices.Collect(online.All())[:len(row)] {
			if usable.Contains(to) {
				distances[[2]int{from, to}] = row[i]
			}
		}
	}
	return distances
}

// distanceRow has a column for each online node, whatever their numbers, or is empty.
func (s *scanner) distanceRow(from int, online CPUSet) (row []int) {
	text, _ := s.text(nodePath(from, "distance"))
	for word := range strings.FieldsSeq(text) {
		distance, _ := strconv.Atoi(word) // 0 is unknown
		row = append(row, distance)
	}
	if len(row) != online.Len() {
		return nil
	}
	return row
}

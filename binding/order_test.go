package binding_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/topotest"
)

func TestCoresComeInHwlocsOrder(t *testing.T) {
	four, flat := topotest.Uniform(4, 1, 1, 1, 1), topotest.Uniform(1, 1, 1, 4, 1)
	masked, nested, bare, expanded := four, flat, flat, flat
	expanded.Nodes = []string{"0", "1-2", "3", ""}
	masked.Allowed, nested.Nodes, bare.L3s = "1-2", []string{"0", "2", "0,2", "1,3"}, nil
	pairs := files{
		"node/node0/distance": "10 30 20 30", "node/node1/distance": "30 10 30 20",
		"node/node2/distance": "20 30 10 30", "node/node3/distance": "30 20 30 10",
	}
	for name, c := range map[string]struct {
		machine topotest.Machine
		extra   files
		want    string
	}{
		"equal distances":          {four, nil, "0 1 2 3"},
		"near nodes":               {four, pairs, "0 2 1 3"},
		"near nodes under a mask":  {masked, pairs, "2 1"},
		"distances that disagree":  {four, files{"node/node0/distance": "10 20 15 20"}, "0 1 2 3"},
		"books":                    {four, files{}.perCPU("topology/book_siblings_list", "0,3", "1-2", "1-2", "0,3"), "0 3 1 2"},
		"a node around two others": {nested, nil, "0 2 1 3"},
		"memory near two nodes":    {expanded, files{"node/node3/distance": "20 30 20 10"}, "0 3 1 2"},
		"a cache across packages":  {topotest.Uniform(2, 1, 1, 2, 1), files{"cpu/cpu2/cache/index2/shared_cpu_map": "6"}, "0 1 2 3"},
		"a mask against a list":    {flat, files{}.perCPU("cache/index1/shared_cpu_map", "5", "a", "5", "a"), "0 2 1 3"},
		"the first core has no L2": {bare, files{
			"cpu/cpu0/cache/index0/level": "1", "cpu/cpu1/cache/index2/level": "2", "cpu/cpu1/cache/index2/shared_cpu_list": "1,3",
		}, "0 1 3 2"},
	} {
		assert.Equal(t, c.want, strings.Join(lists(c.extra.load(t, c.machine.Write(t)), binding.Core), " "), name)
	}
}

package topoview

import (
	"encoding/json"
	"strings"

	"github.com/tandem-mpi/tandem/binding"
)

// formatVersion rises when a field goes or changes its meaning.
const formatVersion = 1

type document struct {
	Version int `json:"version"`
	Counts  struct {
		Packages  int `json:"packages"`
		NUMANodes int `json:"numa_nodes"`
		Cores     int `json:"cores"`
		Threads   int `json:"threads"`
	} `json:"counts"`
	Distances struct {
		Nodes  []int   `json:"nodes"`
		Matrix [][]int `json:"matrix"`
	} `json:"distances"`
	Tree object `json:"tree"`
}

type object struct {
	Kind     string         `json:"kind"`
	Index    int            `json:"index"`
	ID       int            `json:"id"`
	CPUs     binding.CPUSet `json:"cpus"`
	Bytes    int64          `json:"bytes,omitempty"`
	CoreKind string         `json:"core_kind,omitempty"`
	Children []object       `json:"children,omitempty"`
}

// JSON returns the counts, the distances and the tree as one indented object.
func JSON(t *binding.Topology) (string, error) {
	d := document{Version: formatVersion, Tree: convert(t.Root())}
	d.Counts.Packages, d.Counts.NUMANodes = len(t.Objects(binding.Package)), len(t.Objects(binding.NUMANode))
	d.Counts.Cores, d.Counts.Threads = len(t.Objects(binding.Core)), len(t.Objects(binding.Thread))
	d.Distances.Nodes, d.Distances.Matrix = distances(t)
	text, err := json.MarshalIndent(d, "", "  ")
	return string(text) + "\n", err
}

func convert(o *binding.Object) object {
	out := object{Kind: identifier(o.Kind), Index: o.Index, ID: o.ID, CPUs: o.CPUs, Bytes: o.Size}
	if o.Kind == binding.Core {
		out.CoreKind = o.CoreKind.String()
	}
	for _, child := range o.Children {
		out.Children = append(out.Children, convert(child))
	}
	return out
}

// identifier returns a name such as "numa_node".
func identifier(kind binding.Kind) string {
	return strings.ReplaceAll(strings.ToLower(kind.String()), " ", "_")
}

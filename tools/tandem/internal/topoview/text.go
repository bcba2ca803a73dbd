// Package topoview presents a machine's topology: as a text tree, as an SVG
// picture and as JSON. docs/topo.md describes the three.
package topoview

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/binding"
)

// Text returns the tree, and the distances between NUMA nodes, for a terminal.
func Text(t *binding.Topology, title string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n", title, summary(t))
	writeChildren(&b, t.Root(), "", isHybrid(t))
	writeDistances(&b, t)
	return b.String()
}

func writeChildren(b *strings.Builder, parent *binding.Object, indent string, hybrid bool) {
	for i, o := range parent.Children {
		branch, below := "├─ ", "│  "
		if i == len(parent.Children)-1 {
			branch, below = "└─ ", "   "
		}
		// Objects with the same CPUs share a line, and a core's threads are its CPUs.
		labels := []string{label(o)}
		for len(o.Children) == 1 && o.Kind != binding.Core && o.Children[0].CPUs == o.CPUs {
			o = o.Children[0]
			labels = append(labels, label(o))
		}
		line := strings.Join(labels, " + ")
		if o.Kind == binding.Core && hybrid {
			line += fmt.Sprintf(" (%v)", o.CoreKind)
		}
		fmt.Fprintf(b, "%s%s%s: %s\n", indent, branch, line, cpuList(o.CPUs))
		if o.Kind != binding.Core {
			writeChildren(b, o, indent+below, hybrid)
		}
	}
}

func writeDistances(b *strings.Builder, t *binding.Topology) {
	nodes, rows := distances(t)
	if len(nodes) < 2 {
		return
	}
	writeRow := func(head string, cells []int) {
		fmt.Fprintf(b, "%6s", head)
		for _, cell := range cells {
			fmt.Fprintf(b, "%5d", cell)
		}
		b.WriteByte('\n')
	}
	b.WriteString("\nNUMA distances (10 is local, 0 unknown):\n")
	writeRow("node", nodes)
	for i, row := range rows {
		writeRow(strconv.Itoa(nodes[i]), row)
	}
}

package place

import (
	"fmt"
	"strings"

	"github.com/tandem-mpi/tandem/binding"
)

// Report returns the text of --report-bindings for a node: a line for each
// rank. The bindings are those that Bind gave for it.
func Report(node Node, bindings []Binding) string {
	var text strings.Builder
	for i, rank := range node.Ranks {
		fmt.Fprintf(&text, "rank %d on %s: %v\n", rank.World, node.Host, bindings[i])
	}
	return text.String()
}

// Allocation returns the text of --display-allocation: a line for each host.
func Allocation(layout Layout) string {
	var text strings.Builder
	for _, node := range layout.Hosts {
		fmt.Fprintln(&text, node.summary())
	}
	return text.String()
}

func (n Node) summary() string {
	return fmt.Sprintf("host %s: %s, %s", n.Host, plural(n.Slots, "slot"), plural(len(n.Ranks), "rank"))
}

// String returns a phrase such as "CPUs 0-3 (package 0, NUMA node 0, cores 0-1)".
func (b Binding) String() string {
	text := "not bound"
	if !b.CPUs.IsEmpty() {
		text = fmt.Sprintf("%s (%s)", numbered("CPU", b.CPUs), b.Where)
	}
	if b.Shared {
		text += ", oversubscribed"
	}
	return text
}

// Plan returns the text of --dry-run. It has the bindings of each node, or nil
// for a host whose topology is not known, and the command of each program.
func Plan(layout Layout, bindings [][]Binding, commands []string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s on %s\n", plural(layout.Size, "rank"), plural(len(layout.Nodes), "host"))
	for i, command := range commands {
		fmt.Fprintf(&text, "program %d: %s\n", i, command)
	}
	for n, node := range layout.Nodes {
		fmt.Fprintln(&text, node.summary())
		for i, rank := range node.Ranks {
			fmt.Fprintf(&text, "  rank %d on %s: ", rank.World, node.Host)
			if len(commands) > 1 {
				fmt.Fprintf(&text, "program %d, ", rank.Program)
			}
			switch {
			case bindings[n] != nil:
				fmt.Fprintln(&text, bindings[n][i])
			case rank.Slot != "":
				fmt.Fprintln(&text, "slot", rank.Slot)
			default:
				fmt.Fprintln(&text, "CPUs are chosen on the host")
			}
		}
	}
	return text.String()
}

// describe names the objects that cpus touch, under the numbers that other
// options take: logical ones, but the kernel's for NUMA nodes.
func describe(t *binding.Topology, cpus binding.CPUSet) string {
	var parts []string
	for _, kind := range []binding.Kind{binding.Package, binding.NUMANode, binding.Core} {
		var numbers []int
		for _, o := range overlapping(t.Objects(kind), cpus) {
			if kind == binding.NUMANode {
				numbers = append(numbers, o.ID)
			} else {
				numbers = append(numbers, o.Index)
			}
		}
		if len(numbers) > 0 {
			parts = append(parts, numbered(kind.String(), binding.NewCPUSet(numbers...)))
		}
	}
	return strings.Join(parts, ", ")
}

// numbered returns "core 3" or "cores 3-4".
func numbered(noun string, numbers binding.CPUSet) string {
	if numbers.Len() > 1 {
		noun += "s"
	}
	return noun + " " + numbers.String()
}

// plural returns "1 rank" or "2 ranks".
func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

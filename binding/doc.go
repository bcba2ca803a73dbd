// Package binding describes a Linux machine's processors and memory, and ties
// threads to CPUs and memory to NUMA nodes.
//
// A [Topology] is a tree of packages, NUMA nodes, caches, cores and hardware
// threads. [Discover] reads it for the calling process and [Load] for a
// recorded machine. It holds only what the process may use: CPUs that are
// offline, outside its cpuset or outside its affinity mask are left out.
//
// "CPU" always means a hardware thread under the kernel's number for it, and
// NUMA nodes go by the kernel's numbers too. Both may have gaps.
//
// The package needs no cgo, works with cgo linked, and starts nothing.
package binding

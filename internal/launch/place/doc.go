// Package place plans where the ranks of a job run. It starts no process and
// binds nothing.
//
// Planning has two stages. At the head, [Assign] gives each rank a host; all it
// may need to know of a host is the [Capacity] that [Measure] finds there. Then
// [Bind], on each host, gives that host's ranks their CPUs from its own
// topology. What passes between the stages ([Policy], [Capacity], [Node] and
// [Binding]) survives encoding/json.
//
// The package also reads the files that describe a job: hostfiles, rankfiles
// and env files. docs/placement.md has their formats and the rules.
package place

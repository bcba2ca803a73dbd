package param

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

const patternsType = "list of interfaces or subnets"

var (
	ifInclude = declare("if_include", patternsType, "",
		"The only interfaces (`eth0`, `ib*`) or subnets (`10.1.0.0/16`) on which ranks and the launcher listen, best first. "+
			"A job on one node stays on loopback regardless.",
		wire.ParsePatterns).mca("btl_tcp_if_include")

	ifExclude = declare("if_exclude", patternsType, "",
		"Interfaces or subnets on which ranks and the launcher never listen. It also narrows `if_include`.",
		wire.ParsePatterns).mca("btl_tcp_if_exclude")

	launchIfInclude = declare("launch_if_include", patternsType, "",
		"Like `if_include`, for the launcher alone. If it or `launch_if_exclude` is set, the launcher ignores `if_include` and `if_exclude`.",
		wire.ParsePatterns).mca("oob_tcp_if_include", "prte_if_include")

	launchIfExclude = declare("launch_if_exclude", patternsType, "",
		"Like `if_exclude`, for the launcher alone.",
		wire.ParsePatterns).mca("oob_tcp_if_exclude", "prte_if_exclude")

	portRange = declare("port_range", "FIRST-LAST", "",
		"The TCP ports on which ranks and the launcher listen, one for each process of a node. By default the kernel chooses.",
		wire.ParsePortRange)

	encrypt = newEnum("encrypt", "auto", wire.EncryptionNames,
		"Which connections of the ranks and the launcher are encrypted and authenticated. `auto` means all but those within a node, "+
			"and `off` is for a network that you trust.").agreed()

	// ConnectTimeout bounds the making of one connection; 0 means no bound.
	ConnectTimeout = newDuration("connect_timeout", "60s",
		"How long to try a peer's addresses before the job fails. `0` means for ever.")

	// Liveness is the longest silence of a connected peer; 0 means no limit.
	Liveness = newDuration("liveness", "60s",
		"How long a connected peer may be silent before it counts as lost and the job ends. "+
				"A process that computes is not silent; one stopped in a debugger is. `0` means for ever.").
		agreed() // It also sets the pace of a rank's own heartbeats.

	// Preconnect makes all connections at start-up.
	Preconnect = newBool("preconnect", "false",
		"Whether ranks make all their network connections at start-up, instead of each on first use.").
		mca("mpi_preconnect_all", "mpi_preconnect_mpi").agreed()
)

// Encrypt returns which connections the settings have encrypted.
func Encrypt(v *Values) wire.Encryption {
	return wire.Encryption(slices.Index(wire.EncryptionNames, encrypt.Get(v)))
}

// Network returns where the settings let a process listen.
func Network(v *Values) wire.Network {
	return wire.Network{Include: ifInclude.Get(v), Exclude: ifExclude.Get(v), Ports: portRange.Get(v)}
}

// LaunchNetwork returns where they let the launcher listen for its helpers.
func LaunchNetwork(v *Values) wire.Network {
	n := Network(v)
	if launchIfInclude.IsSet(v) || launchIfExclude.IsSet(v) {
		n.Include, n.Exclude = launchIfInclude.Get(v), launchIfExclude.Get(v)
	}
	return n
}

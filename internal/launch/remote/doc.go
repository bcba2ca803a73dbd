// Package remote carries a node to another host.
//
// The head starts one helper on each host, through ssh or another agent. The
// helper prints a public key, and the head answers on the agent's input with an
// invitation that is sealed to it: the job's secret, and where to call. Nothing
// else of the job passes through the agent, which need not encrypt.
//
// The helper then opens two connections of package wire:
//
//   - stdio carries what is the user's: the commands with their environment, and
//     the ranks' input and output.
//   - control carries events, commands and heartbeats. So a slow reader of the
//     output delays none of them.
//
// If the agent ends, either connection breaks or the other end falls silent, the
// head reports the host as lost, and the helper ends its ranks and exits.
package remote

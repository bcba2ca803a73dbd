// Package remote carries a node to another host.
//
// The head starts one helper on each host, through ssh or another agent. Two
// channels join them:
//
//   - The agent's own input and output carry what is the user's, and is as
//     private as the agent makes it: the job's secret, the commands with their
//     environment, and the ranks' input and output.
//   - A TCP connection, which the helper opens with package wire's handshake,
//     carries events, commands and heartbeats. So a slow reader of the output
//     delays none of them.
//
// If either channel breaks or the other end falls silent, the head reports the
// host as lost, and the helper ends its ranks and exits.
package remote

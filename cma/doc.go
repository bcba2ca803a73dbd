// Package cma copies between the address spaces of two Linux processes in one
// step, by cross-memory attach (process_vm_readv and process_vm_writev).
//
// The process that owns the memory calls [Allow] once, and publishes its
// [Self] token and the [Address] of each buffer. Its peer calls [Probe] on the
// token, and if that succeeds, [Read] and [Write] with the token's PID.
//
// A transfer of any size, in any number of pieces, either moves every byte or
// returns an error: the kernel's limits on one call and its short counts are
// handled here. A transfer allocates nothing. It is not atomic, and the race
// detector does not see it.
//
// Containers and security modules often forbid CMA, so keep another way to copy.
package cma

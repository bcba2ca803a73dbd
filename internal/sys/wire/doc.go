// Package wire is the plumbing that all of a job's TCP connections share: the
// choice of local addresses, listening, dialling, and the handshake that keeps
// everybody else out. It knows nothing of MPI.
//
// A connection exists only once both ends have proved that they know the job's
// secret. The frames have fixed sizes, and the secret is in none of them:
//
//	listener: magic, nonce L
//	dialler:  magic, its id, nonce D, MAC("dial", purpose, both ids, L, D)
//	listener: MAC("accept", purpose, both ids, L, D), or zeros to refuse
//	dialler:  one byte, on the one connection that it keeps of those it raced
//
// MAC is HMAC-SHA256 under the secret. The nonces defeat replay, the labels
// reflection, and the purpose and ids a connection that reached the wrong
// listener of the right job. The listener speaks first, so a stray learns only
// a nonce, and a service of another kind that is dialled by mistake is sent
// nothing.
//
// What follows the handshake is neither encrypted nor authenticated.
//
// For the transports, a Poller then turns connections into Sockets, which the
// goroutine that waits for them can drive by itself.
package wire

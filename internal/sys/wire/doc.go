// Package wire is the plumbing that all of a job's TCP connections share: the
// choice of local addresses, listening, dialling, the handshake that keeps
// everybody else out, and encryption. It knows nothing of MPI.
//
// # The handshake
//
// A connection exists only once both ends have proved that they know the job's
// secret. The frames have fixed sizes, and the secret is in none of them:
//
//	listener: magic, hello L
//	dialler:  magic, its id, hello D, MAC("dial", purpose, both ids, L, D)
//	listener: MAC("accept", purpose, both ids, L, D), or zeros to refuse
//	dialler:  one byte, on the one connection that it keeps of those it raced
//
// A hello is a fresh X25519 share, the end's Encryption, and whether it sees the
// connection as loopback. MAC is HMAC-SHA256 under the secret. The shares defeat
// replay, the labels reflection, and the purpose and ids a connection that
// reached the wrong listener of the right job. The MACs cover the hellos, so
// nobody on the path can turn encryption off. The listener speaks first, so a
// service of another kind that is dialled by mistake is sent nothing.
//
// # Records
//
// From the dialler's last byte on, an encrypted connection carries records:
//
//	size (32 bits), its complement, AES-128-GCM of that many bytes, tag (128 bits)
//
// Each direction has its own key, by HKDF-SHA256 from the X25519 result, the
// secret and all that the MACs cover. So a recording stays unreadable even if
// the secret gets out. The nonce counts the direction's records, and the header
// is authenticated, so a record opens only at its own place in its own stream.
// After 64 GiB a direction derives its next key.
//
// crypto/tls cannot take this place: it has no pre-shared keys, it cannot
// resume a write that would block, and it copies what it opens.
//
// # Sockets
//
// Dial and Accept return a Conn, which is a net.Conn. For the transports, a
// Poller turns that into a Socket, which the goroutine that waits for it can
// drive by itself.
package wire

package coordinator

import "net"

// Simulate starts the coordinator of a job whose ranks are goroutines of this process, and
// reach it through pipes. Each calls join, with what to put around its end.
func Simulate(size int, secret []byte) (join func(rank int, wrap func(net.Conn) net.Conn) (*Client, error), err error) {
	c, own, err := member{self: identity(secret, 0), size: size, host: "127.0.0.1"}.coordinate()
	return func(rank int, wrap func(net.Conn) net.Conn) (*Client, error) {
		m := member{self: identity(secret, rank), rank: rank, size: size}
		if rank == 0 {
			return m.enter(wrap(own), c, "the simulation")
		}
		near, far := net.Pipe()
		go c.serve(far, uint64(rank))
		return m.enter(wrap(near), nil, "the simulation")
	}, err
}

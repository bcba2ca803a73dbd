package fileio

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// What the messages on a file's communicator are for.
const (
	useExchange = comm.Owner + iota
	useRequest
	useAnswer
)

func isend(c *comm.Comm, mem []byte, dest int, use comm.Use, tag int, mode p2p.Mode) p2p.Request {
	b := datatype.Bytes(mem)
	return c.Engine.Isend(&b, int(c.Peers[dest]), c.Envelope(use, c.Rank, tag), mode)
}

func irecv(c *comm.Comm, mem []byte, source int, use comm.Use, tag int) p2p.Request {
	b := datatype.Bytes(mem)
	return c.Engine.Irecv(&b, c.Envelope(use, source, tag))
}

func await(requests ...p2p.Request) (err error) {
	for _, q := range requests {
		_, failure := q.Wait()
		err = cmp.Or(err, failure)
	}
	return err
}

package core

import (
	"cmp"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/fileio"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// A File is an open file and its private communicator. In the zero File every
// method reports an error.
type File struct {
	*fileio.File
	comm   *Comm
	closed atomic.Bool
}

// OpenFile is collective.
func (c *Comm) OpenFile(name string, mode fileio.Mode, hints map[string]string) (*File, error) {
	if err := c.needIntra("opening a file"); err != nil {
		return nil, err
	}
	private, err := c.privateDup()
	if err != nil {
		return nil, err
	}
	f, err := fileio.Open(private.fileTeam(), name, mode, hints)
	if err != nil {
		return nil, cmp.Or(err, private.Free())
	}
	return &File{File: f, comm: private}, nil
}

func (c *Comm) fileTeam() *fileio.Team {
	nodes := make([]int, len(c.base.Peers))
	for rank, peer := range c.base.Peers {
		nodes[rank] = c.job.nodes[peer]
	}
	return &fileio.Team{
		Engine:   c.base.Engine,
		Context:  c.base.Context + uint64(comm.Owner),
		Rank:     c.base.Rank,
		Peers:    c.base.Peers,
		Nodes:    nodes,
		Segments: param.Segments(c.job.settings),
		Err:      c.Err,
		Allgather: func(send, recv []byte) error {
			return c.Collective(&coll.Call{Kind: coll.Allgather, Send: datatype.Bytes(send), Recv: datatype.Bytes(recv)})
		},
		Bcast: func(mem []byte, root int) error {
			return c.Collective(&coll.Call{Kind: coll.Bcast, Recv: datatype.Bytes(mem), Root: root})
		},
	}
}

// Close is collective. The file is closed whatever it returns.
func (f *File) Close() error {
	err := f.File.Close()
	if f.comm != nil && !f.closed.Swap(true) {
		err = cmp.Or(err, f.comm.Free())
	}
	return err
}

// Group returns the ranks that opened the file.
func (f *File) Group() (Group, error) {
	if _, err := f.Mode(); err != nil {
		return Group{}, err
	}
	return f.comm.Group(), nil
}

// Start starts an access. Its error comes from the request.
func (f *File) Start(a fileio.Access) p2p.Request {
	q, err := f.File.Start(a)
	if err != nil {
		return f.comm.Finished(err)
	}
	return q
}

package kernel

import (
	"errors"

	"github.com/tandem-mpi/tandem/mpi"
)

const piece = 64

// file writes and reads, collectively, an array whose pieces belong to the ranks in turn.
func (t *trial) file() error {
	send, recv := t.buffers(t.bytes / t.size)
	mine, err := mpi.Vector(len(send)/piece, piece, piece*t.size, mpi.TypeOf[byte]())
	if err != nil {
		return err
	}
	f, err := mpi.OpenFile(t.comm, t.path, mpi.FileCreate|mpi.FileReadWrite|mpi.FileDeleteOnClose, nil)
	if err != nil {
		return err
	}
	t.run = repeat(func() (err error) {
		if err = mpi.WriteAll(f, send, 0); err == nil {
			_, err = mpi.ReadAll(f, recv, 0)
		}
		return err
	})
	t.check = func() error { return errors.Join(expect(recv, t.rank, 0), f.Close()) }
	return f.SetView(int64(t.rank*piece), mpi.TypeOf[byte](), mine, mpi.Native)
}

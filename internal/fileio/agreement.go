package fileio

import (
	"cmp"
	"fmt"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A call is a collective call of the program. The blocking, nonblocking and split
// forms of an access count as one.
type call int

const (
	callOpen call = iota
	callClose
	callSetHints
	callSetView
	callSetSize
	callPreallocate
	callSync
	callSetAtomic
	callSeek
	callRead
	callWrite
	callReadOrdered
	callWriteOrdered
)

var callNames = map[call]string{
	callOpen: "OpenFile", callClose: "File.Close", callSetHints: "File.SetHints", callSetView: "File.SetView",
	callSetSize: "File.SetSize", callPreallocate: "File.Preallocate", callSync: "File.Sync", callSetAtomic: "File.SetAtomic",
	callSeek: "File.SeekShared", callRead: "File.ReadAll", callWrite: "File.WriteAll",
	callReadOrdered: "File.ReadAll at the shared pointer", callWriteOrdered: "File.WriteAll at the shared pointer",
}

func (c call) String() string { return callNames[c] }

// anyCall is the one name that the communicator's collectives are given. The calls
// are compared here instead, so that the file stays usable after a mismatch.
const anyCall = "a collective call on a file"

// operands are what a rank tells the others in an agreement.
type operands [4]int

type contribution struct {
	call     call
	class    mpierr.Class
	errno    int
	text     int // the length of the failure's text
	operands operands
}

// maxText bounds the text of a failure, which may quote a path.
const maxText = 8 << 10

// allgather is an agreement that returns every rank's operands. If any rank brings
// a failure, all return one: their own, or else the lowest rank's.
func (f *File) allgather(c call, failure error, own operands) ([]contribution, error) {
	if err := f.brokenBy(); err != nil {
		return nil, cmp.Or(failure, err)
	}
	mine := []contribution{{call: c, operands: own}}
	var text []byte
	if failure != nil {
		text = fmt.Appendf(nil, "%v (on rank %d)", failure, f.comm.Rank)
		mine[0] = contribution{call: c, class: mpierr.ClassOf(failure), errno: int(errnoOf(failure)), text: len(text)}
	}
	all := make([]contribution, f.comm.Size())
	if err := f.comm.Collectives.Allgather(anyCall, datatype.AsBytes(mine), datatype.AsBytes(all)); err != nil {
		return nil, cmp.Or(failure, fmt.Errorf("%w (in %v on %s)", err, c, f.name))
	}
	for rank, b := range all {
		if (b.call == callClose) != (all[0].call == callClose) {
			err := f.differentCalls(all, rank, "close it on all ranks, and open it again")
			f.broken.Store(&err)
			return nil, cmp.Or(failure, err)
		}
	}
	for rank, b := range all {
		if b.class != mpierr.Success {
			shared := make([]byte, min(max(b.text, 0), maxText))
			copy(shared, text)
			err := f.comm.Collectives.Bcast(anyCall, shared, rank)
			return nil, cmp.Or[error](failure, err, &peerError{string(shared), b.class, unix.Errno(b.errno)})
		}
		if b.call != all[0].call {
			return nil, cmp.Or(failure, f.differentCalls(all, rank, "make the same calls in the same order"))
		}
	}
	return all, nil
}

func (f *File) differentCalls(all []contribution, rank int, remedy string) error {
	return mpierr.NotSame.Errorf("rank 0 called %v on %s, but rank %d called %v; %s", all[0].call, f.name, rank, all[rank].call, remedy)
}

func (f *File) brokenBy() error {
	if err := f.broken.Load(); err != nil {
		return *err
	}
	return nil
}

// agree is an agreement on success alone.
func (f *File) agree(c call, failure error) error {
	_, err := f.allgather(c, failure, operands{})
	return err
}

// agreeOn is an agreement that also fails unless all ranks give the same operands,
// which describe puts into words.
func (f *File) agreeOn(c call, failure error, own operands, describe func(operands) string) error {
	all, err := f.allgather(c, failure, own)
	for rank, b := range all {
		if b.operands != all[0].operands {
			return f.differentOperands(c, describe(all[0].operands), rank, describe(b.operands))
		}
	}
	return err
}

func (f *File) differentOperands(c call, first string, rank int, other string) error {
	return mpierr.NotSame.Errorf("rank 0 called %v on %s with %s, but rank %d with %s; give the same on all ranks", c, f.name, first, rank, other)
}

// atRoot has rank 0 alone do something, and returns its number and error to all.
func (f *File) atRoot(c call, do func() (int, error)) (n int, err error) {
	if f.comm.Rank == 0 {
		n, err = do()
	}
	all, err := f.allgather(c, err, operands{n})
	if err != nil {
		return 0, err
	}
	return all[0].operands[0], nil
}

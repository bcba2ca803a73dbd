package fileio

import (
	"cmp"
	"fmt"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/shm"
)

// A Team is the ranks that open a file, on a communicator of the file's own.
type Team struct {
	Engine *p2p.Engine
	// Context is the first of three that only the file uses.
	Context  uint64
	Rank     int
	Peers    []int32 // each rank's world rank
	Nodes    []int   // each rank's node
	Segments shm.Options

	Err       func() error // why the job can no longer be used, if so
	Allgather func(send, recv []byte) error
	Bcast     func(buf []byte, root int) error

	// deserted is set once some ranks have closed the file while others were in
	// another call. Nobody can then count on a vote, or on the keeper.
	deserted atomic.Bool
}

var errDeserted = mpierr.NotSame.Errorf("some ranks closed the file while others were in another call; close it on all ranks, and open it again")

// The uses of a team's contexts.
const (
	useExchange = iota
	usePetition
	useAnswer
)

func (t *Team) size() int { return len(t.Peers) }

func (t *Team) isend(mem []byte, dest int, use uint64, tag int, mode p2p.Mode) p2p.Request {
	b := datatype.Bytes(mem)
	return t.Engine.Isend(&b, int(t.Peers[dest]), t.envelope(t.Rank, use, tag), mode)
}

func (t *Team) irecv(mem []byte, source int, use uint64, tag int) p2p.Request {
	b := datatype.Bytes(mem)
	return t.Engine.Irecv(&b, t.envelope(source, use, tag))
}

func (t *Team) envelope(source int, use uint64, tag int) p2p.Envelope {
	return p2p.Envelope{Context: t.Context + use, Source: source, Tag: tag}
}

func await(requests ...p2p.Request) (err error) {
	for _, q := range requests {
		_, failure := q.Wait()
		err = cmp.Or(err, failure)
	}
	return err
}

// A call names a collective call, so that ranks in different ones are told so.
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
	callOrder
)

// figures are what a rank tells the others in a vote.
type figures [3]int

type ballot struct {
	call    call
	class   mpierr.Class
	errno   int
	text    int // the length of the failure's text
	figures figures
}

// maxText bounds the text of a failure, which may quote a path.
const maxText = 8 << 10

// vote is a barrier that returns every rank's figures. If any rank brings a
// failure, all return one: their own, or else the lowest rank's.
func (t *Team) vote(c call, failure error, told figures) ([]ballot, error) {
	if t.deserted.Load() {
		return nil, cmp.Or(failure, errDeserted)
	}
	mine := []ballot{{call: c, figures: told}}
	var text []byte
	if failure != nil {
		text = fmt.Appendf(nil, "%v (on rank %d)", failure, t.Rank)
		mine[0] = ballot{call: c, class: mpierr.ClassOf(failure), errno: int(errnoOf(failure)), text: len(text)}
	}
	all := make([]ballot, t.size())
	if err := t.Allgather(datatype.AsBytes(mine), datatype.AsBytes(all)); err != nil {
		return nil, cmp.Or(failure, err)
	}
	for _, b := range all {
		if (b.call == callClose) != (c == callClose) {
			t.deserted.Store(true)
			return nil, cmp.Or(failure, errDeserted)
		}
	}
	for rank, b := range all {
		if b.class != mpierr.Success {
			shared := make([]byte, min(max(b.text, 0), maxText))
			copy(shared, text)
			err := t.Bcast(shared, rank)
			return nil, cmp.Or[error](failure, err, &peerError{string(shared), b.class, unix.Errno(b.errno)})
		}
		if b.call != all[0].call {
			return nil, cmp.Or(failure, mpierr.NotSame.Errorf("ranks 0 and %d are in different collective calls on the file; make the same calls in the same order", rank))
		}
	}
	return all, nil
}

// agree is a vote on success alone.
func (t *Team) agree(c call, failure error) error {
	_, err := t.vote(c, failure, figures{})
	return err
}

// agreeOn is a vote that also fails unless all ranks tell the same figures.
func (t *Team) agreeOn(c call, failure error, what string, told figures) error {
	all, err := t.vote(c, failure, told)
	for rank := range all {
		if all[rank].figures != all[0].figures {
			return mpierr.NotSame.Errorf("ranks 0 and %d differ in %s; give the same on all ranks", rank, what)
		}
	}
	return err
}

// first has rank 0 alone do something, and returns its number and error to all.
func (t *Team) first(c call, do func() (int, error)) (n int, err error) {
	if t.Rank == 0 {
		n, err = do()
	}
	all, err := t.vote(c, err, figures{n})
	if err != nil {
		return 0, err
	}
	return all[0].figures[0], nil
}

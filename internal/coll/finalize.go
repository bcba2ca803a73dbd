package coll

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A balance adds up, over all ranks, to zero if they have all made the same calls.
// So what no call has noticed, such as two roots of a last Bcast, costs no message
// beyond the barrier that ends the job.
type balance struct {
	// Each member of a closed channel adds a hash of its ledger and its place, and
	// takes away that of its ledger and the next place.
	ledgers  uint64
	tally    tally
	troubled uint64 // ranks on which a call has failed
}

// account adds a channel that has just been closed, unless it has members that the
// world's sum leaves out. The caller holds its lock.
func (j *Job) account(ch *Channel) {
	if ch.ledger.Count() == 0 || ch.unaudited || ch.named.aliases != nil {
		return
	}
	v := ch.named.everybody()
	hash := digest.Mix(digest.Mix(ch.ledger.Hash(), ch.id.Context), uint64(ch.id.Tag))
	j.mu.Lock()
	defer j.mu.Unlock()
	j.balance.ledgers += digest.Mix(hash, uint64(v.me)) - digest.Mix(hash, uint64(v.around(1)))
	j.balance.tally.add(&ch.tally)
}

// Finalize closes all channels, and returns once every rank of the world has called
// it. Its error is a disagreement that no call has returned.
func (j *Job) Finalize(world *comm.Comm) (err error) {
	err = j.Leave()
	channels := j.all()

	last := &Channel{job: j, id: j.last, named: groupOf(world), unaudited: true}
	j.mu.Lock()
	sums := []balance{j.balance}
	j.mu.Unlock()
	if failure := j.sum(last, sums); failure != nil || sums[0] == (balance{}) {
		return cmp.Or(err, failure)
	}

	all := sums[0]
	if all.ledgers != 0 {
		err = cmp.Or(err, j.askLast(channels))
	}
	sums[0] = balance{}
	err = cmp.Or(err, j.sum(last, sums))
	err = cmp.Or(err, closeAll(channels, p2p.ErrClosed))
	if sums[0].troubled != 0 { // some rank has been told, or is about to be
		return err
	}
	return cmp.Or(err, all.describe())
}

func (j *Job) sum(last *Channel, sums []balance) error {
	if j.troubled.Load() {
		sums[0].troubled = 1
	}
	b := datatype.Buffer{Mem: datatype.AsBytes(sums), Type: datatype.Basic(datatype.Uint64)}
	b.Count = len(b.Mem) / b.Type.Size()
	return last.Run(&Call{Kind: Allreduce, Name: "Finalize", InPlace: true, Recv: b, Op: reduce.Sum.Op()})
}

func (b *balance) describe() error {
	switch from, to, bytes, ok := b.tally.pair(); {
	case b.ledgers != 0:
		return mpierr.NotSame.Errorf("the ranks made different collective calls on a communicator that was freed long ago; "+
			"run with the setting check=true to see which: %s", sameCalls)
	case ok:
		return mpierr.NotSame.Errorf("in an Alltoallv, Alltoallw or intercommunicator call, world rank %d sent world rank %d %d bytes "+
			"that it did not expect: they differ in the size; the setting check=true shows the call: %s", from, to, bytes, sameCalls)
	}
	return mpierr.NotSame.Errorf("in an Alltoallv, Alltoallw or intercommunicator call, ranks sent blocks that their receivers "+
		"did not expect; the setting check=true shows which: %s", sameCalls)
}

// askLast has each channel's next member tell its calls. Where the members differ,
// one of them has made a call that the next has not.
func (j *Job) askLast(channels []*Channel) error {
	for _, ch := range channels {
		ch.mu.Lock()
		if v := ch.named.everybody(); ch.ledger.Count() != 0 && ch.broken == nil && !ch.unaudited && ch.named.aliases == nil {
			j.unheard.Add(1)
			j.post(v.ranks[v.around(1)], &notice{header: header{Kind: lastQuestion, ID: ch.id, Number: ch.ledger.Count()}})
		}
		ch.mu.Unlock()
	}
	return j.engine.WaitUntil((*hearing)(j))
}

type hearing Job

func (j *hearing) Met() bool { return j.unheard.Load() == 0 || j.bereaved.Load() }

func (j *Job) hearLast(ch *Channel, peer int32, n *notice) {
	defer j.engine.Ring()
	defer j.unheard.Add(-1)
	if ch == nil || n.State == broken || n.State == forgotten || n.State == behind {
		return
	}
	ch.mu.Lock()
	defer ch.mu.Unlock()
	excused := n.Excused || ch.ledger.Excused()
	switch m, ours, theirs := ch.compare(peer, n, n.Number); {
	case m.Difference != digest.None && (!excused || !m.Difference.Recoverable()):
		ch.breakDown(m.Number, ch.disagreement(m.Number, ours, theirs, m.Difference))
	case excused:
	case n.Count < n.Number:
		ch.breakDown(n.Count+1, ch.abandonment(n.Count+1, ch.sideOf(n.Count+1), peer, n.State))
	case n.Count == n.Number && n.Hash != ch.ledger.Hash():
		ch.breakDown(n.Number, failed(mpierr.NotSame, "%s and %s have differed in a collective call too long ago to name it; "+
			"the setting check=true shows which: %s", ch.named.name(j.self), ch.named.name(peer), sameCalls))
	}
}

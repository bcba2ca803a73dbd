package coll

import (
	"slices"
	"weak"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/coll/sm"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/biased"
	"github.com/tandem-mpi/tandem/internal/sys/list"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

var (
	errBusy  = mpierr.Comm.Errorf("another goroutine is in a blocking collective on this communicator; give each goroutine a Dup of its own")
	errFreed = mpierr.Comm.Errorf("the communicator has been freed")
)

const (
	// maxBegun bounds the operations that overlap, each of which every poll steps.
	maxBegun = 64
	// A burst leaves two batches of operations behind.
	spareBatch = 32
)

// A channelID names a channel on all its members.
type channelID struct {
	Context uint64
	// Tag is that of all its messages, or byNumber if each call has its own.
	Tag int64
}

const byNumber = -1

// A Channel is a sequence of collective calls that all members make in the same
// order: those on a communicator, or the starts of a persistent operation.
//
// Operations take turns in that order. One keeps the turn while it needs the
// node's shared memory, so those that use only messages overlap.
type Channel struct {
	job   *Job
	id    channelID
	named group
	// unaudited marks a channel for one call, which other ranks cannot ask about.
	unaudited bool
	// record is the size of record that it could use, or 0 if its calls vary.
	record int
	owner  weak.Pointer[Persistent] // if it has a record

	mu       biased.Mutex
	ailing   bool // it is closed or broken
	blocked  bool
	ledger   digest.Ledger
	lastPlan *plan // that of the ledger's last call
	tally    tally
	cache    *cache
	merged   *group

	unfinished  list.List[operation] // the queue
	turn        *operation
	begun       bool // the holder of the turn has
	overlapping int  // operations that have passed the turn on
	spare       list.Pool[operation]

	shared  *sm.Group
	segment segment
	gate    recorder.Gate
	health
}

// Open makes the channel of a communicator, and sets its Collectives.
func (j *Job) Open(c *comm.Comm) *Channel {
	ch := &Channel{job: j, id: channelID{c.Context + uint64(comm.Collective), byNumber}, named: groupOf(c)}
	c.Collectives = ch
	j.register(ch)
	return ch
}

// Among returns a channel for a few calls among some of a communicator's members,
// whose messages all have that use and tag. A process has one such at a time.
func (j *Job) Among(c *comm.Comm, use comm.Use, members []int32, me, tag int) *Channel {
	ch := &Channel{
		job: j, id: channelID{c.Context + uint64(use), int64(tag)}, unaudited: true,
		named: groupOf(&comm.Comm{Procs: c.Procs, Rank: me, Local: members, Peers: members}),
	}
	j.register(ch)
	return ch
}

func (ch *Channel) groupFor(c *Call) *group {
	g := &ch.named
	if c.BothGroups && g.inter {
		if ch.merged == nil {
			all := g.everybody()
			ch.merged = &group{own: all, peers: all.ranks, procs: g.procs, aliases: g.aliases}
		}
		g = ch.merged
	}
	if g.nodes == nil {
		g.survey(ch.job)
	}
	return g
}

// admit takes the lock, unless it returns why the channel takes no such call.
func (ch *Channel) admit(f form) error {
	if ch.mu.Lock(); ch.ailing || ch.blocked {
		return ch.refuse(f)
	}
	return nil
}

func (ch *Channel) refuse(f form) (err error) {
	switch {
	case ch.closed != nil:
		err = ch.closed
	case ch.broken != nil && ch.ledger.Count()+1 >= ch.brokenFrom:
		err, ch.told = ch.broken, true
	case ch.blocked && f != nonblocking:
		err = errBusy
	default:
		return nil
	}
	ch.mu.Unlock()
	return err
}

// number enters a call in the ledger.
func (ch *Channel) number(p *plan) (uint64, digest.Digest) {
	if recorder.On() {
		ch.recordArrival(recorder.Current(), p, ch.ledger.Count()+1)
	}
	if p.tally.pairs != 0 {
		ch.tally.add(&p.tally)
	}
	if p == ch.lastPlan {
		return ch.ledger.Repeat()
	}
	ch.lastPlan = p
	return ch.ledger.Enter(&p.summary)
}

// enter gives a call its number, and queues its operations. c is needed for the w forms only.
func (ch *Channel) enter(p *plan, mems *[2][]byte, c *Call) *operation {
	number, d := ch.number(p)
	if ch.shared == nil && number%retryEvery == firstTry {
		ch.queueSetup(number)
	}
	checked := ch.job.check && ch.id.Tag == byNumber && !ch.unaudited
	if checked {
		ch.queueCheck(number, p)
	}
	op := ch.queue(p, number, working)
	op.sends = d
	op.mems[sendMem], op.mems[recvMem] = mems[sendMem], mems[recvMem]
	if c != nil {
		for _, blocks := range [...][]datatype.Buffer{c.SendLayout.Blocks, c.RecvLayout.Blocks} {
			for i := range blocks {
				op.mems = append(op.mems, blocks[i].Mem)
			}
		}
	}
	if p.err != nil {
		op.err = p.err
		ch.noteFailure(number, ch.faultOf(p))
	}
	return op
}

func (ch *Channel) queue(p *plan, number uint64, ph phase) *operation {
	op := ch.spare.Take()
	if op == nil {
		op = ch.newOperation()
	}
	p.users++
	op.plan, op.number, op.phase = p, number, ph
	if ch.unfinished.Push(&op.link); ch.turn == nil {
		ch.turn = op
	}
	return op
}

func (ch *Channel) newOperation() *operation {
	ch.spare.Batch = spareBatch
	op := ch.spare.Get()
	if op == nil {
		op = &operation{ch: ch, mems: make([][]byte, listedMem)}
		op.link.Owner = op
	}
	return op
}

// passTurn is for an operation that needs no more shared memory.
func (ch *Channel) passTurn(op *operation) {
	if ch.shared != nil && op.phase == working {
		ch.shared.Finish(op.number)
	}
	ch.turn, ch.begun = op.next(), false
	ch.overlapping++
}

// dispatch begins the operations whose turn has come.
func (ch *Channel) dispatch() {
	for op := ch.turn; op != nil && !ch.begun && ch.overlapping < maxBegun; op = ch.turn {
		if op.blocks {
			op.rouse()
			return
		}
		ch.begun = true
		if op.begin(); op.advanceAlone() {
			_ = ch.finish(op) // its promise has the error
		} else {
			ch.watch()
			_ = ch.job.engine.Start(op).Free() // nobody else has the request
		}
	}
}

// finish returns an operation's result, and recycles it.
func (ch *Channel) finish(op *operation) error {
	err := op.err
	if err != nil {
		ch.finishFailed(op)
	}
	ch.leaveQueue(op)
	if op.then != nil {
		op.then(err)
		op.then = nil
	}
	if !op.promise.IsNull() {
		op.promise.Fulfil(p2p.Empty, err)
		op.promise = p2p.Promise{}
	}
	ch.drop(op.plan)
	op.mems[sendMem], op.mems[recvMem] = nil, nil // the program's memory may be collected
	if op.temp != nil || len(op.mems) != listedMem {
		if op.temp != nil {
			temps.Put(op.temp)
		}
		clear(op.mems)
		op.temp, op.mems = nil, op.mems[:listedMem]
	}
	if op.audit.used {
		op.audit = audit{}
	}
	op.schedule, op.blocks, op.at, op.relayed, op.err = nil, false, 0, 0, nil
	if !ch.spare.TryPut(&op.link) {
		ch.spare.Put(&op.link)
	}
	if ch.closed != nil && ch.unfinished.Empty() {
		ch.retire()
	}
	return err
}

// finishFailed hands a failed check's error to the call that it was for.
func (ch *Channel) finishFailed(op *operation) {
	if op.phase == checking {
		op.next().abort(op.err)
	}
	ch.told = ch.told || op.phase == working
}

func (ch *Channel) leaveQueue(op *operation) {
	if ch.turn == op {
		ch.passTurn(op)
	}
	ch.overlapping--
	ch.unfinished.Remove(&op.link)
}

// Free takes no more calls, and waits for nobody. Operations that have been started
// or prepared go on working. It returns a disagreement that no call has returned.
func (ch *Channel) Free() error { return ch.close(errFreed) }

func (ch *Channel) close(why error) error {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	if ch.closed == nil {
		ch.closed, ch.ailing = why, true
		ch.job.account(ch)
		if ch.unfinished.Empty() {
			ch.retire()
		}
	}
	return ch.untold()
}

// retire gives back all but what other ranks may ask about.
func (ch *Channel) retire() {
	ch.releaseShared()
	ch.unwatch()
	if ch.failures != nil && ch.id.Tag == byNumber { // this drops what the failed calls did not receive
		ch.job.engine.Open(ch.id.Context, nil)
		ch.job.engine.Retire(ch.id.Context)
	}
	ch.cache, ch.lastPlan, ch.spare = nil, nil, list.Pool[operation]{Batch: spareBatch}
	ch.job.unregister(ch)
}

// uses reports whether an operation that has yet to finish involves any byte of mem.
func (ch *Channel) uses(mem []byte) bool {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	for op := ch.unfinished.First(); op != nil; op = op.next() {
		touches := func(b block) bool {
			buffer := b.On(op.mems)
			return buffer.Touches(mem)
		}
		p := op.plan
		if p.err == nil && (touches(p.input) || touches(p.output) || slices.ContainsFunc(p.out, touches) || slices.ContainsFunc(p.in, touches)) {
			return true
		}
	}
	return false
}

// Barrier is that of [comm.Collectives].
func (ch *Channel) Barrier(call string) error { return ch.Run(&Call{Kind: Barrier, Name: call}) }

// Allgather is that of [comm.Collectives].
func (ch *Channel) Allgather(call string, send, recv []byte) error {
	return ch.Run(&Call{Kind: Allgather, Name: call, Send: datatype.Bytes(send), Recv: datatype.Bytes(recv)})
}

// Bcast is that of [comm.Collectives].
func (ch *Channel) Bcast(call string, mem []byte, root int) error {
	return ch.Run(&Call{Kind: Bcast, Name: call, Recv: datatype.Bytes(mem), Root: root})
}

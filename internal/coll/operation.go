package coll

import (
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/coll/sm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/progress"
	"github.com/tandem-mpi/tandem/internal/sys/list"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A phase is one of the operations that a call may take, in this order. All but
// the last are rare, and nothing later begins before they have ended.
type phase uint8

const (
	settingUp phase = iota
	checking
	working
	phaseBits = 2
)

// An operation is a plan under way. Its channel's lock guards it. Only one
// goroutine advances it: its caller if that blocks, and else whoever steps the task.
type operation struct {
	ch       *Channel
	plan     *plan
	schedule *schedule // set once it has begun
	mems     [][]byte
	temp     *[]byte
	number   uint64
	phase    phase
	blocks   bool
	applying bool                 // it is in a user's operator, and waits for nobody
	link     list.Link[operation] // in the channel's queue, or its spares

	sends, expects digest.Digest
	at             int // in the steps
	pending        []message
	settled        int // of pending
	relayed        int // where the last record starts that has been passed on
	err            error
	promise        p2p.Promise // of one that had to wait for its turn
	then           func(error)

	// roused ends a blocked caller's wait: its turn has come, or err is set.
	roused atomic.Bool
	audit  audit
}

// A message is a send or receive that has been started.
type message struct {
	request p2p.Request
	step    *step
}

// An obstacle is why advance has returned.
type obstacle uint8

const (
	finished  obstacle = iota
	inMessage          // the first of pending that is not settled
	inShared           // the group's Wait
	inAudit            // an answer from the peer whose data did not fit
)

// next returns the operation after op in the queue, or nil.
func (op *operation) next() *operation {
	if l := op.link.Next(); l != nil {
		return l.Owner
	}
	return nil
}

// temps lets the collector take back the temporaries of a large operation.
var temps = sync.Pool{New: func() any { return new([]byte) }}

// begin takes the turn.
func (op *operation) begin() {
	ch, p := op.ch, op.plan
	switch {
	case op.phase != working:
		op.follow(&p.schedules[byMessages])
	case op.err != nil:
	case ch.shared == nil:
		op.sends, op.expects = op.sends.WithType(p.sentType), op.sends.WithType(p.receivedType)
		op.follow(p.schedule(byMessages, nil))
	default:
		op.sends, op.expects = op.sends.WithType(p.sentType), op.sends.WithType(p.receivedType)
		ch.shared.Begin(op.number, op.sends, op.expects)
		op.follow(p.schedule(throughNode, ch.shared))
	}
}

func (op *operation) follow(s *schedule) {
	if op.schedule = s; s.tempSize != 0 {
		if op.temp == nil {
			op.temp = temps.Get().(*[]byte)
		}
		if len(*op.temp) < s.tempSize {
			*op.temp = make([]byte, s.tempSize)
		}
		op.mems[tempMem] = *op.temp
	}
	if s.shared == 0 && op.phase == working {
		op.ch.passTurn(op)
	}
}

// advance goes on until it would have to wait.
func (op *operation) advance() obstacle {
	for op.err == nil && op.audit.doubt == nil && op.at < len(op.schedule.steps) {
		switch st := &op.schedule.steps[op.at]; st.do {
		case doProgram:
			switch op.ch.shared.Step(st.program, op.mems, op.blocks) {
			case sm.Waiting:
				return inShared
			case sm.Mismatched:
				op.doubtRecord()
				continue
			}
			if op.at+1 == op.schedule.shared {
				op.ch.passTurn(op)
			} else {
				op.ch.shared.Pass()
				op.sends = op.ch.shared.Forward(op.sends)
			}
		case doWait:
			if !op.settleAll() {
				return inMessage
			}
		default:
			op.perform(st)
		}
		op.at++
	}
	switch {
	case op.err == nil && op.audit.doubt != nil:
		return inAudit
	case len(op.pending) != 0 && !op.settleAll(): // they have been cancelled
		return inMessage
	}
	return finished
}

func (op *operation) perform(st *step) {
	switch st.do {
	case doSend:
		op.send(st, st.a)
	case doRecv:
		b := st.dst.On(op.mems)
		op.pending = append(op.pending, message{op.ch.job.engine.Irecv(&b, op.envelope(st.peer)), st})
	case doCopy:
		dst, src := st.dst.On(op.mems), st.a.On(op.mems)
		datatype.Copy(&dst, &src, src.Size())
	case doCombine:
		if k := op.plan.kernel; k.User() {
			op.applyUser(k, op.flat(st.dst), op.flat(st.a), op.flat(st.b))
		} else {
			k.Packed(op.flat(st.dst), op.flat(st.a), op.flat(st.b))
		}
	case doVote: // in place, an Alltoall by messages would have to save its blocks first
		op.mems[tempMem][st.dst.Origin] = 0
		if op.mapped(op.plan.input) && op.mapped(op.plan.output) && (op.plan.kind != Alltoall || !op.plan.inPlace) {
			op.mems[tempMem][st.dst.Origin] = 1
		}
	case doMapped:
		if op.mems[tempMem][st.a.Origin] != 0 {
			op.at = -1
			op.follow(op.plan.schedule(byMappedMessages, nil))
		}
	case doCall:
		var stop bool
		if stop, op.err = st.call(); stop {
			op.at = len(op.schedule.steps)
		}
	default:
		op.relay(st)
	}
}

// flat returns the bytes of a packed block.
func (op *operation) flat(b block) []byte { return op.mems[b.Mem][b.Origin:][:b.Count] }

func (op *operation) send(st *step, data block) {
	b, envelope, mode := data.On(op.mems), op.envelope(op.ch.job.self), p2p.Urgent
	if envelope.Signature = uint32(op.sends); op.plan.pairwise {
		envelope.Signature = uint32(op.sends.WithType(st.of))
	}
	if op.blocks {
		mode = p2p.Awaited
	}
	op.pending = append(op.pending, message{op.ch.job.engine.Isend(&b, int(st.peer), envelope, mode), st})
}

func (op *operation) mapped(b block) bool {
	offset, ok := b.Flat()
	if ok && b.Size() != 0 {
		_, _, ok = op.ch.job.heap.Locate(op.mems[b.Mem][offset:][:b.Size()])
	}
	return ok
}

var errOperator = mpierr.Op.Errorf("an operator of the program's did not return, and left a collective on this communicator half done")

// applyUser lets go of the lock, since the program's code may take any time.
func (op *operation) applyUser(k reduce.Kernel, dst, a, b []byte) {
	ch, returned := op.ch, false
	op.applying = true
	ch.mu.Unlock()
	defer func() {
		ch.mu.Lock()
		if op.applying = false; !returned {
			ch.breakDown(op.number, errOperator)
			ch.blocked = ch.blocked && !op.blocks
			ch.leaveQueue(op)
			ch.dispatch()
			ch.mu.Unlock()
		}
	}()
	k.Packed(dst, a, b)
	returned = true
}

// envelope names the sender by its alias, which is the same in every view.
func (op *operation) envelope(source int32) p2p.Envelope {
	id, number, source := op.ch.id, int(op.number), op.ch.named.alias(source)
	if id.Tag != byNumber {
		number = int(id.Tag)
	}
	if op.ch.unaudited {
		return p2p.Envelope{Context: id.Context, Source: int(source), Tag: number}
	}
	return p2p.Envelope{Context: id.Context, Source: int(source), Tag: number<<phaseBits&p2p.MaxTag | int(op.phase)}
}

// settleAll reports whether all messages so far are complete. A caller that blocks
// waits for each itself.
func (op *operation) settleAll() bool {
	for op.settled < len(op.pending) {
		q := op.pending[op.settled].request
		if op.blocks || q.Pending() || op.err == nil && op.audit.doubt != nil {
			return false
		}
		op.settle(q.Wait())
	}
	op.pending, op.settled = op.pending[:0], 0
	return true
}

// settle takes the result of the first pending message.
func (op *operation) settle(status p2p.Status, err error) {
	st := op.pending[op.settled].step
	op.settled++
	truncated := err != nil && mpierr.ClassOf(err) == mpierr.Truncate
	switch {
	case op.err != nil || op.audit.doubt != nil:
	case status.Cancelled:
		op.abort(op.audit.verdicts[st.peer])
	case err != nil && !truncated:
		op.abort(err)
	case st.do == doRecv:
		sent, expects := digest.Digest(status.Signature), op.expects
		if op.plan.pairwise {
			expects = expects.WithType(st.of)
		}
		if (truncated || status.Bytes != st.dst.Size()) && !st.anySize || !expects.Accepts(sent) {
			op.doubtMessage(st, status.Bytes, truncated, sent, expects)
		} else if op.sends = op.sends.Forward(sent); op.at < op.schedule.shared {
			op.ch.shared.Forward(sent)
		}
	}
}

// abort ends the operation as soon as its messages let go of their buffers.
func (op *operation) abort(err error) {
	if op.err != nil {
		return
	}
	op.err = err
	op.ch.noteFailure(op.number, err)
	for _, m := range op.pending[op.settled:] {
		_ = m.request.Cancel() // sends and receives can all be cancelled
	}
	op.rouse()
}

func (op *operation) rouse() {
	op.roused.Store(true)
	op.ch.job.engine.Ring()
}

// block runs the operation to its end on the caller's goroutine.
func (op *operation) block() {
	ch := op.ch
	for ch.turn != op {
		op.await((*rousing)(op))
	}
	if !ch.begun {
		ch.begun = true
		op.begin()
	}
	for {
		switch op.advance() {
		case finished:
			return
		case inShared:
			ch.shared.PrepareToSleep()
			op.await((*sharedWait)(op))
		case inAudit:
			op.await((*rousing)(op))
		case inMessage:
			q := op.pending[op.settled].request
			ch.watch()
			ch.dispatch()
			ch.mu.Unlock()
			status, err := q.Wait()
			ch.mu.Lock()
			op.settle(status, err)
		}
	}
}

// await keeps the engine going, without the channel's lock.
func (op *operation) await(c progress.Condition) {
	ch := op.ch
	ch.watch()
	ch.mu.Unlock()
	err := ch.job.engine.WaitUntil(c)
	ch.mu.Lock()
	if err != nil { // the engine has closed, and no earlier operation will pass the turn
		if op.abort(err); op.schedule == nil {
			ch.turn, ch.begun = op, false
		}
	}
	op.roused.Store(false)
}

// rousing and sharedWait are the conditions that a caller blocks on.
type (
	rousing    operation
	sharedWait operation
)

func (op *rousing) Met() bool    { return op.roused.Load() }
func (op *sharedWait) Met() bool { return op.roused.Load() || op.ch.shared.Wait().Met() }

// Context tells the report of a hang what this rank waits in.
func (op *rousing) Context() uint64    { return op.ch.id.Context }
func (op *sharedWait) Context() uint64 { return op.ch.id.Context }

// Awaited returns the context of a task that is a collective, and the processes
// that it waits for at this step.
func Awaited(task progress.Task) (context uint64, processes []int, ok bool) {
	op, ok := task.(*operation)
	if !ok {
		return 0, nil, false
	}
	op.ch.mu.Lock()
	defer op.ch.mu.Unlock()
	if op.schedule != nil && op.inShared() {
		processes = append(processes, int(op.plan.nodes.own.ranks[op.ch.shared.Wait().Member]))
	}
	for _, m := range op.pending[op.settled:] {
		if m.request.Pending() {
			processes = append(processes, int(m.step.peer))
		}
	}
	return op.ch.id.Context, processes, true
}

// Step makes op a [progress.Task].
func (op *operation) Step() (worked, done bool, err error) {
	ch := op.ch
	ch.mu.Lock()
	before := op.mark()
	if done = op.advanceAlone(); done {
		err = ch.finish(op)
	} else {
		worked = op.mark() != before
	}
	if ch.turn != nil {
		ch.dispatch()
	}
	ch.mu.Unlock()
	return worked, done, err
}

// advanceAlone reports whether an operation for which nobody blocks has finished.
func (op *operation) advanceAlone() bool {
	switch op.advance() {
	case finished:
		return true
	case inShared:
		op.ch.shared.PrepareToSleep()
	}
	return false
}

// mark changes whenever the operation gets anywhere.
func (op *operation) mark() (mark int) {
	if op.schedule != nil && op.at < op.schedule.shared {
		mark = op.ch.shared.Progress()
	}
	return op.at<<44 + op.settled<<32 + mark
}

package coll

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// Run returns when this member's part in c is done.
func (ch *Channel) Run(c *Call) error {
	if err := ch.admit(blocking); err != nil {
		return err
	}
	return ch.run(ch.planFor(c, blocking), c.mems(), c)
}

// Start starts c. It advances while the program computes. Unless then is nil, it
// gets the result just before the request does, and must not use the channel.
func (ch *Channel) Start(c *Call, then func(error)) p2p.Request {
	if err := ch.admit(nonblocking); err != nil {
		if then != nil {
			then(err)
		}
		return ch.job.engine.Finished(p2p.Empty, err)
	}
	p := ch.planFor(c, nonblocking)
	if then == nil {
		return ch.start(p, c.mems(), c)
	}
	op := ch.enter(p, c.mems(), c)
	op.then = then
	return ch.launch(op)
}

func (c *Call) mems() *[2][]byte { return &[2][]byte{sendMem: c.Send.Mem, recvMem: c.Recv.Mem} }

// A Plain is a call without layouts, whose buffers are whole arrays of one type. Most
// calls are. It fits the registers, where filling in a Call takes longer than many a call.
type Plain struct {
	Kind Kind
	Root int32
	Type *datatype.Type // its extent is not 0
	Op   *reduce.Op
}

func (c Plain) call(send, recv []byte) Call {
	buffer := func(mem []byte) datatype.Buffer {
		return datatype.Buffer{Mem: mem, Count: len(mem) / c.Type.Extent(), Type: c.Type}
	}
	return Call{Kind: c.Kind, Root: int(c.Root), Op: c.Op, Send: buffer(send), Recv: buffer(recv)}
}

// RunPlain is Run. mems holds the memory to send from, and then that to receive into.
// While a job is recorded, its place is taken by RunRecorded.
func (ch *Channel) RunPlain(c Plain, mems *[2][]byte) error {
	if ch.mu.Lock(); ch.ailing || ch.blocked { // admit, without its call
		if err := ch.refuse(blocking); err != nil {
			return err
		}
	}
	p := ch.lastPlan
	if p == nil || p.kind != c.Kind || !p.key.isPlain(c, blocking, mems) {
		p = ch.planPlain(c, blocking, mems)
	}
	return ch.run(p, mems, nil)
}

// StartPlain is Start.
func (ch *Channel) StartPlain(c Plain, mems *[2][]byte) p2p.Request {
	defer recorder.Enter().Leave()
	if err := ch.admit(nonblocking); err != nil {
		return ch.job.engine.Finished(p2p.Empty, err)
	}
	return ch.start(ch.planPlain(c, nonblocking, mems), mems, nil)
}

func (ch *Channel) planPlain(c Plain, f form, mems *[2][]byte) *plan {
	if ch.cache != nil {
		for _, p := range ch.cache.plans[c.Kind] {
			if p.key.isPlain(c, f, mems) {
				return p
			}
		}
	}
	call := c.call(mems[sendMem], mems[recvMem])
	p := ch.planFor(&call, f)
	p.key.plain = true
	return p
}

// run and start are entered with the lock held, and unlock.
func (ch *Channel) run(p *plan, mems *[2][]byte, c *Call) (err error) {
	if p.direct == nil || !ch.unfinished.Empty() {
		err = ch.complete(ch.enter(p, mems, c))
	} else if number, d := ch.number(p); !ch.shared.Run(p.direct, number, d.WithType(p.sentType), d.WithType(p.receivedType), true, mems) {
		err = ch.complete(ch.carryOn(p, mems))
	}
	ch.mu.Unlock()
	return err
}

func (ch *Channel) start(p *plan, mems *[2][]byte, c *Call) p2p.Request {
	if p.direct == nil || !ch.unfinished.Empty() {
		return ch.launch(ch.enter(p, mems, c))
	}
	if number, d := ch.number(p); ch.shared.Run(p.direct, number, d.WithType(p.sentType), d.WithType(p.receivedType), false, mems) {
		ch.mu.Unlock()
		return ch.job.engine.Finished(p2p.Empty, nil)
	}
	op := ch.carryOn(p, mems)
	ch.shared.PrepareToSleep()
	ch.watch()
	ch.mu.Unlock()
	return ch.job.engine.Start(op)
}

// carryOn returns the operation for a direct plan that has stopped halfway.
func (ch *Channel) carryOn(p *plan, mems *[2][]byte) *operation {
	op := ch.queue(p, ch.ledger.Count(), working)
	op.schedule, ch.begun = &p.schedules[throughNode], true
	op.mems[sendMem], op.mems[recvMem] = mems[sendMem], mems[recvMem]
	return op
}

// complete blocks until op has finished.
func (ch *Channel) complete(op *operation) error {
	ch.blocked, op.blocks = true, true
	if ch.turn != op {
		ch.dispatch()
	}
	op.block()
	ch.blocked = false
	err := ch.finish(op)
	ch.dispatch()
	return err
}

// launch returns the request of op, and unlocks.
func (ch *Channel) launch(op *operation) (q p2p.Request) {
	engine := ch.job.engine
	if ch.turn != op || ch.overlapping >= maxBegun {
		op.promise = engine.Promise()
		q = op.promise.Request
	} else {
		ch.begun = true
		if op.begin(); op.advanceAlone() {
			q = engine.Finished(p2p.Empty, ch.finish(op))
		} else {
			ch.watch()
			q = engine.Start(op)
		}
	}
	ch.dispatch()
	ch.mu.Unlock()
	return q
}

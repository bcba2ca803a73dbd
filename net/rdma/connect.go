package rdma

import (
	"cmp"
	"encoding/binary"
	"errors"

	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/net/verbs"
)

// Two ranks connect by trading the numbers of their queue pairs in an
// introduction. Each makes its pair for the other only once, so it does no harm
// if both call at the same time.

var errTurnedDown = errors.New("it could not set up a queue pair")

// closing is the reply of a rank that has passed its last barrier. That is a
// hang-up, which a caller in Finalize does not mind.
const closing = "closing"

// connected reports whether the pair is ready, and sees to it that it will be.
func (e *endpoint) connected() bool {
	if e.ready.Load() {
		return true
	}
	if t := e.t; !e.called {
		e.called = true
		t.workers.Go(func() {
			if err := e.introduce(); err != nil {
				t.postpone(func() { t.unreached = append(t.unreached, failure{e, err}) })
			}
		})
	}
	return false
}

// introduce returns once the pair is ready.
func (e *endpoint) introduce() error {
	if err := e.call(); err != nil {
		return e.t.site.Unreachable(e.peer, err)
	}
	return nil
}

func (e *endpoint) call() error {
	t := e.t
	address, err := t.site.Lookup(e.peer)
	if err != nil {
		return err
	}
	pair, err := e.create()
	if err != nil {
		return err
	}
	ctx, cancel := t.site.Connecting(t.open)
	defer cancel()
	request := binary.LittleEndian.AppendUint32(nil, uint32(t.rank))
	reply, err := t.device.Introduce(ctx, verbs.Address(address), binary.LittleEndian.AppendUint32(request, pair))
	if err != nil {
		return err
	}
	if string(reply) == closing {
		return transport.ErrHungUp
	}
	if len(reply) != 4 {
		return errTurnedDown
	}
	return e.join(verbs.Address(address), binary.LittleEndian.Uint32(reply))
}

// answer is the other side of call. An empty reply turns the caller down.
func (t *module) answer(request []byte) []byte {
	select {
	case <-t.started:
	case <-t.open.Done():
	}
	if t.open.Err() != nil {
		return []byte(closing)
	}
	if len(request) != 8 || !t.site.IsPeer(uint64(binary.LittleEndian.Uint32(request))) {
		return nil
	}
	e := t.endpoint(int(binary.LittleEndian.Uint32(request)))
	address, errLookup := t.site.Lookup(e.peer)
	pair, errCreate := e.create()
	if cmp.Or(errLookup, errCreate) != nil || e.join(verbs.Address(address), binary.LittleEndian.Uint32(request[4:])) != nil {
		return nil
	}
	return binary.LittleEndian.AppendUint32(nil, pair)
}

// create makes the queue pair and its buffers if need be, and returns its number.
func (e *endpoint) create() (uint32, error) {
	e.setUp.Lock()
	defer e.setUp.Unlock()
	if e.pair != nil {
		return e.pair.Number(), nil
	}
	t := e.t
	e.slots = make([]byte, (receiveSlots+window)*slotSize)
	region, err := t.domain.Register(e.slots, verbs.LocalWrite)
	if err != nil {
		return 0, err
	}
	e.key = region.LocalKey()
	e.pair, err = t.domain.NewQueuePair(verbs.QueuePairConfig{
		SendCompletions: t.completions, SendDepth: sendDepth,
		ReceiveCompletions: t.completions, ReceiveDepth: receiveSlots,
	})
	if err != nil {
		return 0, err
	}
	err = e.pair.Init(rights)
	for slot := 0; slot < receiveSlots && err == nil; slot++ {
		err = e.postReceive(slot)
	}
	return e.pair.Number(), err
}

// join makes the pair ready, if need be.
func (e *endpoint) join(peer verbs.Address, number uint32) error {
	e.setUp.Lock()
	defer e.setUp.Unlock()
	if e.ready.Load() {
		return nil
	}
	// With credits, a missing receive is a fault, and retrying would only hide it.
	const rnrTimer, rnrRetry = 0, 0
	if err := cmp.Or(e.pair.ReadyToReceive(peer, number, rnrTimer), e.pair.ReadyToSend(e.t.site.Liveness, rnrRetry)); err != nil {
		return err
	}
	e.ready.Store(true)
	e.t.postpone(func() { e.t.connected = append(e.t.connected, e) })
	return nil
}

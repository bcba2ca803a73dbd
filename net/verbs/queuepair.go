package verbs

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// State is the state of a queue pair.
type State uint8

// The states. A pair goes through the first four in order, and from any to
// StateError or StateReset.
const (
	StateReset State = iota
	StateInit
	StateReadyToReceive
	StateReadyToSend
	StateError
)

// String returns the state's usual abbreviation.
func (s State) String() string {
	if s > StateError {
		return fmt.Sprintf("state %d", uint8(s))
	}
	return [...]string{"RESET", "INIT", "RTR", "RTS", "ERR"}[s]
}

// RetryForever is the receiver-not-ready retry count that never runs out.
const RetryForever = 7

// QueuePairConfig describes a queue pair.
type QueuePairConfig struct {
	// The two completion queues may be the same.
	SendCompletions, ReceiveCompletions *CompletionQueue

	// SendDepth bounds the requests that are posted and not retired. Polling a
	// request's completion retires it, and the unsignaled ones before it.
	SendDepth int

	// ReceiveDepth bounds the posted receives, unless SharedReceives supplies them.
	ReceiveDepth   int
	SharedReceives *SharedReceiveQueue
}

// A QueuePair is one end of a reliable connection.
type QueuePair struct {
	resource
	domain   *ProtectionDomain
	config   QueuePairConfig
	number   uint32
	receives *receiveQueue

	state      State
	cause      error // of StateError
	access     Access
	peer       location
	peerNumber uint32

	// Each direction has a TCP connection of its own, so that a request that
	// must wait holds up no response.
	requester *requester
	responder responder
}

// NewQueuePair returns a pair in StateReset.
func (pd *ProtectionDomain) NewQueuePair(config QueuePairConfig) (*QueuePair, error) {
	if config.SendCompletions == nil || config.ReceiveCompletions == nil {
		return nil, fmt.Errorf("%w: a queue pair needs both of its completion queues", ErrInvalid)
	}
	err := checkDepth("send queue", config.SendDepth)
	if config.SharedReceives == nil {
		err = cmp.Or(err, checkDepth("receive queue", config.ReceiveDepth))
	}
	if err != nil {
		return nil, err
	}
	d := pd.device
	qp := &QueuePair{resource: resource{device: d}, domain: pd, config: config}
	qp.requester, qp.responder.pair = newRequester(qp), qp
	if config.SharedReceives != nil {
		qp.receives = &config.SharedReceives.queue
	} else {
		qp.receives = &receiveQueue{domain: pd, posted: newRing[receive](config.ReceiveDepth)}
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	for _, r := range qp.uses() {
		if r.device != d {
			return nil, fmt.Errorf("%w: a queue belongs to another device", ErrInvalid)
		}
		if err := r.usable(); err != nil {
			return nil, err
		}
	}
	for _, r := range qp.uses() {
		r.users++
	}
	for qp.number == 0 || d.pairs[qp.number] != nil {
		d.lastPair++
		qp.number = d.lastPair
	}
	d.pairs[qp.number] = qp
	return qp, nil
}

func (qp *QueuePair) uses() []*resource {
	used := []*resource{&qp.domain.resource, &qp.config.SendCompletions.resource, &qp.config.ReceiveCompletions.resource}
	if srq := qp.config.SharedReceives; srq != nil {
		used = append(used, &srq.resource)
	}
	return used
}

// Number returns the number by which peers and completions name the pair.
func (qp *QueuePair) Number() uint32 { return qp.number }

// State returns the pair's state.
func (qp *QueuePair) State() State {
	qp.device.mu.Lock()
	defer qp.device.mu.Unlock()
	return qp.state
}

// Err says why the pair is in StateError, in more detail than a [Status]. In
// other states it is nil.
func (qp *QueuePair) Err() error {
	qp.device.mu.Lock()
	defer qp.device.mu.Unlock()
	return qp.cause
}

// locked runs f with the device's lock, unless the pair is closed.
func (qp *QueuePair) locked(f func() error) error {
	qp.device.mu.Lock()
	defer qp.device.mu.Unlock()
	if err := qp.usable(); err != nil {
		return err
	}
	return f()
}

// advance enters the next state, and then runs set.
func (qp *QueuePair) advance(to State, set func()) error {
	return qp.locked(func() error {
		if qp.state != to-1 {
			return fmt.Errorf("%w: %v is entered from %v, not from %v", ErrState, to, to-1, qp.state)
		}
		qp.state = to
		set()
		return nil
	})
}

// Init enters StateInit, where receives may be posted. The remote rights in
// access are the operations that the peer may ask of this pair.
func (qp *QueuePair) Init(access Access) error {
	if access&^allAccess != 0 {
		return fmt.Errorf("%w: unknown rights %#x", ErrInvalid, access)
	}
	return qp.advance(StateInit, func() { qp.access = access })
}

// ReadyToReceive enters StateReadyToReceive, where the pair serves the requests
// of one pair of the peer's. A message that finds no receive waits rnrTimer for
// each of its sender's retries.
func (qp *QueuePair) ReadyToReceive(peer Address, number uint32, rnrTimer time.Duration) error {
	where, err := peer.parse()
	if err != nil {
		return err
	}
	if rnrTimer < 0 || rnrTimer > time.Hour {
		return fmt.Errorf("%w: a receiver-not-ready timer of %v is not from 0 to 1h", ErrInvalid, rnrTimer)
	}
	return qp.advance(StateReadyToReceive, func() {
		qp.peer, qp.peerNumber, qp.responder.rnrTimer = where, number, rnrTimer
	})
}

// ReadyToSend enters StateReadyToSend, where requests may be posted.
//
// A request fails with [RetryExceeded] when the peer has been silent for
// timeout, which counts as at least 200 ms; zero means never. A message that
// finds no receive is retried rnrRetry times, from 0 to [RetryForever].
func (qp *QueuePair) ReadyToSend(timeout time.Duration, rnrRetry int) error {
	if timeout < 0 || rnrRetry < 0 || rnrRetry > RetryForever {
		return fmt.Errorf("%w: the timeout %v is negative, or the retry count %d is not from 0 to %d",
			ErrInvalid, timeout, rnrRetry, RetryForever)
	}
	if timeout > 0 {
		timeout = max(timeout, 4*tick)
	}
	return qp.advance(StateReadyToSend, func() { qp.requester.timeout, qp.requester.rnrRetry = timeout, uint8(rnrRetry) })
}

// Flush enters StateError, so that all outstanding work completes as [Flushed].
func (qp *QueuePair) Flush() error {
	return qp.locked(func() error {
		qp.fail(errors.New("flushed by the program"))
		return nil
	})
}

// Reset enters StateReset. Outstanding work gets no completion.
func (qp *QueuePair) Reset() error {
	return qp.locked(func() error {
		qp.reset()
		qp.requester = newRequester(qp) // unpolled completions still point at the old one
		return nil
	})
}

// Close ends the pair. Outstanding work gets no completion.
func (qp *QueuePair) Close() error {
	return qp.locked(func() error {
		qp.destroy()
		return nil
	})
}

// PostSend queues requests, and starts on them. It stops at the first that it
// rejects, whose index is accepted. The buffers of a request are the device's
// until it, or a later one, has completed; the Segments slice itself is not.
func (qp *QueuePair) PostSend(requests ...SendRequest) (accepted int, err error) {
	err = qp.locked(func() error {
		if qp.state < StateReadyToSend {
			return fmt.Errorf("%w: sends are posted in %v, not in %v", ErrState, StateReadyToSend, qp.state)
		}
		defer qp.requester.start()
		for ; accepted < len(requests); accepted++ {
			if err := qp.requester.post(&requests[accepted]); err != nil {
				return err
			}
		}
		return nil
	})
	return accepted, err
}

// PostReceive queues receives, which messages take in order. It stops at the
// first that it rejects, whose index is accepted.
func (qp *QueuePair) PostReceive(requests ...ReceiveRequest) (accepted int, err error) {
	err = qp.locked(func() error {
		switch {
		case qp.config.SharedReceives != nil:
			return fmt.Errorf("%w: this pair's receives are posted to its shared queue", ErrInvalid)
		case qp.state == StateReset:
			return fmt.Errorf("%w: receives are posted from %v on, not in %v", ErrState, StateInit, qp.state)
		case qp.state == StateError:
			defer qp.dropReceives(true)
		default:
			defer qp.receives.feed()
		}
		accepted, err = qp.receives.post(requests)
		return err
	})
	return accepted, err
}

func (qp *QueuePair) serves() bool {
	return qp.state == StateReadyToReceive || qp.state == StateReadyToSend
}

// fail enters StateError.
func (qp *QueuePair) fail(cause error) {
	if qp.state == StateError {
		return
	}
	qp.state, qp.cause = StateError, fmt.Errorf("verbs: %w", cause)
	qp.requester.disconnect()
	qp.requester.flush()
	if qp.responder.phase != refusing { // a refusal must still reach the peer
		qp.responder.disconnect()
	}
	qp.dropReceives(true)
}

func (qp *QueuePair) reset() {
	qp.state, qp.cause = StateReset, nil
	qp.requester.disconnect()
	qp.responder.disconnect()
	qp.dropReceives(false)
}

func (qp *QueuePair) destroy() {
	qp.reset()
	qp.closed = true
	delete(qp.device.pairs, qp.number)
	for _, r := range qp.uses() {
		r.users--
	}
}

// dropReceives ends the receives that are this pair's alone.
func (qp *QueuePair) dropReceives(complete bool) {
	r := &qp.responder
	for r.holding || qp.config.SharedReceives == nil && r.take() {
		if complete {
			r.complete(Completion{Status: Flushed})
		}
		r.letGo()
	}
}

package fabric

// Each of these returns ErrAgain if the provider cannot take the operation now. Once it
// has, the slot is the provider's until Poll returns its Completion.

// A message holds the arguments of an operation with flags, during its call.
type message struct {
	send       fiMsgSend
	rma        fiMsgRma
	local      iovec
	descriptor uintptr
	remote     fiRmaIov
}

// A Target is a place in a peer's Region.
type Target struct {
	Peer      Address
	Addr, Key uint64
}

// Buffer returns the bytes that a slot sends or receives.
func (e *Endpoint) Buffer(slot int) []byte {
	return e.memory[slot*slotSize:][:e.MaxMessage:e.MaxMessage]
}

func (e *Endpoint) start(slot int) uintptr { return at(&e.memory[slot*slotSize]) }

func (e *Endpoint) context(slot int) uintptr { return e.contexts + uintptr(slot)*contextSize }

// Receive takes a message from any peer into a slot.
func (e *Endpoint) Receive(slot int) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.library.failure("fi_recv",
		e.callRaw(e.ep.msg.recv, at(e.ep), e.start(slot), uintptr(e.MaxMessage), e.slots.descriptor, fiAddrUnspec, e.context(slot)))
}

// Injects reports whether a message of n bytes is short enough for Inject.
func (e *Endpoint) Injects(n int) bool { return n <= e.inject }

// Inject is a Send that leaves the slot with the caller, and has no Completion even if it fails.
func (e *Endpoint) Inject(slot, n int, to Address) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.library.failure("fi_inject", e.callRaw(e.ep.msg.inject, at(e.ep), e.start(slot), uintptr(n), uintptr(to)))
}

// Send sends the first n bytes of a slot.
func (e *Endpoint) Send(slot, n int, to Address) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.library.failure("fi_send",
		e.callRaw(e.ep.msg.send, at(e.ep), e.start(slot), uintptr(n), e.slots.descriptor, uintptr(to), e.context(slot)))
}

// Transmit is a Send that completes only once the message needs this endpoint no more.
func (e *Endpoint) Transmit(slot, n int, to Address) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	m := &e.message
	m.local, m.descriptor = iovec{iovBase: e.start(slot), iovLen: uintptr(n)}, e.slots.descriptor
	m.send = fiMsgSend{msgIov: &m.local, desc: &m.descriptor, iovCount: 1, addr: to, context: e.context(slot)}
	return e.library.failure("fi_sendmsg", e.callRaw(e.ep.msg.sendmsg, at(e.ep), at(&m.send), fiCompletion|fiTransmitComplete))
}

// Read fills local, which lies in a region or, if that is nil, in the slot's Buffer.
// The caller keeps it alive.
func (e *Endpoint) Read(slot int, local []byte, in *Region, from Target) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.library.failure("fi_readmsg", e.callRaw(e.ep.rma.readmsg, at(e.ep), e.describe(slot, local, in, from), fiCompletion))
}

// Write is the opposite of Read. It completes once the bytes are in the peer's memory.
func (e *Endpoint) Write(slot int, local []byte, in *Region, to Target) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.library.failure("fi_writemsg", e.callRaw(e.ep.rma.writemsg, at(e.ep), e.describe(slot, local, in, to), fiCompletion|fiDeliveryComplete))
}

func (e *Endpoint) describe(slot int, local []byte, in *Region, t Target) uintptr {
	if in == nil {
		in = e.slots
	}
	m := &e.message
	m.local, m.descriptor = iovec{iovBase: at(&local[0]), iovLen: uintptr(len(local))}, in.descriptor
	m.remote = fiRmaIov{addr: t.Addr, len: uintptr(len(local)), key: t.Key}
	m.rma = fiMsgRma{msgIov: &m.local, desc: &m.descriptor, iovCount: 1, addr: t.Peer, rmaIov: &m.remote, rmaIovCount: 1, context: e.context(slot)}
	return at(&m.rma)
}

func (e *Endpoint) cancel(slot int) { e.callRaw(e.ep.ops.cancel, at(e.ep), e.context(slot)) }

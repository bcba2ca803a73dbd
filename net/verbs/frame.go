package verbs

import (
	"encoding/binary"
	"errors"
)

var errProtocol = errors.New("the peer broke the protocol")

// request is the frame that opens a work request on the wire. The bytes of a
// send or a write follow it.
type request struct {
	opcode    Opcode
	wantsAck  bool
	immediate uint32
	length    int
	key       uint32
	addr      uint64
	operand   uint64 // what an atomic adds, or compares with
	swap      uint64
}

const (
	requestSize = 40
	wordSize    = 8
)

func (r *request) encode(b *[requestSize]byte) []byte {
	b[0], b[1] = byte(r.opcode), 0
	if r.wantsAck {
		b[1] = 1
	}
	binary.LittleEndian.PutUint32(b[4:], r.immediate)
	binary.LittleEndian.PutUint32(b[8:], uint32(r.length))
	binary.LittleEndian.PutUint32(b[12:], r.key)
	binary.LittleEndian.PutUint64(b[16:], r.addr)
	binary.LittleEndian.PutUint64(b[24:], r.operand)
	binary.LittleEndian.PutUint64(b[32:], r.swap)
	return b[:]
}

// decodeRequest reads requestSize bytes, and reports whether a device could have sent them.
func decodeRequest(b []byte) (request, bool) {
	r := request{
		opcode:    Opcode(b[0]),
		wantsAck:  b[1] == 1,
		immediate: binary.LittleEndian.Uint32(b[4:]),
		length:    int(binary.LittleEndian.Uint32(b[8:])),
		key:       binary.LittleEndian.Uint32(b[12:]),
		addr:      binary.LittleEndian.Uint64(b[16:]),
		operand:   binary.LittleEndian.Uint64(b[24:]),
		swap:      binary.LittleEndian.Uint64(b[32:]),
	}
	return r, r.opcode.postable() && b[1] <= 1 && b[2]|b[3] == 0 &&
		r.length <= MaxMessage && (!r.opcode.atomic() || r.length == wordSize)
}

// response is the frame that goes back. It says that the first done requests
// of the connection have succeeded. Of the next one it may give either the
// failure, or the length of the bytes fetched, which then follow.
type response struct {
	status Status
	length int
	done   uint64
}

const responseSize = 16

func (r response) encode(b *[responseSize]byte) []byte {
	binary.LittleEndian.PutUint32(b[0:], uint32(r.status))
	binary.LittleEndian.PutUint32(b[4:], uint32(r.length))
	binary.LittleEndian.PutUint64(b[8:], r.done)
	return b[:]
}

// decodeResponse reads responseSize bytes, and reports whether a device could have sent them.
func decodeResponse(b []byte) (response, bool) {
	r := response{Status(b[0]), int(binary.LittleEndian.Uint32(b[4:])), binary.LittleEndian.Uint64(b[8:])}
	switch r.status {
	case Success:
		return r, b[1]|b[2]|b[3] == 0 && r.length <= MaxMessage
	case RemoteInvalidRequest, RemoteAccessError, RemoteOperationError, ReceiverRetryExceeded:
		return r, b[1]|b[2]|b[3] == 0 && r.length == 0
	}
	return r, false
}

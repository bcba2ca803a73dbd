package ofi

import "encoding/binary"

type kind uint8

const (
	// hello and notice have no number. The sender of any but a hello has heard from its peer.
	hello        kind = iota
	notice            // a heartbeat, or only its count of what was taken
	opening           // a header, and the first bytes of its message
	continuation      // more bytes
	goodbye           // the last that its sender sends
)

// A preface opens every fragment. It is short, so that providers inject short messages.
type preface struct {
	cookie uint64 // the receiver's
	from   int    // below 1<<rankBits
	kind   kind
	number uint32 // the numbered fragments that went before
	taken  uint32 // the receiver's that the sender has delivered
}

const (
	prefaceSize = 20
	rankBits    = 28
)

func (p preface) put(dst []byte) {
	binary.LittleEndian.PutUint64(dst, p.cookie)
	binary.LittleEndian.PutUint32(dst[8:], uint32(p.kind)<<rankBits|uint32(p.from))
	binary.LittleEndian.PutUint32(dst[12:], p.number)
	binary.LittleEndian.PutUint32(dst[16:], p.taken)
}

func prefaceOf(src []byte) preface {
	word := binary.LittleEndian.Uint32(src[8:])
	return preface{binary.LittleEndian.Uint64(src), int(word & (1<<rankBits - 1)), kind(word >> rankBits),
		binary.LittleEndian.Uint32(src[12:]), binary.LittleEndian.Uint32(src[16:])}
}

package digest

import (
	"encoding/binary"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// A Digest has three fields: a code of the call, a code of all calls up to it,
// and the Type of the data. The last two match anything where they are 0.
//
// The call's code is linear modulo a prime, so calls that differ in just one of
// the root, the operator and the element always get different codes. So do two
// sizes, unless they differ by a multiple of the prime; the history tells most of those apart.
type Digest uint32

const (
	typeBits     = 8
	historyBits  = 7
	typeMask     = 1<<typeBits - 1
	historyMask  = (1<<historyBits - 1) << typeBits
	callShift    = typeBits + historyBits
	callModulus  = 1<<(32-callShift) - 1 // 131071, a prime
	historyCodes = 1<<historyBits - 1
)

// A Type is a datatype's code cut to a byte. It is exact unless the type mixes elements.
type Type uint8

const (
	firstStruct Type = 64
	// several is the Type of data that came from senders of different types.
	several Type = typeMask
)

// TypeOf keeps Untyped as 0.
func TypeOf(c datatype.Code) Type {
	if c < datatype.Code(firstStruct) {
		return Type(c)
	}
	return firstStruct + Type(c%datatype.Code(several-firstStruct))
}

// Agrees reports whether data of one type may be received as the other.
func (t Type) Agrees(other Type) bool { return t == other || t == 0 || other == 0 }

func (t Type) String() string {
	switch {
	case t == several:
		return "several types"
	case t >= firstStruct:
		return "a struct"
	}
	return datatype.Code(t).String()
}

// Type returns the type of the data.
func (d Digest) Type() Type { return Type(d) }

// WithType replaces it.
func (d Digest) WithType(t Type) Digest { return d&^typeMask | Digest(t) }

// SameCall reports whether both digests could be of one call, whatever their types.
func (d Digest) SameCall(other Digest) bool {
	return (d^other)>>callShift == 0 && ((d^other)&historyMask == 0 || d&historyMask == 0 || other&historyMask == 0)
}

// Accepts reports whether a rank that expects d may use data that came with sent.
func (d Digest) Accepts(sent Digest) bool { return d.SameCall(sent) && d.Type().Agrees(sent.Type()) }

// Forward returns the digest to send once data that came with received may be part of it.
func (d Digest) Forward(received Digest) Digest {
	if !d.Type().Agrees(received.Type()) {
		return d.WithType(several)
	}
	return d | received&typeMask
}

// A Call is a Summary with its codes worked out.
type Call struct {
	Summary
	code   Digest
	shared uint64 // a hash of what every rank knows of the call
}

// Seal works out the codes. The Summary must not change afterwards.
func (c *Call) Seal() {
	name := uint64(c.Operation)
	for at := 0; at < len(c.Name); at += 8 {
		name = Mix(name, binary.LittleEndian.Uint64(c.Name[at:]))
	}
	var operand uint64 // the types of a reduction must be equal, so they can be hashed
	if c.Op != 0 && c.Size != 0 {
		operand = uint64(c.Sent)<<8 | uint64(c.Element)
	}
	sum := name>>32 + uint64(c.Root+1)*40503 + uint64(c.Op)*9973 + operand*577 + uint64(c.Layout)*7 + uint64(c.Size+1)%callModulus*65537
	c.code, c.shared = Digest(sum%callModulus)<<callShift, name
	if c.Flags&Partial == 0 {
		c.shared = Mix(Mix(name, sum), uint64(c.Size))
	}
}

// Mix is a hash of two words.
func Mix(a, b uint64) uint64 {
	x := (a ^ a>>31 + b + 1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>29) * 0xbf58476d1ce4e5b9
	return x ^ x>>32
}

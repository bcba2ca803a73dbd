package datatype

import (
	"fmt"
	"math/bits"
)

// A Code stands for a type signature, repeated without end. So it does not depend
// on layout or count: two buffers of equal size have the same signature if their
// types have the same code. A complex number counts as two floats.
//
// The code of a type with one kind of element is exact. That of a mix holds its
// first two kinds and a hash, so one wrong pair in two million passes.
type Code uint32

// Untyped is the code of bytes, packed data and empty types, which match anything.
const Untyped Code = 0

const (
	codeKindBits = 5
	codeHashBits = 31 - 2*codeKindBits
	mixedCode    = 1 << 31

	// codedBFloat16 stands for BFloat16, which does not fit in codeKindBits. The
	// number is free, because a pair is coded as its members.
	codedBFloat16 = LocInt8
)

// Agrees reports whether whole instances with the two codes may be exchanged.
func (c Code) Agrees(other Code) bool { return c == other || c == Untyped || other == Untyped }

// String names the elements, as far as the code tells.
func (c Code) String() string {
	const mask = 1<<codeKindBits - 1
	switch {
	case c == Untyped:
		return "bytes"
	case c < mixedCode:
		return codedKind(c - 1).String()
	}
	return fmt.Sprintf("a struct (%s, %s, ...; signature %06x)",
		codedKind(c>>(codeHashBits+codeKindBits)&mask), codedKind(c>>codeHashBits&mask), uint32(c)&(1<<codeHashBits-1))
}

func codedKind(field Code) Kind {
	if Kind(field) == codedBFloat16 {
		return BFloat16
	}
	return Kind(field)
}

// Code returns the code of t's signature. A nil type is Untyped.
func (t *Type) Code() Code {
	if t == nil {
		return Untyped
	}
	return t.code
}

// Accepts reports whether instances of t may receive a message of size bytes
// whose type has the code sent. The message may end within an instance.
func (t *Type) Accepts(sent Code, size int) bool {
	if size == 0 || sent.Agrees(t.Code()) {
		return true
	}
	prefix := t.digest
	prefix.series = periodic(t.prefixSum(size), size)
	return sent.Agrees(prefix.code())
}

// A digest reads the packed bytes of an endless run of instances as a power
// series: byte i adds weight(its kind) × base^i, modulo a prime. One instance and
// any number of them then have the same sum.
type digest struct {
	series        uint64
	first, second Kind // the first two that differ; the same if none does
	untyped       bool // it holds Byte or Packed
}

const (
	prime = 1<<61 - 1
	base  = 37 // a primitive root, so no power up to MaxSize is 1
)

func mulMod(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return ((hi<<3 | lo>>61) + lo&prime) % prime
}

func powMod(x uint64, n int) uint64 {
	result := uint64(1)
	for ; n > 0; n, x = n/2, mulMod(x, x) {
		if n%2 == 1 {
			result = mulMod(result, x)
		}
	}
	return result
}

// stretch returns what the first n bytes add, if they are whole periods of a series.
func stretch(series uint64, n int) uint64 {
	return mulMod(series, (1+prime-powMod(base, n))%prime)
}

// periodic returns the series that repeats size bytes with that sum.
func periodic(sum uint64, size int) uint64 { return mulMod(sum, powMod(stretch(1, size), prime-2)) }

func weight(k Kind) uint64 { return powMod(goldenRatio%prime, int(k)+1) }

func (d digest) code() Code {
	switch {
	case d.untyped:
		return Untyped
	case d.series != weight(d.first):
		return mixedCode | (Code(d.first)<<codeKindBits|Code(d.second))<<codeHashBits | Code(d.series*goldenRatio>>(64-codeHashBits))
	case d.first == Uint8: // Go's byte
		return Untyped
	}
	return Code(d.first) + 1
}

// sameAs maps a kind to the one that it is compared as.
var sameAs = map[Kind]Kind{
	Complex32: Float16, Complex64: Float32, Complex128: Float64, Complex256: Float128, ComplexLongDouble: LongDouble, Char: Int8,
	BFloat16: codedBFloat16,
}

func (t *Type) setScalarCode() {
	k, ok := sameAs[t.kind]
	if !ok {
		k = t.kind
	}
	t.digest = digest{series: weight(k), first: k, second: k, untyped: k == Byte || k == Packed}
	t.code = t.digest.code()
}

// setCode follows the last appendTerm.
func (t *Type) setCode() {
	if len(t.terms) == 0 {
		return
	}
	t.digest, t.code = t.terms[0].of.digest, t.terms[0].of.code
	if len(t.terms) == 1 {
		return
	}
	d := &t.digest
	for _, term := range t.terms[1:] {
		next := term.of.digest
		d.untyped = d.untyped || next.untyped
		if d.second == d.first {
			d.second = next.first
		}
		if d.second == d.first {
			d.second = next.second
		}
	}
	d.series = periodic(t.termsSum(t.size), t.size)
	t.code = d.code()
}

// prefixSum returns what the first n bytes of a run of instances add.
func (t *Type) prefixSum(n int) uint64 {
	rest := n % t.size
	if rest == 0 || t.digest.first == t.digest.second {
		return stretch(t.digest.series, n)
	}
	return (stretch(t.digest.series, n-rest) + mulMod(powMod(base, n-rest), t.termsSum(rest))) % prime
}

// termsSum is prefixSum within one instance.
func (t *Type) termsSum(n int) (sum uint64) {
	at, power := 0, uint64(1)
	for i := 0; at < n; i++ {
		length := min(t.terms[i].end[inBytes], n) - at
		sum = (sum + mulMod(power, t.terms[i].of.prefixSum(length))) % prime
		at, power = at+length, mulMod(power, powMod(base, length))
	}
	return sum
}

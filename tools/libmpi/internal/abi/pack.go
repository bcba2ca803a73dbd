package abi

import (
	"strings"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// advance returns the next n bytes of a buffer of packed data, and moves its position past them.
func advance(packed Addr, size int, position Ints, n int) []byte {
	at := position.get()
	switch {
	case at < 0 || at > size:
		fail(mpierr.Arg, "position %d lies outside the packed buffer of %d bytes", at, size)
	case n > size-at:
		fail(mpierr.Truncate, "the data takes %d packed bytes, but only %d are left after position %d", n, size-at, at)
	}
	mem := packed.span(at, at+n)
	position.set(at + n)
	return mem
}

func needExternal32(representation string) {
	if !strings.EqualFold(representation, "external32") {
		fail(mpierr.UnsupportedDatarep, "cannot pack as %q; use external32", representation)
	}
}

func mpiPack(b datatype.Buffer, packed Addr, size int, position Ints, _ *Comm) {
	b.Pack(advance(packed, size, position, b.Size()), 0)
}

func mpiUnpack(packed Addr, size int, position Ints, b datatype.Buffer, _ *Comm) {
	b.Unpack(advance(packed, size, position, b.Size()), 0)
}

func mpiPackSize(count int, t *Datatype, _ *Comm) (int, error) {
	_, _, err := t.Span(count)
	return count * t.Size(), err
}

func mpiPackExternal(representation string, b datatype.Buffer, packed Addr, size int, position Ints) {
	needExternal32(representation)
	b.PackExternal(advance(packed, size, position, b.ExternalSize()), 0)
}

func mpiUnpackExternal(representation string, packed Addr, size int, position Ints, b datatype.Buffer) {
	needExternal32(representation)
	b.UnpackExternal(advance(packed, size, position, b.ExternalSize()), 0)
}

func mpiPackExternalSize(representation string, count int, t *Datatype) (int, error) {
	needExternal32(representation)
	_, _, err := t.Span(count)
	return count * t.ExternalSize(), err
}

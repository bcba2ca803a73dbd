package fileio

import (
	"math/bits"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Mode is a set of access modes.
type Mode int

// The modes, with the values of the MPI 5.0 ABI.
const (
	Append Mode = 1 << iota
	Create
	DeleteOnClose
	Exclusive
	ReadOnly
	ReadWrite
	Sequential
	UniqueOpen
	WriteOnly

	allModes = WriteOnly<<1 - 1
)

// modeNames has the name of each bit.
var modeNames = [...]string{"append", "create", "delete-on-close", "exclusive", "read-only", "read-write", "sequential", "unique-open", "write-only"}

func describeMode(o operands) string {
	var names []string
	for bit, name := range modeNames {
		if Mode(o[0]).has(1 << bit) {
			names = append(names, name)
		}
	}
	return "the mode " + strings.Join(names, "|")
}

func (m Mode) has(some Mode) bool { return m&some != 0 }

func (m Mode) check() error {
	switch {
	case m&^allModes != 0:
		return mpierr.Amode.Errorf("%#x is no set of access modes; combine only the named ones", int(m))
	case bits.OnesCount(uint(m&(ReadOnly|WriteOnly|ReadWrite))) != 1:
		return mpierr.Amode.Errorf("the access mode needs exactly one of read-only, write-only and read-write")
	case m.has(ReadOnly) && m.has(Create|Exclusive):
		return mpierr.Amode.Errorf("a read-only file cannot be created; drop the create and exclusive modes, or open it for writing")
	case m.has(ReadWrite) && m.has(Sequential):
		return mpierr.Amode.Errorf("a sequential file cannot be both read and written; open it read-only or write-only")
	}
	return nil
}

// permit checks that the mode allows a read or a write.
func (m Mode) permit(write bool) error {
	switch {
	case write && m.has(ReadOnly):
		return mpierr.ReadOnly.Errorf("the file is open read-only; open it for writing to change it")
	case !write && m.has(WriteOnly):
		return mpierr.Access.Errorf("the file is open write-only; open it read-write to read it")
	}
	return nil
}

// permitSeeking checks that the mode allows more than accesses at the shared pointer.
func (m Mode) permitSeeking() error {
	if m.has(Sequential) {
		return mpierr.UnsupportedOperation.Errorf("a sequential file is only read or written at its shared pointer; open it without the sequential mode")
	}
	return nil
}

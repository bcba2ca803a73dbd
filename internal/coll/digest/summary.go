// Package digest describes collective calls, so that ranks can tell when theirs differ.
//
// A [Summary] is one rank's call in full. A [Digest] is 32 bits of it, and of the
// calls before it, that ride with every contribution. A [Ledger] keeps a rank's
// latest summaries, to name the calls once two digests have differed.
package digest

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// Unknown is a Root or Size that a call does not have, or that this rank is not told.
const Unknown = -1

// A Name is the function that the program called, padded with zeros.
type Name [32]byte

// NameOf cuts a name that is too long.
func NameOf(text string) (n Name) {
	copy(n[:], text)
	return n
}

func (n Name) String() string { return string(bytes.TrimRight(n[:], "\x00")) }

// A Summary is a collective call without its data. It has no padding, and travels as it is.
type Summary struct {
	Name Name
	// Size is the bytes of one block or operand.
	Size int64
	// Layout is a hash of what else all ranks must give alike, such as counts.
	Layout uint32
	// Root is a process, by a number that holds on all members.
	Root int32
	// Sent and Received are the types of the two buffers.
	Sent, Received datatype.Code
	// Operation tells apart the collectives that serve one Name.
	Operation uint8
	Op        reduce.ID
	// Element is 1 plus the kind that a predefined operator works on, or else 0.
	Element datatype.Kind
	Flags   Flags
	_       uint32
}

// Flags qualify a Summary.
type Flags uint8

const (
	// Faulty marks a call with a bad argument. It agrees with any other.
	Faulty Flags = 1 << iota
	// Partial marks a call of which some ranks know only the name.
	Partial
	// Internal marks a collective that serves another call, whose user never saw its arguments.
	Internal
)

// A Difference is the first respect in which two calls differ.
type Difference uint8

// The differences. Those from InSize on leave the ranks in step with each other.
const (
	None Difference = iota
	InCall
	InRoot
	InOp
	InType
	InSize
	InLayout
)

// String completes the phrase "they differ in".
func (d Difference) String() string {
	return [...]string{"nothing", "the call", "the root", "the operator", "the type", "the size", "the counts or other arguments"}[d]
}

// Recoverable reports whether later calls can still be trusted to pair up.
func (d Difference) Recoverable() bool { return d >= InSize }

// Compare ignores the types of a call that only moves data: bytes match anything,
// so those matter only between a sender and its receiver.
func (s *Summary) Compare(other *Summary) Difference {
	switch {
	case (s.Flags|other.Flags)&Faulty != 0:
		return None
	case s.Name != other.Name || s.Operation != other.Operation:
		return InCall
	case s.Root != other.Root && min(s.Root, other.Root) != Unknown:
		return InRoot
	case s.Op != other.Op && min(s.Op, other.Op) != 0:
		return InOp
	case min(s.Op, other.Op) != 0 && min(s.Size, other.Size) > 0 && (s.Element != other.Element || s.Sent != other.Sent):
		return InType
	case s.Size != other.Size && min(s.Size, other.Size) != Unknown:
		return InSize
	case s.Layout != other.Layout && (s.Flags|other.Flags)&Partial == 0:
		return InLayout
	}
	return None
}

// Describe writes the call as a program would. name says what to call a process.
func (s *Summary) Describe(name func(process int32) string, more ...string) string {
	var args []string
	switch {
	case s.Flags&Faulty != 0:
		args = append(args, "a bad argument")
	case s.Flags&Internal != 0:
		return s.Name.String()
	default:
		if s.Root != Unknown {
			args = append(args, "root "+strings.TrimPrefix(name(s.Root), "rank "))
		}
		if s.Op != 0 {
			args = append(args, s.Op.String())
		}
		if data := s.data(); data != "" {
			args = append(args, data)
		}
		args = append(args, more...)
	}
	return fmt.Sprintf("%s(%s)", s.Name, strings.Join(args, ", "))
}

func (s *Summary) data() string {
	var elements string
	switch {
	case s.Element != 0:
		elements = (s.Element - 1).String()
	case !s.Sent.Agrees(s.Received):
		elements = fmt.Sprintf("%s out and %s in", s.Sent, s.Received)
	case s.Sent|s.Received != datatype.Untyped:
		elements = cmp.Or(s.Sent, s.Received).String()
	}
	switch {
	case s.Size == Unknown:
		return elements
	case elements == "":
		return fmt.Sprintf("%d bytes", s.Size)
	}
	return fmt.Sprintf("%d bytes of %s", s.Size, elements)
}

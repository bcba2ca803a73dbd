// Package mpierr defines MPI's error classes, which every layer reports in.
//
// A Class is itself an error, and each error made here wraps exactly one, so
// errors.Is(err, mpierr.Rank) works however often err was wrapped on its way up.
package mpierr

import (
	"cmp"
	"errors"
	"fmt"
)

// Class is an MPI error class. The values are those of the MPI 5.0 ABI.
type Class int

// The classes, in the ABI's order.
const (
	Success Class = iota
	Buffer
	Count
	Type
	Tag
	Comm
	Rank
	Request
	Root
	Group
	Op
	Topology
	Dims
	Arg
	Unknown
	Truncate
	Other
	Intern
	Pending
	InStatus
	Access
	Amode
	Assert
	BadFile
	Base
	Conversion
	Disp
	DupDatarep
	FileExists
	FileInUse
	File
	InfoKey
	InfoNoKey
	InfoValue
	Info
	IO
	Keyval
	LockType
	Name
	NoMem
	NotSame
	NoSpace
	NoSuchFile
	Port
	Quota
	ReadOnly
	RMAAttach
	RMAConflict
	RMARange
	RMAShared
	RMASync
	Service
	Size
	Spawn
	UnsupportedDatarep
	UnsupportedOperation
	Win
	RMAFlavor
	ProcAborted
	ValueTooLarge
	Session
	Errhandler
	ABI
	classCount
)

var descriptions = [classCount]string{
	Success:              "no error",
	Buffer:               "invalid buffer",
	Count:                "invalid count",
	Type:                 "invalid datatype",
	Tag:                  "invalid tag",
	Comm:                 "invalid communicator",
	Rank:                 "invalid rank",
	Request:              "invalid request",
	Root:                 "invalid root",
	Group:                "invalid group",
	Op:                   "invalid operator",
	Topology:             "invalid topology",
	Dims:                 "invalid dimensions",
	Arg:                  "invalid argument",
	Unknown:              "unknown error",
	Truncate:             "message truncated",
	Other:                "call failed",
	Intern:               "internal error",
	Pending:              "request still pending",
	InStatus:             "a request failed",
	Access:               "permission denied",
	Amode:                "invalid access mode",
	Assert:               "invalid assertion",
	BadFile:              "invalid file name",
	Base:                 "invalid base address",
	Conversion:           "data conversion failed",
	Disp:                 "invalid displacement",
	DupDatarep:           "data representation already defined",
	FileExists:           "file exists",
	FileInUse:            "file in use",
	File:                 "invalid file",
	InfoKey:              "invalid info key",
	InfoNoKey:            "no such info key",
	InfoValue:            "invalid info value",
	Info:                 "invalid info object",
	IO:                   "input or output failed",
	Keyval:               "invalid attribute key",
	LockType:             "invalid lock type",
	Name:                 "no such service name",
	NoMem:                "out of memory",
	NotSame:              "ranks disagree",
	NoSpace:              "no space left",
	NoSuchFile:           "no such file",
	Port:                 "invalid port name",
	Quota:                "quota exceeded",
	ReadOnly:             "file is read-only",
	RMAAttach:            "cannot attach memory",
	RMAConflict:          "conflicting window accesses",
	RMARange:             "access outside the window",
	RMAShared:            "memory cannot be shared",
	RMASync:              "wrong window synchronization",
	Service:              "invalid service name",
	Size:                 "invalid size",
	Spawn:                "cannot spawn processes",
	UnsupportedDatarep:   "unsupported data representation",
	UnsupportedOperation: "unsupported operation",
	Win:                  "invalid window",
	RMAFlavor:            "wrong kind of window",
	ProcAborted:          "a peer has aborted",
	ValueTooLarge:        "value too large",
	Session:              "invalid session",
	Errhandler:           "invalid error handler",
	ABI:                  "invalid use of the ABI",
}

// Error describes the class.
func (c Class) Error() string {
	if c < 0 || c >= classCount {
		return cmp.Or(failures[c], fmt.Sprintf("error class %d", int(c)))
	}
	return descriptions[c]
}

// Errorf returns an error of this class. The text should name the cause and
// the remedy; it may wrap an underlying error with %w.
func (c Class) Errorf(format string, args ...any) error {
	return fmt.Errorf("mpi: %w: %w", c, fmt.Errorf(format, args...))
}

// ClassOf returns the outermost class of err: Success for nil, and Other for
// an error that carries none.
func ClassOf(err error) Class {
	if err == nil {
		return Success
	}
	if c, ok := errors.AsType[Class](err); ok {
		return c
	}
	return Other
}

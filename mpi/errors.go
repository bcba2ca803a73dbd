package mpi

import "github.com/tandem-mpi/tandem/internal/sys/mpierr"

// MPI's error classes. Every error of this package, other than a context's,
// matches one with [errors.Is], and its text names the cause.
var (
	ErrBuffer               error = mpierr.Buffer               // a buffer that does not hold its layout
	ErrCount                error = mpierr.Count                // a negative or mismatched count
	ErrType                 error = mpierr.Type                 // a datatype that cannot be used, or is not the sender's
	ErrTag                  error = mpierr.Tag                  // a tag out of range
	ErrComm                 error = mpierr.Comm                 // a nil, freed or unsuitable communicator
	ErrRank                 error = mpierr.Rank                 // a rank out of range
	ErrRequest              error = mpierr.Request              // a stale request, or one in use
	ErrRoot                 error = mpierr.Root                 // a root out of range
	ErrGroup                error = mpierr.Group                // an unsuitable group
	ErrOp                   error = mpierr.Op                   // an operator that does not suit the type
	ErrTopology             error = mpierr.Topology             // a missing or unsuitable topology
	ErrDims                 error = mpierr.Dims                 // bad dimensions
	ErrArg                  error = mpierr.Arg                  // any other bad argument or setting
	ErrUnknown              error = mpierr.Unknown              // an error of unknown cause
	ErrTruncate             error = mpierr.Truncate             // a message longer than its buffer
	ErrOther                error = mpierr.Other                // a call before Init or after Finalize, or a failed start
	ErrIntern               error = mpierr.Intern               // a fault in the library
	ErrPending              error = mpierr.Pending              // a request that has not finished
	ErrInStatus             error = mpierr.InStatus             // a failure of one of several requests
	ErrAccess               error = mpierr.Access               // permission denied
	ErrAmode                error = mpierr.Amode                // a bad access mode
	ErrAssert               error = mpierr.Assert               // a bad assertion
	ErrBadFile              error = mpierr.BadFile              // a bad file name
	ErrBase                 error = mpierr.Base                 // memory that did not come from AllocMem
	ErrConversion           error = mpierr.Conversion           // a failed conversion of data
	ErrDisp                 error = mpierr.Disp                 // a bad displacement
	ErrDupDatarep           error = mpierr.DupDatarep           // a data representation defined twice
	ErrFileExists           error = mpierr.FileExists           // a file that exists
	ErrFileInUse            error = mpierr.FileInUse            // a file in use
	ErrFile                 error = mpierr.File                 // a nil or closed file
	ErrInfoKey              error = mpierr.InfoKey              // a bad hint name
	ErrInfoNoKey            error = mpierr.InfoNoKey            // a hint that is not set
	ErrInfoValue            error = mpierr.InfoValue            // a bad hint value
	ErrInfo                 error = mpierr.Info                 // a bad set of hints
	ErrIO                   error = mpierr.IO                   // any other failure of input or output
	ErrKeyval               error = mpierr.Keyval               // a bad attribute key
	ErrLockType             error = mpierr.LockType             // a bad lock type
	ErrName                 error = mpierr.Name                 // an unknown service name
	ErrNoMem                error = mpierr.NoMem                // too little memory
	ErrNotSame              error = mpierr.NotSame              // ranks that disagree in a collective call
	ErrNoSpace              error = mpierr.NoSpace              // a full disk
	ErrNoSuchFile           error = mpierr.NoSuchFile           // a missing file or folder
	ErrPort                 error = mpierr.Port                 // a bad port name
	ErrQuota                error = mpierr.Quota                // an exceeded quota
	ErrReadOnly             error = mpierr.ReadOnly             // a write to a read-only file
	ErrRMAAttach            error = mpierr.RMAAttach            // memory that cannot be attached
	ErrRMAConflict          error = mpierr.RMAConflict          // conflicting accesses to a window
	ErrRMARange             error = mpierr.RMARange             // an access outside a window
	ErrRMAShared            error = mpierr.RMAShared            // memory that cannot be shared
	ErrRMASync              error = mpierr.RMASync              // an access outside an epoch, or epochs out of order
	ErrService              error = mpierr.Service              // a bad service name
	ErrSize                 error = mpierr.Size                 // a bad size
	ErrSpawn                error = mpierr.Spawn                // a failure to start processes
	ErrUnsupportedDatarep   error = mpierr.UnsupportedDatarep   // an unknown data representation
	ErrUnsupportedOperation error = mpierr.UnsupportedOperation // an operation that is not supported
	ErrWin                  error = mpierr.Win                  // a nil or freed window
	ErrRMAFlavor            error = mpierr.RMAFlavor            // the wrong kind of window
	ErrProcAborted          error = mpierr.ProcAborted          // a peer that has aborted
	ErrValueTooLarge        error = mpierr.ValueTooLarge        // a value too large to store
	ErrSession              error = mpierr.Session              // a bad session
	ErrErrhandler           error = mpierr.Errhandler           // a bad error handler
	ErrABI                  error = mpierr.ABI                  // a misuse of the C ABI
)

package pmix

import (
	"bytes"
	"math"

	"github.com/tandem-mpi/tandem/internal/boot/pmix/proxy"
)

// This file has what the client needs of the PMIx standard's ABI, for 64-bit Linux.
// A test holds it against the installed headers.

type word = proxy.Word

// A status is a pmix_status_t.
type status int32

const (
	statusSuccess        status = 0
	statusAborted        status = -7
	statusUnreachable    status = -25
	statusNotFound       status = -46
	statusNotSupported   status = -47
	statusDuplicateKey   status = -53
	statusLostConnection status = -61
	statusLostServer     status = -101 // before PMIx 4
	statusUnfinalized    status = -200
	statusSignalled      status = -402
)

// The types of a value.
const (
	typeBool   = 1
	typeString = 3
	typeProc   = 22
	typeBytes  = 27
)

// The attributes, and other constants.
const (
	keyAffectedProc = "pmix.evproc"
	keyAppNum       = "pmix.appnum"
	keyCollectData  = "pmix.collect"
	keyHostName     = "pmix.hname"
	keyMapping      = "pmix.anlmap"
	keyHost         = "pmix.host"
	keyJobSize      = "pmix.job.size"
	keyUniverseSize = "pmix.univ.size"

	rankWildcard = math.MaxUint32 - 1
	scopeGlobal  = 3
)

type (
	namespace [256]byte
	key       [512]byte

	proc struct {
		Namespace namespace
		Rank      uint32
	}

	// A value's Data is its number or address. Size goes with typeBytes.
	value struct {
		Type       uint16
		_          [6]byte
		Data, Size word
		_          word
	}

	info struct {
		Key   key
		_     [8]byte // no directives
		Value value
	}

	pdata struct {
		Proc  proc
		Key   key
		_     [4]byte
		Value value
	}

	app struct {
		Command, Argv, Env, Dir word
		MaxProcs                int32
		_                       [4]byte
		Info, Infos             word
	}
)

func newKey(text string) (k key) {
	copy(k[:len(k)-1], text)
	return k
}

func (n namespace) String() string { return cString(n[:]) }

func cString(array []byte) string {
	text, _, _ := bytes.Cut(array, []byte{0})
	return string(text)
}

func textInfo(f *proxy.Frame, name, text string) info {
	return info{Key: newKey(name), Value: value{Type: typeString, Data: f.Text(text)}}
}

// take returns the string or the bytes of a value that the library has made, and frees them.
func (v value) take(f *proxy.Frame) (data []byte) {
	switch v.Type {
	case typeString:
		data = []byte(f.String(v.Data))
	case typeBytes:
		data = f.Bytes(v.Data, v.Size)
	default:
		return nil
	}
	f.Free(v.Data)
	return data
}

package proxy

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// MaxFrame bounds the memory of a [Frame].
const MaxFrame = 4 << 20

// A call is eight arguments and the function's address.
const callBytes = 9 * 8

// The errors of a Frame.
var (
	ErrEnded   = errors.New("the helper process has ended")
	ErrTooLong = fmt.Errorf("the arguments pass the limit of %d MiB", MaxFrame>>20)
)

// A Thread of the helper makes one call at a time. It is safe for concurrent use.
type Thread struct {
	socket *os.File
	table  [tableBytes / 8]Word
	base   Word // where the helper has memory

	mu     sync.Mutex
	memory []byte
	err    error // once set, the thread is gone
}

// A Frame is a series of calls, with memory that lasts as long. After an error its
// methods do nothing, and return zeros.
type Frame struct {
	thread *Thread
	used   int
	err    error
}

// Do gives calls a Frame, and returns the first error of that.
func (t *Thread) Do(calls func(*Frame)) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	f := Frame{thread: t, err: t.err}
	calls(&f)
	return f.err
}

func (t *Thread) greet() { t.err = receive(t.socket, t.table[:]) }

// hangUp needs no lock, so it ends a call that waits.
func (t *Thread) hangUp() {
	if raw, err := t.socket.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _ = unix.Shutdown(int(fd), unix.SHUT_RDWR) })
	}
}

func receive(socket *os.File, words []Word) error {
	if binary.Read(socket, binary.NativeEndian, words) != nil {
		return ErrEnded
	}
	return nil
}

// Call calls a function with up to eight arguments. Only the low half of the
// result counts if the function returns an int.
func (f *Frame) Call(function Word, args ...Word) Word {
	if f.err != nil {
		return 0
	}
	var call [callBytes / 8]Word
	call[8] = function
	copy(call[:8], args)
	request, _ := binary.Append(nil, binary.NativeEndian, call[:])
	var result [1]Word
	if unix.Send(int(f.thread.socket.Fd()), request, unix.MSG_NOSIGNAL) != nil || receive(f.thread.socket, result[:]) != nil {
		f.err, f.thread.err = ErrEnded, ErrEnded
	}
	return result[0]
}

func (f *Frame) libc(function int, args ...Word) Word {
	return f.Call(f.thread.table[function], args...)
}

func (f *Frame) check(call string, succeeded bool) {
	if !succeeded {
		f.err = cmp.Or(f.err, errors.New(call+" failed in the helper process"))
	}
}

// Open is dlopen.
func (f *Frame) Open(file string) (library Word) {
	const lazy, global = 1, 0x100 // A library's plug-ins may need its symbols.
	if library = f.libc(libcDlopen, f.Text(file), lazy|global); library == 0 {
		reason := f.String(f.libc(libcDlerror))
		f.err = cmp.Or(f.err, errors.New(reason))
	}
	return library
}

// Symbol is dlsym, for which the library 0 is any. It returns 0 if there is no such symbol.
func (f *Frame) Symbol(library Word, name string) Word {
	return f.libc(libcDlsym, library, f.Text(name))
}

// Free is free.
func (f *Frame) Free(address Word) { f.libc(libcFree, address) }

// allocate returns memory of the frame, and its address in the helper.
func (f *Frame) allocate(size Word) ([]byte, Word) {
	if size > Word(MaxFrame-f.used) {
		f.err = cmp.Or(f.err, ErrTooLong)
	}
	if f.err != nil {
		return nil, 0
	}
	start := f.used
	f.used += (int(size) + 15) &^ 15
	return f.thread.memory[start:][:size], f.thread.base + Word(start)
}

// New returns the address of a copy of value, which package binary must be able to encode.
func (f *Frame) New(value any) Word {
	memory, address := f.allocate(Word(binary.Size(value)))
	_, _ = binary.Encode(memory, binary.NativeEndian, value) // It fails only after allocate has.
	return address
}

// Text returns the address of a C string.
func (f *Frame) Text(text string) Word { return f.New([]byte(text + "\x00")) }

// Texts returns the address of a list of C strings that ends in NULL, as argv does.
func (f *Frame) Texts(texts ...string) Word {
	list := make([]Word, len(texts)+1)
	for i, text := range texts {
		list[i] = f.Text(text)
	}
	return f.New(list)
}

// Bytes returns a copy of the helper's memory at any address.
func (f *Frame) Bytes(address, size Word) []byte {
	if offset := address - f.thread.base; offset < Word(f.used) && size <= Word(f.used)-offset {
		return slices.Clone(f.thread.memory[offset:][:size])
	}
	memory, copied := f.allocate(size)
	if f.libc(libcMemcpy, copied, address, size); f.err != nil {
		return nil
	}
	return slices.Clone(memory)
}

// String returns the C string at an address, or "" for NULL.
func (f *Frame) String(address Word) string {
	if address == 0 {
		return ""
	}
	return string(f.Bytes(address, f.libc(libcStrlen, address)))
}

// Load undoes New, at any address.
func Load[T any](f *Frame, address Word) T { return LoadSlice[T](f, address, 1)[0] }

// LoadSlice is Load for an array.
func LoadSlice[T any](f *Frame, address, count Word) []T {
	values := make([]T, count)
	_, _ = binary.Decode(f.Bytes(address, Word(binary.Size(values))), binary.NativeEndian, values) // It fails only after Bytes has.
	return values
}

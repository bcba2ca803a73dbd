package proxy

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// The helper's descriptors.
const (
	imageFile = iota + 3
	memoryFile
	callbackSocket
	firstSocket
	secondSocket
	descriptors
)

// A Word is an argument or a result of C: an integer, or an address in the helper.
type Word = uint64

// A Process is a running helper.
type Process struct {
	// First and Second are its threads. One of them should make no long calls, since
	// only a thread between calls notices that this process has died.
	First, Second Thread

	callbacks *os.File
	memory    []byte
}

// Start starts a helper under a dynamic loader, such as [Loader]. It gets this
// process's environment and standard error, and ps calls it name.
func Start(name, loader string) (_ *Process, err error) {
	if machine == 0 {
		return nil, errors.New("a helper cannot be made for " + runtime.GOARCH)
	}
	p, files := new(Process), make([]*os.File, descriptors)
	defer func() {
		if err != nil {
			p.Close()
		}
	}()
	err = p.prepare(files, name, loader)
	pid := 0
	if err == nil {
		pid, err = execute(files, name, loader)
	}
	for _, file := range files {
		file.Close()
	}
	if err != nil {
		return nil, err
	}
	if err = p.settle(name); err != nil {
		p.First.hangUp()
	}
	for {
		if _, failure := unix.Wait4(pid, nil, 0, nil); failure != unix.EINTR { // A C program may reap it first.
			break
		}
	}
	return p, err
}

// prepare makes the helper's files, and this process's ends of them.
func (p *Process) prepare(files []*os.File, name, loader string) (err error) {
	for _, standard := range []int{unix.Stdin, unix.Stdout} {
		if files[standard], err = os.OpenFile(os.DevNull, os.O_RDWR, 0); err != nil {
			return err
		}
	}
	for theirs, ours := range map[int]**os.File{callbackSocket: &p.callbacks, firstSocket: &p.First.socket, secondSocket: &p.Second.socket} {
		pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
		if err != nil {
			return os.NewSyscallError("socketpair", err)
		}
		*ours, files[theirs] = os.NewFile(uintptr(pair[0]), name), os.NewFile(uintptr(pair[1]), name)
	}
	if files[imageFile], err = memfd(name, unix.MFD_EXEC); errors.Is(err, unix.EINVAL) { // before Linux 6.3
		files[imageFile], err = memfd(name, 0)
	}
	if err == nil {
		_, err = files[imageFile].Write(image(loader))
	}
	if err == nil {
		files[memoryFile], err = memfd(name, 0)
	}
	if err == nil {
		err = files[memoryFile].Truncate(2 * MaxFrame)
	}
	if err == nil {
		p.memory, err = unix.Mmap(int(files[memoryFile].Fd()), 0, 2*MaxFrame, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	}
	return err
}

func memfd(name string, flags int) (*os.File, error) {
	fd, err := unix.MemfdCreate(name, flags|unix.MFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	return os.NewFile(uintptr(fd), name), nil
}

func execute(files []*os.File, name, loader string) (pid int, err error) {
	numbers := make([]uintptr, len(files))
	for i, file := range files {
		numbers[i] = file.Fd()
	}
	numbers[unix.Stderr] = uintptr(unix.Stderr)
	if pid, err = syscall.ForkExec(fmt.Sprint("/proc/self/fd/", imageFile), []string{name}, &syscall.ProcAttr{Env: os.Environ(), Files: numbers}); err != nil {
		return 0, fmt.Errorf("starting a helper under the loader %s: %w", loader, err)
	}
	return pid, nil
}

// settle takes the helper from its first instruction to having two threads.
func (p *Process) settle(name string) error {
	p.First.greet()
	if err := p.First.Do(func(f *Frame) {
		base := f.libc(libcMmap, 0, 2*MaxFrame, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED, memoryFile, 0)
		f.check("mmap", base != math.MaxUint64)
		p.First.base, p.First.memory = base, p.memory[:MaxFrame]
		p.Second.base, p.Second.memory = base+MaxFrame, p.memory[MaxFrame:]

		var all unix.Sigset_t
		for i := range all.Val {
			all.Val[i]--
		}
		f.libc(libcSigprocmask, unix.SIG_SETMASK, f.New(all), 0)
		f.libc(libcSyscall, unix.SYS_PRCTL, unix.PR_SET_NAME, f.Text(name))
		f.libc(libcSyscall, unix.SYS_CLOSE_RANGE, descriptors, math.MaxUint32, 0) // what a C program has left open
		f.check("fork", int32(f.libc(libcDaemon, 1, 1)) == 0)
		f.check("pthread_create", int32(f.libc(libcPthreadCreate, f.New(Word(0)), 0, serveAddress, secondSocket)) == 0)
	}); err != nil {
		return err
	}
	p.Second.greet()
	return nil
}

// Callback is the address of a function that hands its arguments to [Process.Called], and
// returns at once. So what they point to must outlast the call.
const Callback Word = callbackAddress

const callbackBytes = 9 * 8

// Called waits for a call of [Callback]. It fails once the helper has ended.
func (p *Process) Called() (args [callbackBytes / 8]Word, err error) {
	err = receive(p.callbacks, args[:])
	return args, err
}

// Close ends the helper. The calls that it is in fail, as do all later ones.
func (p *Process) Close() {
	p.First.hangUp()
	p.Second.hangUp()
	p.First.mu.Lock()
	defer p.First.mu.Unlock()
	p.Second.mu.Lock()
	defer p.Second.mu.Unlock()
	for _, t := range []*Thread{&p.First, &p.Second} {
		t.socket.Close()
		t.memory, t.err = nil, ErrEnded
	}
	p.callbacks.Close()
	_ = unix.Munmap(p.memory) // It fails if there is none.
	p.memory = nil
}

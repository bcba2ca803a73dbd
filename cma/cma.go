package cma

import (
	"errors"
	"fmt"
	"math"

	"golang.org/x/sys/unix"
)

// Region is a range of another process's memory.
type Region struct {
	Addr uintptr
	Len  int
}

// Read fills dst from the memory at addr in the process pid. The error wraps
// the kernel's errno. After an error, any part of dst may have been written.
func Read(pid int, dst []byte, addr uintptr) error {
	return reading.copy(pid, dst, addr)
}

// Write copies src to the memory at addr in the process pid. The error wraps
// the kernel's errno. After an error, any part of src may have arrived.
func Write(pid int, src []byte, addr uintptr) error {
	return writing.copy(pid, src, addr)
}

// ReadVector is [Read] from the regions src, in order, into the buffers dst.
// The two sides may be split differently, but must be equally long in total.
func ReadVector(pid int, dst [][]byte, src []Region) error {
	return reading.copyVector(pid, dst, src)
}

// WriteVector is [Write] from the buffers src, in order, to the regions dst.
// The two sides may be split differently, but must be equally long in total.
func WriteVector(pid int, src [][]byte, dst []Region) error {
	return writing.copyVector(pid, src, dst)
}

// kernel is one of the two system calls.
type kernel struct {
	trap uintptr
	name string
	// maxBytes bounds what one call is offered locally. The kernel then stops
	// there, just as it does at its own limit.
	maxBytes int
}

const (
	maxBytes  = 0x7ffff000 // the kernel's MAX_RW_COUNT
	maxIovecs = 1024       // the kernel's UIO_MAXIOV
	fewIovecs = 16         // a list that is cheap to clear on the stack
)

var (
	reading = kernel{unix.SYS_PROCESS_VM_READV, "process_vm_readv", maxBytes}
	writing = kernel{unix.SYS_PROCESS_VM_WRITEV, "process_vm_writev", maxBytes}
)

func (k kernel) copy(pid int, buf []byte, addr uintptr) error {
	for len(buf) > 0 {
		local := [1]unix.Iovec{{Base: &buf[0], Len: uint64(min(len(buf), k.maxBytes))}}
		n, err := k.step(pid, local[:], []Region{{addr, len(buf)}})
		if err != nil {
			return err
		}
		buf, addr = buf[n:], addr+uintptr(n)
	}
	return nil
}

// step moves at least one byte, or fails. A fault after some progress shows as
// a short count, and then as the error of the next step.
func (k kernel) step(pid int, local []unix.Iovec, remote []Region) (int, error) {
	if pid <= 0 || pid > math.MaxInt32 { // the kernel would cut it to 32 bits
		return 0, k.failure(pid, unix.ESRCH)
	}
	for {
		n, err := k.call(pid, local, remote)
		switch {
		case err == nil && n > 0:
			return n, nil
		case err == nil:
			return 0, k.failure(pid, unix.EFAULT)
		case !errors.Is(err, unix.EINTR):
			return 0, k.failure(pid, err)
		}
	}
}

func (k kernel) failure(pid int, errno error) error {
	return fmt.Errorf("cma: %s on process %d: %w", k.name, pid, errno)
}

func (k kernel) copyVector(pid int, buffers [][]byte, regions []Region) error {
	local, remote := 0, 0
	for _, buf := range buffers {
		local += len(buf)
	}
	for _, region := range regions {
		if region.Len < 0 || region.Len > math.MaxInt-remote {
			return fmt.Errorf("cma: a region has the impossible length %d", region.Len)
		}
		remote += region.Len
	}
	if local != remote {
		return fmt.Errorf("cma: the buffers hold %d bytes, but the regions %d", local, remote)
	}
	if max(len(buffers), len(regions)) > fewIovecs {
		return k.copyMany(pid, buffers, regions)
	}
	return k.copyBatches(pid, buffers, regions, make([]unix.Iovec, fewIovecs), make([]Region, fewIovecs))
}

// copyMany keeps its 32 KiB of lists out of the frames of short transfers.
//
//go:noinline
func (k kernel) copyMany(pid int, buffers [][]byte, regions []Region) error {
	return k.copyBatches(pid, buffers, regions, make([]unix.Iovec, maxIovecs), make([]Region, maxIovecs))
}

// copyBatches moves two equally long lists, using local and remote for the
// lists of each call.
func (k kernel) copyBatches(pid int, buffers [][]byte, regions []Region, local []unix.Iovec, remote []Region) error {
	bufferDone, regionDone := 0, 0 // bytes moved of buffers[0] and regions[0]
	for {
		for len(buffers) > 0 && bufferDone >= len(buffers[0]) {
			bufferDone -= len(buffers[0])
			buffers = buffers[1:]
		}
		for len(regions) > 0 && regionDone >= regions[0].Len {
			regionDone -= regions[0].Len
			regions = regions[1:]
		}
		if len(buffers) == 0 {
			return nil
		}
		count, room, skip := 0, k.maxBytes, bufferDone
		for _, buf := range buffers {
			if count == len(local) || room == 0 {
				break
			}
			if n := min(len(buf)-skip, room); n > 0 {
				local[count] = unix.Iovec{Base: &buf[skip], Len: uint64(n)}
				count, room = count+1, room-n
			}
			skip = 0
		}
		batch := remote[:copy(remote, regions)]
		batch[0] = Region{batch[0].Addr + uintptr(regionDone), batch[0].Len - regionDone}
		n, err := k.step(pid, local[:count], batch)
		if err != nil {
			return err
		}
		bufferDone, regionDone = bufferDone+n, regionDone+n
	}
}

package shmfile

import (
	"errors"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// remapAligned maps file anew at the first multiple of align inside room, a
// mapping of size+align bytes. A transparent huge page needs address and file
// offset aligned alike, which the kernel arranges only under some settings.
func remapAligned(room []byte, file *os.File, size, align int) ([]byte, error) {
	skip := int(-uintptr(unsafe.Pointer(&room[0])) & uintptr(align-1))
	mem := room[skip : skip+size : skip+size]
	_, err := unix.MmapPtr(int(file.Fd()), 0, unsafe.Pointer(&mem[0]), uintptr(size),
		unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_FIXED)
	return mem, err
}

// Abandon closes the file and puts private pages in place of its own, in one step,
// so that a thread which still touches them does not fault. Unmap is still due.
// It covers the room around Mem too, which would keep the whole file alive.
func (f *File) Abandon() error {
	_, err := unix.MmapPtr(-1, 0, unsafe.Pointer(&f.mapping[0]), uintptr(len(f.mapping)),
		unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS|unix.MAP_NORESERVE|unix.MAP_FIXED)
	return errors.Join(os.NewSyscallError("mmap", err), f.CloseDescriptor())
}

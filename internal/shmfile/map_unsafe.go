package shmfile

import (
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

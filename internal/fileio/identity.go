package fileio

import (
	"cmp"
	"hash/crc32"
	"hash/fnv"
	"io"
	"os"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

const sharingRemedy = "name one file, on a filesystem that all nodes share, or open a file for each rank on Self"

// An identity is what a rank knows of the file that it has opened.
type identity struct {
	kernel, device, inode int
	filesystem            int // 0 unless it is a regular file
}

func identityOf(b contribution) identity {
	return identity{b.operands[0], b.operands[1], b.operands[2], b.operands[3]}
}

// kernelID tells machines apart, but not the containers of one. It is 0 if unknown.
var kernelID = sync.OnceValue(func() int {
	id, err := os.ReadFile("/proc/sys/kernel/random/boot_id")
	if err != nil {
		return 0
	}
	h := fnv.New64a()
	h.Write(id)
	return int(h.Sum64())
})

const zfsMagic = 0x2fc12fc1

// local reports whether only one machine can have the filesystem mounted.
func (id identity) local() bool {
	switch id.filesystem {
	case unix.TMPFS_MAGIC, unix.RAMFS_MAGIC, unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC,
		unix.F2FS_SUPER_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, unix.SQUASHFS_MAGIC, zfsMagic:
		return true
	}
	return false
}

// numbered reports whether every mount of the filesystem shows the same inode numbers.
func (id identity) numbered() bool {
	switch id.filesystem {
	case 0, unix.FUSE_SUPER_MAGIC, unix.V9FS_MAGIC, unix.CIFS_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC:
		return false
	}
	return true
}

// differs reports whether two files are surely not one.
func (id identity) differs(other identity) bool {
	oneKernel := id.kernel == other.kernel
	switch {
	case oneKernel && id.device == other.device:
		return id.inode != other.inode
	case id.local() && other.local(): // nodes from one image have equal inode numbers
		return oneKernel || id.kernel != 0 && other.kernel != 0 || id.inode != other.inode
	case id.numbered() && other.numbered():
		return id.inode != other.inode
	}
	// A disk of one node is seldom what another has mounted without its numbers.
	return id.filesystem != 0 && other.filesystem != 0 && id.local() != other.local() && id.inode != other.inode
}

// agreeOnFile is an agreement that fails if two ranks have opened different files.
// Ranks that only read may have equal copies, such as one on each node's disk.
func (f *File) agreeOnFile(failure error) error {
	var own operands
	if failure == nil {
		own = operands{kernelID(), f.disk.device, f.disk.inode, int(f.disk.filesystem)}
	}
	all, err := f.allgather(callOpen, failure, own)
	if err != nil {
		return err
	}
	copies := false
	openers := map[[2]int]int{} // the first rank on each device of each node
	for rank, b := range all {
		id := identityOf(b)
		device := [2]int{f.nodes[rank], id.device}
		if other, seen := openers[device]; !seen {
			openers[device] = rank
		} else if identityOf(all[other]).inode != id.inode {
			return f.differentFiles(other, rank, "")
		}
		if id.differs(identityOf(all[0])) {
			if copies = true; !f.mode.has(ReadOnly) || f.mode.has(DeleteOnClose) {
				return f.differentFiles(0, rank, "")
			}
		}
	}
	if !copies {
		return nil
	}
	return f.agreeOnContents(openers[[2]int{f.nodes[f.comm.Rank], f.disk.device}] == f.comm.Rank)
}

// agreeOnContents is an agreement that fails unless the copies are equal. One rank
// reads each through.
func (f *File) agreeOnContents(reads bool) error {
	var own operands
	var failure error
	if reads {
		size, err1 := f.disk.size()
		sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
		_, err2 := io.CopyBuffer(sum, io.NewSectionReader(f.disk.file, 0, int64(size)), make([]byte, partSize))
		own, failure = operands{1, size, int(sum.Sum32())}, cmp.Or(err1, classify(err2))
	}
	all, err := f.allgather(callOpen, failure, own)
	for rank, b := range all {
		if b.operands[0] != 0 && b.operands != all[0].operands {
			return f.differentFiles(0, rank, ", whose contents differ")
		}
	}
	return err
}

func (f *File) differentFiles(a, b int, detail string) error {
	return mpierr.NotSame.Errorf("opening %s, ranks %d and %d see different files%s; %s", f.name, a, b, detail, sharingRemedy)
}

package fileio

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/sys/unix"
)

func TestFilesOfTwoMachines(t *testing.T) {
	const ext4, nfs, fuse, device = unix.EXT4_SUPER_MAGIC, unix.NFS_SUPER_MAGIC, unix.FUSE_SUPER_MAGIC, 0
	for name, c := range map[string]struct {
		first, second int
		oneInode      bool
		differ        bool
	}{
		"disks made from one image": {ext4, ext4, true, true},
		"two clients":               {nfs, nfs, true, false},
		"a server and its client":   {ext4, nfs, true, false},
		"two files of a server":     {nfs, nfs, false, true},
		"a missing mount":           {nfs, ext4, false, true},
		"a missing FUSE mount":      {fuse, ext4, false, true},
		"two FUSE clients":          {fuse, fuse, false, false},
		"/dev/null":                 {device, device, false, false},
	} {
		a, b := identity{kernel: 1, device: 8, inode: 12, filesystem: c.first}, identity{kernel: 2, device: 8, inode: 12, filesystem: c.second}
		if !c.oneInode {
			b.inode++
		}
		assert.Equal(t, c.differ, a.differs(b), name)
		assert.Equal(t, c.differ, b.differs(a), name)
	}
}

package clean

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// SysV cleans the caller's IPC namespace of SysV segments. They carry no sign
// of who made them, so it removes only those that look as MPI libraries leave
// them: private, attached nowhere, their creator and their last user dead.
func (c Cleaner) SysV() error {
	table, err := os.ReadFile("/proc/sysvipc/shm")
	if errors.Is(err, fs.ErrNotExist) { // a kernel without SysV IPC
		return nil
	}
	for line := range strings.Lines(string(table)) {
		var key, id int
		var segment unix.SysvShmDesc
		if _, err := fmt.Sscan(line, &key, &id); err != nil {
			continue // the heading
		}
		if _, err := unix.SysvShmCtl(id, unix.IPC_STAT, &segment); err != nil {
			continue // gone, or another user's
		}
		user := uint32(os.Geteuid())
		if segment.Perm.Uid != user || segment.Perm.Cuid != user || segment.Nattch != 0 {
			continue
		}
		item := Item{Name: fmt.Sprint("SysV segment ", id), Size: int64(segment.Segsz), Doubt: sysVDoubt(&segment)}
		c.settle(item, func() error {
			_, err := unix.SysvShmCtl(id, unix.IPC_RMID, nil)
			if errors.Is(err, unix.EINVAL) || errors.Is(err, unix.EIDRM) {
				return fs.ErrNotExist
			}
			return err
		})
	}
	return err
}

// sysVDoubt relies on the kernel, which translates both process ids into the
// caller's PID namespace, and gives 0 for a process outside it.
func sysVDoubt(segment *unix.SysvShmDesc) error {
	everAttached := segment.Atime != 0
	switch {
	case segment.Perm.Key != unix.IPC_PRIVATE:
		return fmt.Errorf("it has the key %#x, by which a program may look for it later", uint32(segment.Perm.Key))
	case segment.Cpid == 0 || everAttached && segment.Lpid == 0:
		return errors.New("it belongs to another PID namespace")
	case isAlive(segment.Cpid):
		return fmt.Errorf("its creator, process %d, may still be running", segment.Cpid)
	case everAttached && isAlive(segment.Lpid):
		return fmt.Errorf("its last user, process %d, may still be running", segment.Lpid)
	}
	return nil
}

// isAlive sends no signal: 0 only asks whether the process exists.
func isAlive(pid int32) bool { return !errors.Is(unix.Kill(int(pid), 0), unix.ESRCH) }

package shmfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// Holding is a segment or heap piece that running processes hold.
type Holding struct {
	Place string `json:"place"` // its directory, or "memfd"
	Bytes int64  `json:"bytes"` // of memory, reserved pages included
	PIDs  []int  `json:"pids"`  // the processes known to have it open or mapped
}

// Held lists the shared memory of this user's processes, unlinked segments and
// memfds included, each once. It sees only the caller's PID namespace.
func Held() ([]Holding, error) {
	processes, err := os.ReadDir("/proc")
	if err != nil {
		return nil, err
	}
	c := census{index: map[[2]uint64]int{}}
	var pids []int
	for _, process := range processes {
		pid, err := strconv.Atoi(process.Name())
		var stat unix.Stat_t
		if err == nil && unix.Stat(procPath(pid, "fd"), &stat) == nil && int(stat.Uid) == os.Geteuid() {
			pids = append(pids, pid)
		}
	}
	// Descriptors come first, since only they tell how many pages a file has.
	for _, pid := range pids {
		c.addOpen(pid)
	}
	for _, pid := range pids {
		c.addMapped(pid)
	}
	return c.held, nil
}

func procPath(pid int, name string) string { return fmt.Sprintf("/proc/%d/%s", pid, name) }

type census struct {
	held  []Holding
	index map[[2]uint64]int // device and inode to position in held
}

func (c *census) add(pid int, device, inode uint64, h Holding) {
	id := [2]uint64{device, inode}
	if _, known := c.index[id]; !known {
		c.index[id] = len(c.held)
		c.held = append(c.held, h)
	}
	if h := &c.held[c.index[id]]; !slices.Contains(h.PIDs, pid) {
		h.PIDs = append(h.PIDs, pid)
	}
}

func (c *census) addOpen(pid int) {
	dir := procPath(pid, "fd")
	descriptors, _ := os.ReadDir(dir) // the process may have ended
	for _, descriptor := range descriptors {
		link := filepath.Join(dir, descriptor.Name())
		var stat unix.Stat_t
		if place, ok := placeOf(link); ok && unix.Stat(link, &stat) == nil {
			c.add(pid, stat.Dev, stat.Ino, Holding{Place: place, Bytes: stat.Blocks * 512})
		}
	}
}

// addMapped finds the segments whose descriptors are closed. It knows a file by
// its name, which its creator does not see. A piece of the heap is in use only
// while its owner has it open.
func (c *census) addMapped(pid int) {
	table, _ := os.ReadFile(procPath(pid, "maps")) // the process may have ended
	for line := range strings.Lines(string(table)) {
		_, path, _ := strings.Cut(line, " /")
		place := filepath.Dir("/" + path)
		if strings.HasPrefix(path, "memfd:"+Prefix+"segment") {
			place = "memfd"
		} else if !strings.HasPrefix(filepath.Base(path), Prefix) {
			continue
		}
		var start, end, offset, inode uint64
		var major, minor uint32
		var rights string
		_, err := fmt.Sscanf(line, "%x-%x %s %x %x:%x %d", &start, &end, &rights, &offset, &major, &minor, &inode)
		if err == nil && rights == "rw-s" {
			c.add(pid, unix.Mkdev(major, minor), inode, Holding{Place: place, Bytes: int64(end - start)})
		}
	}
}

// placeOf tells whether a link in /proc/PID/fd leads to one of our files.
func placeOf(link string) (string, bool) {
	target, _ := os.Readlink(link)
	if strings.HasPrefix(target, "/memfd:"+Prefix) {
		return "memfd", true
	}
	// To its owner, a file from O_TMPFILE stays "#inode" even once it has a name.
	if name := filepath.Base(target); !strings.HasPrefix(name, Prefix) && !strings.HasPrefix(name, "#") {
		return "", false
	}
	if info, err := os.Stat(link); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	file, err := os.OpenFile(link, os.O_RDONLY|unix.O_NONBLOCK, 0)
	if err != nil {
		return "", false
	}
	defer file.Close()
	_, _, err = rawHeader(file)
	return filepath.Dir(target), err == nil
}

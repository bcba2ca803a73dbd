package shmfile

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// Holding is a segment or heap piece that running processes hold.
type Holding struct {
	Place string `json:"place"` // its directory, or "memfd"
	Bytes int64  `json:"bytes"` // of memory, reserved pages included
	PIDs  []int  `json:"pids"`  // the processes that have it open
}

// Held lists the shared memory of this user's processes, unlinked segments and
// memfds included, each once. It sees only the caller's PID namespace.
func Held() ([]Holding, error) {
	processes, err := os.ReadDir("/proc")
	if err != nil {
		return nil, err
	}
	var held []Holding
	index := map[[2]uint64]int{} // device and inode to position in held
	for _, process := range processes {
		pid, err := strconv.Atoi(process.Name())
		dir := filepath.Join("/proc", process.Name(), "fd")
		var stat unix.Stat_t
		if err != nil || unix.Stat(dir, &stat) != nil || int(stat.Uid) != os.Geteuid() {
			continue
		}
		descriptors, _ := os.ReadDir(dir) // the process may have ended
		for _, descriptor := range descriptors {
			link := filepath.Join(dir, descriptor.Name())
			place, ok := placeOf(link)
			if !ok || unix.Stat(link, &stat) != nil {
				continue
			}
			id := [2]uint64{stat.Dev, stat.Ino}
			if _, known := index[id]; !known {
				index[id] = len(held)
				held = append(held, Holding{Place: place, Bytes: stat.Blocks * 512})
			}
			if h := &held[index[id]]; len(h.PIDs) == 0 || h.PIDs[len(h.PIDs)-1] != pid {
				h.PIDs = append(h.PIDs, pid)
			}
		}
	}
	return held, nil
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

// Package mounts reads the calling process's mount table.
package mounts

import (
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/sysfile"
)

// Mount is one line of /proc/self/mountinfo.
type Mount struct {
	Root    string   // the folder of the filesystem that appears at Dir
	Dir     string   // the mount point
	Type    string   // "tmpfs", "cgroup2", ...
	Options []string // the filesystem's own options
}

// Read returns the mount table.
func Read() ([]Mount, error) {
	text, err := sysfile.Read("/proc/self/mountinfo")
	return Parse(text), err
}

// The kernel escapes exactly these four characters in a path.
var escapes = strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`)

// Unescape returns the path that a mount table spells so.
func Unescape(path string) string {
	if !strings.Contains(path, `\`) { // spares a copy, and the replacer's tables
		return path
	}
	return escapes.Replace(path)
}

// Parse reads a table in the format of proc_pid_mountinfo(5).
func Parse(text string) []Mount {
	var table []Mount
	for line := range strings.Lines(text) {
		before, after, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " - ")
		mount, filesystem := strings.Split(before, " "), strings.Split(after, " ")
		if len(mount) < 5 || len(filesystem) < 3 {
			continue
		}
		table = append(table, Mount{
			Root:    Unescape(mount[3]),
			Dir:     Unescape(mount[4]),
			Type:    filesystem[0],
			Options: strings.Split(filesystem[2], ","),
		})
	}
	return table
}

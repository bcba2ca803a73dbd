package binding

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/sysfile"
)

const (
	cpuDir  = "sys/devices/system/cpu/"
	nodeDir = "sys/devices/system/node/"
)

// files reads /sys and /proc below a root folder. Nearly every file is
// optional in some kernel, so one that cannot be read counts as absent. One
// that holds nonsense does too, and sets err.
type files struct {
	root string
	err  error // the first
}

func (f *files) fail(name string, err error) {
	if f.err == nil {
		f.err = fmt.Errorf("%s: %w", filepath.Join(f.root, name), err)
	}
}

// text returns a file without surrounding space, or the NULs that some
// kernels append.
func (f *files) text(name string) (string, bool) {
	text, err := sysfile.Read(filepath.Join(f.root, name))
	if errors.Is(err, sysfile.ErrTooLarge) {
		f.fail(name, err)
	}
	return strings.Trim(text, " \t\r\n\x00"), err == nil
}

// number reads a file that holds one integer. Drivers write "<unknown>" and
// the like, which counts as absent.
func (f *files) number(name string) (int, bool) {
	text, _ := f.text(name)
	n, err := strconv.Atoi(text)
	return n, err == nil
}

// list reads a file in the format "0-3,8".
func (f *files) list(name string) (CPUSet, bool) { return f.parse(name, ParseCPUSet) }

func (f *files) parse(name string, parse func(string) (CPUSet, error)) (CPUSet, bool) {
	text, ok := f.text(name)
	if !ok {
		return CPUSet{}, false
	}
	set, err := parse(text)
	if err != nil {
		f.fail(name, err)
	}
	return set, err == nil
}

// A setFile reads a set of CPUs that kernels publish under various names: as a
// list if the name ends in "list", else as a mask. The name that worked moves
// to the front, so that a machine pays for a miss once.
type setFile []string

func (names setFile) read(f *files, dir string) (CPUSet, bool) {
	for i, name := range names {
		parse := parseMask
		if strings.HasSuffix(name, "list") {
			parse = ParseCPUSet
		}
		if set, ok := f.parse(dir+name, parse); ok {
			names[0], names[i] = names[i], names[0]
			return set, true
		}
	}
	return CPUSet{}, false
}

// parseMask reads 32-bit hexadecimal words, the highest first: "ff,00000003".
func parseMask(text string) (CPUSet, error) {
	if strings.Count(text, ",") >= maxCPUs/32 {
		return CPUSet{}, fmt.Errorf("a mask may have %d bits at most", maxCPUs)
	}
	var b bitmap
	for _, word := range slices.Backward(strings.Split(text, ",")) {
		w, err := strconv.ParseUint(word, 16, 32)
		if err != nil {
			return CPUSet{}, fmt.Errorf("bad word %.40q in a CPU mask", word)
		}
		b = append(b, byte(w), byte(w>>8), byte(w>>16), byte(w>>24))
	}
	return b.set(), nil
}

// names lists a folder.
func (f *files) names(dir string) []string {
	entries, _ := os.ReadDir(filepath.Join(f.root, dir))
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

// numbered returns the numbers of a folder's entries such as cpu0 and cpu12.
func (f *files) numbered(dir, prefix string) CPUSet {
	var numbers []int
	for _, name := range f.names(dir) {
		digits, ok := strings.CutPrefix(name, prefix)
		if n, err := strconv.Atoi(digits); ok && err == nil {
			numbers = append(numbers, n)
		}
	}
	return NewCPUSet(numbers...)
}

func cpuPath(cpu int, name string) string { return cpuDir + "cpu" + strconv.Itoa(cpu) + "/" + name }

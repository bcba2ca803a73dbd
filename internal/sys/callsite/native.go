package callsite

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// layers begin the names of the libraries that stand between a program and Tandem's own.
var layers = []string{"libmpi.", "libmpi_", "libmpich", "libmpifort", "libmpicxx"}

// places has a Site for each address that has been looked up, since that takes long.
var places sync.Map

// Native finds the program's call among the return addresses of a C stack, whose
// first is in this library. The index is -1 if there is none.
func Native(call string, returns []uintptr) (site Site, index int) {
	maps := sync.OnceValue(func() string {
		text, _ := os.ReadFile("/proc/self/maps") // without it, a site has only its Call
		return string(text)
	})
	var own string
	for i, address := range returns {
		place, known := places.Load(address)
		if !known {
			object, offset := mappedAt(maps(), uint64(address))
			place = Site{Object: object, Offset: offset, Stamp: StampOf(object)}
			places.Store(address, place)
		}
		site := place.(Site)
		object := site.Object
		if site.Call = call; i == 0 {
			own = object
		}
		isLayer := slices.ContainsFunc(layers, func(l string) bool { return strings.HasPrefix(filepath.Base(object), l) })
		if object != own && !isLayer {
			return site, i
		}
	}
	return Site{Call: call}, -1
}

// StampOf returns a number that changes when a file is rebuilt, or 0.
func StampOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.ModTime().Unix() + info.Size()
}

// mappedAt returns the file that holds an address, and the offset there.
func mappedAt(maps string, address uint64) (path string, offset uint64) {
	for line := range strings.Lines(maps) {
		var from, to uint64
		var rights string
		if slash := strings.IndexByte(line, '/'); slash >= 0 && strings.Contains(line[:slash], "xp ") {
			if _, err := fmt.Sscanf(line, "%x-%x %s %x", &from, &to, &rights, &offset); err == nil && from <= address && address < to {
				return strings.TrimSuffix(line[slash:], "\n"), address - from + offset
			}
		}
	}
	return "", 0
}

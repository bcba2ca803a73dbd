package fabric

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// Versions of the API, each a major number above 16 bits of a minor one. From the
// newest on, efa uses its device's RDMA by default.
const (
	oldestAPI = 1<<16 | 11
	newestAPI = 1<<16 | 18
)

// A Library is a loaded libfabric. It is never unloaded.
type Library struct {
	version                                      uintptr
	getinfo, dupinfo, freeinfo, fabric, strerror function
}

var (
	// setUp is held while libfabric may change the state of the process.
	setUp  sync.Mutex
	loaded = map[string]*Library{}
)

// Load returns the library of that path, or of that name for the dynamic loader.
func Load(file string) (*Library, error) {
	defer guardSignals()()
	if l := loaded[file]; l != nil {
		return l, nil
	}
	l, err := load(file)
	if err != nil {
		return nil, fmt.Errorf("cannot load libfabric: %w; install it, or put the path of libfabric.so.1 into the setting ofi_library", err)
	}
	loaded[file] = l
	return l, nil
}

func load(file string) (*Library, error) {
	defer setMonitor()()
	handle, err := purego.Dlopen(file, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return nil, err
	}
	symbol := func(name string) function {
		address, missing := purego.Dlsym(handle, name)
		if err == nil {
			err = missing
		}
		return function(address)
	}
	l := &Library{getinfo: symbol("fi_getinfo"), dupinfo: symbol("fi_dupinfo"), freeinfo: symbol("fi_freeinfo"),
		fabric: symbol("fi_fabric"), strerror: symbol("fi_strerror")}
	version := symbol("fi_version")
	if err != nil {
		return nil, err
	}
	var c caller
	if l.version = uintptr(c.call(version)); l.version < oldestAPI {
		return nil, fmt.Errorf("%s is version %s, and the oldest that will do is 1.11", file, l.Version())
	}
	// The library reads its environment in the first search, even one that finds nothing.
	list, _ := l.search(Want{Provider: "none"})
	c.call(l.freeinfo, at(list))
	return l, nil
}

// Version is as in "1.17".
func (l *Library) Version() string { return fmt.Sprintf("%d.%d", l.version>>16, l.version&0xffff) }

// guardSignals takes setUp until restore, which puts back the handlers of the standard
// signals. Providers replace them, psm's even as it is loaded, and would then end the
// process at a fault that Go turns into a panic, or at a signal that the program handles.
func guardSignals() (restore func()) {
	setUp.Lock()
	var before [32]disposition
	for signal := 1; signal < len(before); signal++ {
		swapDisposition(signal, nil, &before[signal])
	}
	return func() {
		defer setUp.Unlock()
		for signal := 1; signal < len(before); signal++ {
			var now disposition
			if swapDisposition(signal, nil, &now); now != before[signal] {
				swapDisposition(signal, &before[signal], nil)
			}
		}
	}
}

// setMonitor chooses how providers watch the registrations that they cache, if they read
// their environment before restore.
func setMonitor() (restore func()) {
	const monitor = "FI_MR_CACHE_MONITOR"
	before, set := os.LookupEnv(monitor)
	omniPath, _ := filepath.Glob("/dev/hfi1_*") // fails only for a bad pattern
	os.Setenv(monitor, safeMonitor(before, len(omniPath) > 0))
	return func() {
		if set {
			os.Setenv(monitor, before)
		} else {
			os.Unsetenv(monitor)
		}
	}
}

// safeMonitor returns one that asks the kernel, or else turns the caches off. By default
// providers learn of unmapped memory by hooks in libc, which Go's system calls pass by, so
// they would move data through pages that the program no longer has.
func safeMonitor(wanted string, omniPath bool) string {
	switch {
	case wanted == "userfaultfd", wanted == "kdreg2":
		return wanted
	case omniPath && wanted != "disabled": // opx opens no domain without a monitor
		return "userfaultfd"
	}
	return "disabled"
}

// ErrAgain means that the provider has no room for an operation, or no connection yet.
// It may have after a Poll.
var ErrAgain = errors.New("the provider is busy")

// failure returns the error, if any, in the result of a call.
func (l *Library) failure(call string, result int) error {
	switch {
	case result >= 0:
		return nil
	case result == -int(unix.EAGAIN):
		return ErrAgain
	}
	return l.describe(call, -result)
}

func (l *Library) describe(call string, errno int) error {
	return fmt.Errorf("%s: %s", call, unix.BytePtrToString(pointer[byte](new(caller).word(l.strerror, uintptr(errno)))))
}

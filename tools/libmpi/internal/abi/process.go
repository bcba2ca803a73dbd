package abi

import (
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/tools/libmpi/internal/stack"
)

// The values of Host.Stage after zero, as in bridge.h.
const (
	stageInitialized = iota + 1
	stageFinalized
)

var welcoming sync.Mutex

// Welcome prepares a thread of the program for its first call. So many live threads
// have then made one.
func Welcome(threads int) {
	stack.Reserve()
	// A thread keeps its P when it returns to C. Without a spare one, another thread
	// would wait for the runtime's monitor, which looks seldom.
	welcoming.Lock()
	defer welcoming.Unlock()
	if threads > 1 && runtime.GOMAXPROCS(0) < threads+2 && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(2 * threads)
	}
}

// adoptEnvironment makes Go's copy of the environment current. The program may have
// changed its own since the call that started the runtime.
func adoptEnvironment() {
	current := map[string]string{}
	for next := Host.Environ(); next != 0 && *at[Addr](next) != 0; next += 8 {
		name, value, _ := strings.Cut(at[Addr](next).text(), "=")
		if _, shadowed := current[name]; !shadowed {
			current[name] = value
		}
	}
	// Both calls write through to C, where they change nothing. They refuse only an empty name.
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if _, kept := current[name]; !kept {
			_ = os.Unsetenv(name)
		}
	}
	for name, value := range current {
		if old, ok := os.LookupEnv(name); !ok || old != value {
			_ = os.Setenv(name, value)
		}
	}
}

// adoptProcess precedes the joining of a job, which reports any bad setting.
func adoptProcess() {
	adoptEnvironment()
	settings, _ := param.Load(os.Environ(), nil)
	Host.Buffer(param.StreamBuffering.Get(settings))
}

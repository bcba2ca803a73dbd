package core

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// program is what the job knows of the program that it serves.
type program struct {
	untyped bool
	threads atomic.Int64 // those of a C program that may call; 0 for a Go program
}

// ServeC declares, right after Init, that the program is in C or Fortran. Those mix
// types on purpose, so their messages' types are compared only under check.
func (j *Job) ServeC(threaded bool) {
	j.engine.KeepInterrupted()
	j.program.untyped = !param.Check.Get(j.settings)
	if j.program.threads.Store(1); threaded {
		j.program.threads.Store(math.MaxInt32)
	}
}

// ComparesTypes reports whether a receive of another type than was sent fails.
func (j *Job) ComparesTypes() bool { return !j.program.untyped }

// callers bounds the goroutines that are in a call or could yet make one.
func (p *program) callers() (n int) {
	if threads := p.threads.Load(); threads != 0 {
		return int(threads)
	}
	records := make([]runtime.StackRecord, 2*runtime.NumGoroutine())
	count, ok := runtime.GoroutineProfile(records)
	if !ok {
		return count
	}
	for i := range records[:count] {
		if mayCall(&records[i]) {
			n++
		}
	}
	return n
}

const module = "github.com/tandem-mpi/tandem/"

// mayCall is false for the library's own goroutines, and for those that only wait
// for others to end or for a signal to pass on.
func mayCall(record *runtime.StackRecord) bool {
	var names []string // the innermost first
	frames := runtime.CallersFrames(record.Stack())
	for more := true; more; {
		var f runtime.Frame
		if f, more = frames.Next(); !hasPrefix(f.Function, "runtime.", "sync.runtime_", "sync.(*WaitGroup).Go") {
			names = append(names, f.Function)
		}
	}
	if len(names) == 0 || hasPrefix(names[0], "sync.(*WaitGroup).Wait", "testing.(*T).Run", "testing.tRunner.func1", "os/signal.") {
		return false
	}
	cutOff := len(record.Stack()) == len(record.Stack0)
	return cutOff || !hasPrefix(names[len(names)-1], module+"internal/", module+"net/")
}

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

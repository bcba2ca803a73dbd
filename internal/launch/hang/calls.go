package hang

import (
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
)

const module = "github.com/tandem-mpi/tandem/"

// Calls finds the goroutines of this process that are inside MPI. It stops the
// world for a moment, which is why the calls themselves need record nothing.
func Calls() []Call {
	const mostText = 64 << 20
	for size := 1 << 20; ; size *= 4 {
		text := make([]byte, size)
		if n := runtime.Stack(text, true); n < size || size >= mostText {
			return parseStacks(string(text[:n]))
		}
	}
}

// A frame is a line with the function, and one with its file and line.
var framePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(\S+)\(.*\)\n\t(.*:\d+)`)
})

func parseStacks(text string) (calls []Call) {
	for stack := range strings.SplitSeq(text, "\n\n") {
		frames := framePattern().FindAllStringSubmatch(stack, -1) // the innermost first
		// The program's innermost frame must have called into MPI: it may be
		// a function that MPI has called, as Main does.
		caller := slices.IndexFunc(frames, func(f []string) bool { return isProgram(f[1], f[2]) })
		if caller < 0 {
			caller = len(frames) // as when Main calls Finalize
		}
		for _, f := range slices.Backward(frames[:caller]) {
			if name := callName(f[1]); name != "" {
				call := Call{Name: name}
				if caller < len(frames) {
					call.Source = frames[caller][2]
				}
				calls = append(calls, call)
				break
			}
		}
	}
	return calls
}

// isProgram tells the user's code from Tandem's, its dependencies' and Go's.
func isProgram(function, source string) bool {
	if strings.HasPrefix(function, "main.") {
		return !strings.Contains(source, "/tools/libmpi/")
	}
	if ours, found := strings.CutPrefix(function, module); found {
		return strings.Contains(source, "_test.go:") || strings.HasPrefix(ours, "bench") || strings.HasPrefix(ours, "examples/")
	}
	// A user's module may be named without a dot, so these are listed: they
	// are all that a call of MPI can be found waiting in.
	root := function[:max(strings.IndexAny(function, "./"), 0)]
	return !strings.HasPrefix(function, "golang.org/x/sys/") &&
		!slices.Contains([]string{"runtime", "internal", "syscall", "sync", "time", "os", "io", "net", "context", "slices", "testing"}, root)
}

// callName returns the name by which users know a function, or "" if they do not.
func callName(function string) string {
	name, found := strings.CutPrefix(function, module+"mpi.")
	if !found {
		if name, fromC := strings.CutPrefix(strings.Replace(function, "main.PMPI_", "main.MPI_", 1), "main.MPI_"); fromC {
			return "MPI_" + name
		}
		return ""
	}
	name = strings.NewReplacer("[...]", "", "(*", "", ")", "").Replace(name)
	name = strings.TrimPrefix(name, "Comm.")
	if name == "Main" || name[0] < 'A' || name[0] > 'Z' || strings.Contains(name, ".func") {
		return ""
	}
	return name
}

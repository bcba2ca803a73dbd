package hang

import (
	"fmt"
	"runtime"
	"strings"
)

const module = "github.com/tandem-mpi/tandem/"

// Locate reads the stack of a goroutine that waits in MPI, as runtime.Callers
// gives it. It returns the function of MPI that the program has called, and the
// file and line that called it. The latter is empty for a program in C, and
// for the Finalize with which Main ends.
func Locate(stack []uintptr) (name, source string) {
	name = "MPI"
	frames := runtime.CallersFrames(stack)
	for more := len(stack) > 0; more; {
		var f runtime.Frame
		f, more = frames.Next()
		inner, ours := strings.CutPrefix(f.Function, module)
		switch {
		case strings.HasPrefix(f.Function, "main.MPI_"), strings.HasPrefix(f.Function, "main.PMPI_"):
			return f.Function[strings.Index(f.Function, "MPI_"):], ""
		case inner == "mpi.Main":
			return name, ""
		case strings.HasSuffix(f.File, "_test.go"):
			return name, fmt.Sprintf("%s:%d", f.File, f.Line)
		case ours && strings.HasPrefix(inner, "mpi."):
			name = strings.NewReplacer("mpi.", "", "(*Comm).", "", "[...]", "", "(*", "", ")", "").Replace(inner)
		case name != "MPI" && !strings.HasPrefix(f.Function, "runtime."):
			return name, fmt.Sprintf("%s:%d", f.File, f.Line)
		}
	}
	return name, ""
}

package result

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/klauspost/cpuid/v2"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// New returns a result that says when, where and with what it is taken.
func New(t *binding.Topology, settings *param.Values) Result {
	var system unix.Utsname
	_ = unix.Uname(&system) // it fails only for a bad pointer
	r := Result{
		Date: time.Now().UTC().Truncate(time.Second), Go: runtime.Version(), Settings: map[string]string{},
		Machine: Machine{
			Host: unix.ByteSliceToString(system.Nodename[:]), Kernel: unix.ByteSliceToString(system.Release[:]),
			CPU: cmp.Or(cpuid.CPU.BrandName, "unknown processor"), Arch: runtime.GOARCH,
			Packages: len(t.Objects(binding.Package)), NUMANodes: len(t.Objects(binding.NUMANode)),
			Cores: len(t.Objects(binding.Core)), Threads: t.CPUs().Len(),
		},
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		r.Tandem = info.Main.Version
	}
	for _, setting := range settings.All() {
		if setting.Source != param.SourceDefault {
			r.Settings[setting.Name] = setting.Value
		}
	}
	r.dropPrivate(settings.All())
	return r
}

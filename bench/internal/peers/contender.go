package peers

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// The peers go by the names of their conda-forge packages.
const (
	openMPI = "openmpi"
	mpich   = "mpich"
	intel   = "impi_rt"
)

// clearTCP is the column of Tandem without encryption, which stands in for the peers.
const clearTCP = "clear"

// Names lists the peers.
func Names() []string { return []string{openMPI, mpich, intel} }

// A contender is one column: an MPI, and the program that it runs.
type contender struct {
	result.Column
	peer    string // empty if it is Tandem
	second  bool   // the peer has another column, which alone runs jobs other than a pair at work on shared memory
	twin    bool   // the program is the C twin
	program []string
	rows    map[string]bool // if not nil, the only rows that it has, by anySizeOf
	// launch returns the words before the program, and additions to the environment.
	launch func(s shape, cpus [2]int) (words, env []string)
}

func (c contender) runs(r Row) bool {
	if c.rows != nil {
		return c.rows[anySizeOf(r.Name())]
	}
	if c.Name == clearTCP {
		return r.encrypted
	}
	if r.goOnly {
		return !c.twin
	}
	return c.peer == "" || (r.only == nil || slices.Contains(r.only, c.peer)) && (!c.second || r.bound() && !r.tcp && !r.empty)
}

// anySizeOf takes the size and the pace off the name of a call, since a build that has it runs it at any.
func anySizeOf(name string) string {
	if strings.Contains(name, "calls/") {
		return path.Dir(path.Dir(name))
	}
	return name
}

func list(cpus [2]int) string { return fmt.Sprintf("%d,%d", cpus[0], cpus[1]) }

// tandem returns a contender that the "run" of a tandem command starts.
func (c *Config) tandem(name, command string, program ...string) contender {
	return contender{Column: result.Column{Name: name, Peer: name == clearTCP}, program: program, launch: func(s shape, cpus [2]int) (words, env []string) {
		words = []string{command, "run", "-n", strconv.Itoa(s.ranks), "--oversubscribe"}
		if s.bound() {
			words = append(words, "--bind-to", "user:"+list(cpus))
		}
		for setting, value := range c.Settings {
			words = append(words, "--set", setting+"="+value)
		}
		if s.ofi {
			words, env = append(words, c.ofiSettings()...), tcpProvider
		} else if s.tcp {
			words = append(words, "--set", "btl=tcp")
		}
		if name == clearTCP {
			words = append(words, "--set", "encrypt=off")
		} else if s.encrypted {
			words = append(words, "--set", "encrypt=always")
		}
		return words, env
	}}
}

// tcpProvider is the environment that keeps libfabric to that provider, and to loopback.
var tcpProvider = []string{"FI_PROVIDER=tcp", "FI_TCP_IFACE=lo"}

// ofiSettings gives Tandem the same libfabric as MPICH.
func (c *Config) ofiSettings() []string {
	words := []string{"--set", "btl=ofi"}
	if library := filepath.Join(c.Dir, mpich, "lib", "libfabric.so.1"); exists(library) {
		words = append(words, "--set", "ofi_library="+library)
	}
	return words
}

// peer returns the contenders for the MPI that is installed in prefix.
func peer(name, prefix, twin string) []contender {
	settings := map[string]func(string, shape, [2]int) (flags, env []string){
		openMPI: openMPISettings, mpich: mpichSettings, intel: intelSettings,
	}[name]
	with := func(column string, more ...string) contender {
		return contender{Column: result.Column{Name: column, Peer: true}, peer: name, twin: true, program: []string{twin}, launch: func(s shape, cpus [2]int) (words, env []string) {
			flags, env := settings(prefix, s, cpus)
			return slices.Concat([]string{filepath.Join(prefix, "bin", "mpiexec"), "-n", strconv.Itoa(s.ranks)}, flags), append(env, more...)
		}}
	}
	if name != openMPI {
		return []contender{with(name)}
	}
	// Which of Open MPI's components are fastest depends on the row and on whether the
	// cores share a cache, by a factor of three either way. So it runs twice.
	other := with("openmpi-alt", "OMPI_MCA_smsc=^cma", "OMPI_MCA_coll_sm_priority=100", "OMPI_MCA_io=romio341")
	other.second = true
	return []contender{with(name), other}
}

func openMPISettings(_ string, s shape, _ [2]int) (flags, env []string) {
	flags = []string{"--allow-run-as-root", "--mca", "pml", "ob1"}
	if s.tcp {
		flags = append(flags, "--mca", "btl", "self,tcp", "--mca", "btl_tcp_if_include", "lo")
	} else {
		flags = append(flags, "--mca", "btl", "self,sm", "--mca", "osc", "sm,rdma")
	}
	if s.bound() { // to the first two cores, which is where the others go
		return append(flags, "--map-by", "core", "--bind-to", "core"), nil
	}
	return append(flags, "--oversubscribe", "--bind-to", "none", "--mca", "mpi_yield_when_idle", "1"), nil
}

func mpichSettings(_ string, s shape, cpus [2]int) (flags, env []string) {
	flags = []string{"-launcher", "fork", "-iface", "lo"}
	if s.bound() {
		flags = append(flags, "-bind-to", "user:"+list(cpus))
	}
	if s.ofi {
		env = []string{"MPIR_CVAR_CH4_NETMOD=ofi", "MPIR_CVAR_NOLOCAL=1"}
	}
	return flags, slices.Concat(env, []string{"UCX_TLS=self,sm"}, tcpProvider)
}

func intelSettings(prefix string, s shape, cpus [2]int) (flags, env []string) {
	flags = []string{"-launcher", "fork", "-iface", "lo"}
	env = []string{"I_MPI_ROOT=" + prefix, "I_MPI_FABRICS=shm"}
	if s.bound() {
		return flags, append(env, "I_MPI_PIN_PROCESSOR_LIST="+list(cpus))
	}
	return flags, append(env, "I_MPI_PIN=off", "I_MPI_THREAD_YIELD=2", "I_MPI_SPIN_COUNT=1")
}

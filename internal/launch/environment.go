package launch

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// Inheritance says which of the launcher's variables ranks get besides the settings.
type Inheritance uint8

// The kinds of Inheritance. By default local ranks get all, and others their login's.
const (
	InheritAll  Inheritance = iota + 1
	InheritNone             // but for the few that any login has
)

// Values of Job.Universe that are not a number of processes.
const (
	UniverseInfinite = -1 // as PMI says it
	UniverseSlots    = -2
)

// loadSettings checks those of every program, and returns the first one's, which
// the launcher follows too.
func (job Job) loadSettings() (*param.Values, error) {
	var first []string
	for i, p := range job.Programs {
		if i == 0 {
			first = p.Env
		} else if len(p.Env) > 0 {
			if _, err := param.Load(p.Env, job.Settings); err != nil {
				return nil, err
			}
		}
	}
	return param.Load(slices.Concat(os.Environ(), job.Env, first), job.Settings)
}

// programsOn returns the programs of a node's ranks, with all that they cannot
// inherit there: on another host that includes the working folder, the settings,
// and where programs are found.
func (job Job) programsOn(n place.Node, universe int) map[int]node.Program {
	settings := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		upper := strings.ToUpper(entry)
		return !strings.HasPrefix(upper, "TANDEM_") && !strings.HasPrefix(upper, "OMPI_MCA_")
	})
	var overrides []string
	for _, name := range slices.Sorted(maps.Keys(job.Settings)) {
		overrides = append(overrides, param.Variable(name)+"="+job.Settings[name])
	}
	if universe != 0 {
		overrides = append(overrides, param.UniverseVariable+"="+strconv.Itoa(universe))
	}
	dir, _ := os.Getwd() // If it is gone, the ranks start where their helper did.
	programs := map[int]node.Program{}
	for _, r := range n.Ranks {
		if _, known := programs[r.Program]; known {
			continue
		}
		p, inherited := job.Programs[r.Program].Program, settings
		inherit := cmp.Or(job.Programs[r.Program].Inherit, job.Inherit)
		if p.LoginEnv = inherit == InheritNone; !n.Local {
			if p.Dir, p.Path = cmp.Or(p.Dir, dir), os.Getenv("PATH"); inherit == InheritAll {
				inherited = os.Environ()
			}
		}
		p.Env = slices.Concat(inherited, job.Env, p.Env, overrides)
		programs[r.Program] = p
	}
	return programs
}

package result

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// publicTypes begin the types of the settings that a result may hold. Any other may be
// free text, such as a command with a password in it, and results are made to be passed on.
var publicTypes = []string{"bool", "integer", "size", "duration", "one of", "list of transports"}

func public(setting param.Info) bool {
	return slices.ContainsFunc(publicTypes, func(prefix string) bool { return strings.HasPrefix(setting.Type, prefix) })
}

// dropPrivate takes out those of the known settings that are not public.
func (r *Result) dropPrivate(known []param.Info) {
	private := map[string]bool{}
	for _, setting := range known {
		private[setting.Name] = !public(setting)
	}
	before := len(r.Settings)
	maps.DeleteFunc(r.Settings, func(name, _ string) bool { return private[name] })
	if dropped := before - len(r.Settings); dropped > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("settings left out because they are free text: %d", dropped))
	}
}

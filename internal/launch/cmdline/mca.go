package cmdline

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// readMCAVariables applies those that the ranks will not read for themselves.
func (p *parser) readMCAVariables() error {
	var variables []string
	for _, name := range param.IgnoredMCA(os.Environ()) {
		variables = append(variables, "OMPI_MCA_"+name)
	}
	for _, entry := range os.Environ() { // Open MPI 5 has these for its launcher
		if variable, value, _ := strings.Cut(entry, "="); strings.HasPrefix(variable, "PRTE_MCA_") && value != "" {
			variables = append(variables, variable)
		}
	}
	for _, variable := range variables {
		_, name, _ := strings.Cut(variable, "_MCA_")
		if err := p.setMCA(name, os.Getenv(variable)); err != nil {
			return fmt.Errorf("%s: %w", variable, err)
		}
	}
	return nil
}

func (p *parser) setMCA(name, value string) (err error) {
	if setting, text, ok := param.FromMCA(name, value); ok {
		return p.set(setting, text)
	}
	if name, known := flagOfMCA[strings.ToLower(name)]; known {
		return p.applyMCA(name, value)
	}
	switch strings.ToLower(name) {
	case "btl_tcp_port_min_v4":
		return parseCount(value, &p.mca.firstPort)
	case "btl_tcp_port_range_v4":
		return parseCount(value, &p.mca.ports)
	case "plm_rsh_args", "plm_ssh_args":
		p.mca.agentArgs = value
	case "orte_default_hostfile", "prte_default_hostfile":
		p.mca.hostfile = value
	case "orte_keep_fqdn_hostnames", "prte_keep_fqdn_hostnames", "orte_set_default_slots":
		// Kubeflow sets these for every job. Names are always kept whole, and its hostfile has the slots.
	default:
		p.mca.ignored = append(p.mca.ignored, name)
	}
	return nil
}

// mcaParts holds the parameters that can be judged only when all have been read.
type mcaParts struct {
	firstPort, ports int
	agentArgs        string
	hostfile         string // for a job that names no hosts
	ignored          []string
}

// finishMCA makes settings of the parts, and warns once of the parameters that mean nothing here.
func (p *parser) finishMCA() error {
	const lowestPort, highestPort = 1024, 65535
	m, settings := p.mca, p.Job.Settings
	if m.firstPort+m.ports > 0 && settings["port_range"] == "" {
		first := cmp.Or(m.firstPort, lowestPort)
		settings["port_range"] = strconv.Itoa(first) + "-" + strconv.Itoa(min(first+cmp.Or(m.ports, highestPort)-1, highestPort))
	}
	if m.agentArgs != "" {
		values, err := param.Load(os.Environ(), settings)
		if err != nil {
			return err
		}
		settings[param.LaunchAgent.Name()] = cmp.Or(param.LaunchAgent.Get(values), "ssh") + " " + m.agentArgs
	}
	if slices.Sort(m.ignored); len(m.ignored) > 0 {
		p.warn("ignoring Open MPI parameters that have no counterpart: " + strings.Join(slices.Compact(m.ignored), ", "))
	}
	return nil
}

// flagOfMCA holds the Open MPI parameters whose counterpart is a flag.
var flagOfMCA = map[string]string{
	"rmaps_base_oversubscribe":         "oversubscribe",
	"rmaps_base_no_oversubscribe":      "nooversubscribe",
	"rmaps_base_mapping_policy":        "map-by",
	"rmaps_default_mapping_policy":     "map-by",
	"rmaps_base_ranking_policy":        "rank-by",
	"hwloc_base_binding_policy":        "bind-to",
	"hwloc_default_binding_policy":     "bind-to",
	"hwloc_base_report_bindings":       "report-bindings",
	"hwloc_base_use_hwthreads_as_cpus": "use-hwthread-cpus",
	"rmaps_default_ranking_policy":     "rank-by",
	"orte_tag_output":                  "tag-output",
	"orte_timestamp_output":            "timestamp-output",
}

func (p *parser) applyMCA(flagName, value string) error {
	f := p.flags[flagName]
	if f.values == "" && slices.Contains([]string{"0", "false", "no", "off"}, strings.ToLower(value)) {
		return nil
	}
	return f.apply(p, []string{value})
}

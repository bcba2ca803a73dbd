package cmdline

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

func parseCount(text string, count *int) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > param.MaxRanks {
		return fmt.Errorf("%q is not a number from 1 to %d", text, param.MaxRanks)
	}
	*count = n
	return nil
}

func (p *parser) setTimeout(text string) error {
	timeout, err := time.ParseDuration(text)
	if err != nil {
		timeout, err = time.ParseDuration(text + "s")
	}
	if err != nil || timeout < 0 {
		return fmt.Errorf("%q is not a number of seconds, or a duration such as 90s or 2h", text)
	}
	p.Job.Timeout = timeout
	return nil
}

func (p *parser) setStdin(text string) (err error) {
	p.Job.StdinRank, p.NoStdin = 0, false
	switch strings.ToLower(text) {
	case "none":
		p.NoStdin = true
	case "all":
		p.Job.StdinRank = launch.AllRanks
	default:
		if p.Job.StdinRank, err = strconv.Atoi(text); err != nil || p.Job.StdinRank < 0 {
			return fmt.Errorf("%q is not a rank, all or none", text)
		}
	}
	return nil
}

func (p *parser) showRanks(text string) error {
	for item := range strings.SplitSeq(text, ",") {
		low, high, isRange := strings.Cut(strings.TrimSpace(item), "-")
		if !isRange {
			high = low
		}
		first, errFirst := strconv.Atoi(low)
		last, errLast := strconv.Atoi(high)
		if errFirst != nil || errLast != nil || first > last || last >= param.MaxRanks {
			return fmt.Errorf("%q is not a list of ranks such as 0,4-7", text)
		}
		for rank := first; rank <= last; rank++ {
			p.Job.Output.Ranks = append(p.Job.Output.Ranks, rank)
		}
		slices.Sort(p.Job.Output.Ranks)
		p.Job.Output.Ranks = slices.Compact(p.Job.Output.Ranks)
	}
	return nil
}

// scope is where -x and --env-file put variables: before the first program
// they hold for all programs, and later or in a file only for the next.
func (p *parser) scope() *[]string {
	if len(p.Job.Programs) == 0 && !p.inAppFile {
		return &p.env
	}
	return &p.program.Env
}

func (p *parser) export(text string) error { return p.exportTo(p.scope(), text) }

func (p *parser) exportTo(env *[]string, text string) error {
	name, value, given := strings.Cut(text, "=")
	if given {
		return setVariable(env, name, value)
	}
	prefix, isPattern := strings.CutSuffix(name, "*")
	found := false
	for _, entry := range os.Environ() {
		if strings.HasPrefix(entry, name+"=") || isPattern && strings.HasPrefix(entry, prefix) {
			*env, found = append(*env, entry), true
		}
	}
	if !found {
		p.warn(fmt.Sprintf("cannot pass on the variable %q, which is not set", name))
	}
	return nil
}

func (p *parser) exportList(env *[]string, text string) error {
	for name := range strings.SplitSeq(text, ",") {
		if err := p.exportTo(env, name); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) exportFile(path string) error {
	variables, err := place.ReadEnvFile(path, p.warn)
	for _, variable := range variables {
		err = errors.Join(err, p.export(variable))
	}
	return err
}

func addHosts(hosts *[]place.Host, read func(string, place.Dialect) ([]place.Host, error), text string, dialect place.Dialect) error {
	more, err := read(text, dialect)
	*hosts = append(*hosts, more...)
	return err
}

func (p *parser) setLauncher(name string) error {
	agent, known := map[string]string{"ssh": "ssh", "rsh": "rsh", "slurm": "", "fork": `sh -c 'shift; eval "exec $*"' fork`}[name]
	if !known {
		return fmt.Errorf("%q is not ssh, rsh, slurm or fork; the setting launch_agent takes any command", name)
	}
	if _, chosen := p.Job.Settings[param.LaunchAgent.Name()]; chosen { // by -launcher-exec
		return nil
	}
	return p.set(param.LaunchAgent.Name(), agent)
}

func setVariable(env *[]string, name, value string) error {
	if name == "" {
		return fmt.Errorf("the variable with the value %q has no name", value)
	}
	*env = append(*env, name+"="+value)
	return nil
}

// set keys a setting by one spelling, so that the last flag wins.
func (p *parser) set(name, value string) error {
	p.Job.Settings[strings.ReplaceAll(strings.ToLower(name), "-", "_")] = value
	return nil
}

// setDisplay takes Open MPI 5's list of what to show.
func (p *parser) setDisplay(list string) error {
	for item := range strings.SplitSeq(list, ",") {
		if !slices.Contains([]string{"map", "bind", "bindings"}, strings.ToLower(item)) {
			return fmt.Errorf("%q is not map or bindings; --dry-run shows the whole plan", item)
		}
	}
	p.Job.ReportBindings = true
	return nil
}

// setOutput takes Open MPI 5's list of directives.
func (p *parser) setOutput(list string) (err error) {
	for item := range strings.SplitSeq(list, ",") {
		switch name, dir, _ := strings.Cut(item, "="); {
		case strings.EqualFold(item, "tag"):
			p.Job.Output.Prefix = launch.RankTag
		case strings.EqualFold(item, "timestamp"):
			p.Job.Output.Timestamp = true
		case strings.EqualFold(item, "merge-stderr-to-stdout"):
			p.Job.Output.Merge = true
		case dir != "" && (strings.EqualFold(name, "dir") || strings.EqualFold(name, "directory")) && !strings.Contains(dir, ":"):
			err = errors.Join(err, setPath(&p.Job.Output.Dir, dir))
		default:
			return fmt.Errorf("%q is not tag, timestamp, merge-stderr-to-stdout or dir=DIR", item)
		}
	}
	return err
}

func setPattern(pattern *launch.Pattern, text string, namesFile bool) error {
	*pattern = launch.Pattern(text)
	return pattern.Check(namesFile)
}

func setPath(path *string, text string) (err error) {
	*path, err = filepath.Abs(text)
	return err
}

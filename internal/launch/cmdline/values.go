package cmdline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/param"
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
// they hold for all programs, and later only for the next.
func (p *parser) scope() *[]string {
	if len(p.Job.Programs) == 0 {
		return &p.env
	}
	return &p.program.Env
}

func (p *parser) export(text string) error {
	name, value, given := strings.Cut(text, "=")
	if given {
		return setVariable(p.scope(), name, value)
	}
	prefix, isPattern := strings.CutSuffix(name, "*")
	found := false
	for _, entry := range os.Environ() {
		if strings.HasPrefix(entry, name+"=") || isPattern && strings.HasPrefix(entry, prefix) {
			*p.scope(), found = append(*p.scope(), entry), true
		}
	}
	if !found {
		p.Warnings = append(p.Warnings, fmt.Sprintf("cannot pass on the variable %q, which is not set", name))
	}
	return nil
}

func (p *parser) exportList(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		if err := p.export(name); err != nil {
			return err
		}
	}
	return nil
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

func (p *parser) setMCA(name, value string) error {
	if setting, text, ok := param.FromMCA(name, value); ok {
		return p.set(setting, text)
	}
	p.ignoredMCA = append(p.ignoredMCA, name)
	return nil
}

func setPath(path *string, text string) (err error) {
	*path, err = filepath.Abs(text)
	return err
}

package bench

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/report"
	"github.com/tandem-mpi/tandem/bench/internal/survey"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// rowsFlag defines --rows, and returns its pattern, which by default matches all.
func rowsFlag(flags *pflag.FlagSet) *regexp.Regexp {
	pattern := new(regexp.Regexp)
	flags.TextVar(pattern, "rows", regexp.MustCompile(""), "only rows whose names, such as pingpong/4KiB, match this `REGEXP`")
	return pattern
}

func timeFlag(flags *pflag.FlagSet, each *time.Duration) {
	flags.Func("time", "spend this `DURATION` on each row, such as 200ms", func(text string) error {
		if *each, _ = time.ParseDuration(text); *each < time.Millisecond || *each > time.Minute {
			return errors.New("want a time from 1ms to 1m")
		}
		return nil
	})
}

// settingFlags defines --set and --transport, and returns the map that they fill.
func settingFlags(flags *pflag.FlagSet) map[string]string {
	settings := map[string]string{}
	flags.Func("transport", "use only the transport of this `NAME`: sm, tcp, rdma or ofi", func(name string) error {
		settings[param.Btl.Name()] = name
		return nil
	})
	flags.Func("set", "a setting for Tandem's ranks, as `NAME=VALUE`", func(text string) error {
		name, value, ok := strings.Cut(text, "=")
		if settings[name] = value; !ok {
			return errors.New("want NAME=VALUE")
		}
		return nil
	})
	return settings
}

func loadSettings(overrides map[string]string) (*param.Values, error) {
	settings, err := param.Load(os.Environ(), overrides)
	if err != nil {
		return nil, usageError{err}
	}
	return settings, nil
}

func sortFlag(flags *pflag.FlagSet, order *report.Order) {
	flags.Func("sort", "put the highest ratios first, in this `ORDER`: worst (from Go), libmpi or baseline", func(text string) error {
		if *order = report.Order(text); !slices.Contains([]report.Order{report.ByRatio, report.ByLibrary, report.ByBaseline}, *order) {
			return errors.New("want worst, libmpi or baseline")
		}
		return nil
	})
}

// parseSizes reads a list of sizes, in which LOW:HIGH doubles from LOW.
func parseSizes(list string) (sizes []int, err error) {
	for item := range strings.SplitSeq(list, ",") {
		first, last, isRange := strings.Cut(item, ":")
		if !isRange {
			last = first
		}
		low, _ := param.ParseSize(first)
		high, _ := param.ParseSize(last)
		if low < 1 || low > high || high > survey.MaxSize {
			return nil, fmt.Errorf("want sizes from 1 to %s, as in 8,4K,1M, or a range as in 1:16M", figure.Size(survey.MaxSize))
		}
		for ; low <= high; low *= 2 {
			sizes = append(sizes, low)
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes), nil
}

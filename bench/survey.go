package bench

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/bench/internal/survey"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

const defaultMatrixCores = 96

func (s session) survey(args []string) error {
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	c := survey.Config{
		Rows: rowsFlag(flags), Sizes: survey.DefaultSizes(), Settings: settingFlags(flags),
		Executable: s.executable, Progress: survey.NewProgress(s.stderr),
	}
	files := outputFlags(flags)
	timeFlag(flags, &c.Time)
	flags.IntVar(&c.MatrixCores, "matrix", defaultMatrixCores, "")
	flags.Func("sizes", "", func(list string) (err error) { c.Sizes, err = parseSizes(list); return err })
	flags.Func("hostfile", "", func(path string) (err error) { c.Hosts, err = readHosts(path); return err })
	if _, err := parse(flags, args, 0); err != nil {
		return err
	}
	if c.MatrixCores < 0 {
		return usagef("--matrix takes a number of cores, or 0 for no matrix")
	}
	if _, err := param.Load(os.Environ(), c.Settings); err != nil {
		return usageError{err}
	}
	if err := files.check(); err != nil {
		return err
	}
	r, err := c.Run(s.ctx)
	if errors.Is(err, survey.ErrNoRows) {
		return usagef("no row matches %q at these sizes; rows have names such as pingpong/4KiB", c.Rows)
	}
	if r == nil {
		return err
	}
	return errors.Join(err, files.write(r, s.stdout))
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

// readHosts returns each host of a hostfile once.
func readHosts(path string) ([]place.Host, error) {
	hosts, err := place.ReadHostfile(path, place.OpenMPI)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	hosts = slices.DeleteFunc(hosts, func(h place.Host) bool {
		defer func() { seen[h.Name] = true }()
		return seen[h.Name]
	})
	if len(hosts) < 2 {
		return nil, errors.New("it takes two hosts or more; leave the flag out to measure one machine")
	}
	return hosts, nil
}

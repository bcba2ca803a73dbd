package bench

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/bench/internal/survey"
	"github.com/tandem-mpi/tandem/internal/launch/place"
)

const defaultMatrixCores = 96

func surveyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure this machine, or hold Tandem against other MPIs",
		Long: `Measure this machine, in under a minute.

It starts its own ranks, and measures latency, bandwidth, message rate, collectives
and one-sided operations for each placement that the machine has, with local and
remote memory, and the latency between each two cores.`,
		Example: `  tandem bench --json before.json --html report.html
  tandem bench --rows 'pingpong|stream' --sizes 1:16M
  tandem bench --transport rdma
  tandem bench --hostfile hosts --rows pingpong/8B
  tandem bench show before.json --benchstat before.txt
  tandem bench compare before.json after.json
  tandem bench peers --rows '^pingpong' --peers openmpi,impi_rt`,
	}
	flags := cmd.Flags()
	c := survey.Config{Rows: rowsFlag(flags), Sizes: survey.DefaultSizes(), Settings: settingFlags(flags)}
	files := outputFlags(flags)
	timeFlag(flags, &c.Time)
	flags.IntVar(&c.MatrixCores, "matrix", defaultMatrixCores, "at most `N` cores in the core-to-core matrix")
	flags.Func("sizes", "a `LIST` of bytes, as in 8,4K,1M; 1:16M doubles from 1", func(list string) (err error) { c.Sizes, err = parseSizes(list); return err })
	flags.Func("hostfile", "measure each pair of the hosts in this `FILE`, and not this machine", func(path string) (err error) { c.Hosts, err = readHosts(path); return err })
	cmd.RunE = measuring(func(ctx context.Context, cmd *cobra.Command, executable string) error {
		if c.MatrixCores < 0 {
			return usagef("--matrix takes a number of cores, or 0 for no matrix")
		}
		if _, err := loadSettings(c.Settings); err != nil {
			return err
		}
		if err := files.check(); err != nil {
			return err
		}
		c.Executable, c.Progress = executable, survey.NewProgress(cmd.ErrOrStderr())
		r, err := c.Run(ctx)
		if errors.Is(err, survey.ErrNoRows) {
			return usagef("no row matches %q at these sizes; rows have names such as pingpong/4KiB", c.Rows)
		}
		if r == nil {
			return err
		}
		return errors.Join(err, writeResult(cmd, files, r))
	})
	return cmd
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

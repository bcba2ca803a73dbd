package bench

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/param"
)

const help = `Usage: tandem bench [FLAGS]                 measure this machine, in under a minute
       tandem bench show SAVED [FLAGS]      show a saved result, or convert it
       tandem bench compare OLD NEW         compare two saved results
       tandem bench peers [FLAGS]           hold Tandem against other MPIs
       tandem bench heat [FLAGS]            the same for examples/heat, from a checkout
       tandem bench sweep [FLAGS]           look for sizes that are slower than larger ones
       tandem bench growth [FLAGS]          show how costs grow with ten times the work

It starts its own ranks, and measures latency, bandwidth, message rate, collectives
and one-sided operations for each placement that the machine has, with local and
remote memory, and the latency between each two cores.

What to measure:
  --rows PATTERN     only rows whose names, such as pingpong/4KiB, match a regexp
  --transport NAME   only this transport: sm, tcp or rdma
  --set NAME=VALUE   a setting for the ranks, as with tandem run
  --time DURATION    the time to spend on each row, such as 200ms
  --sizes LIST       bytes, as in 8,4K,1M; 1:16M doubles from 1 (plain bench only)
  --matrix N         the most cores in the matrix; 96 by default (likewise)
  --hostfile FILE    measure each pair of these hosts, and not this machine (likewise)

Besides the table, also for show. FILE may be - for standard output:
  --json FILE        the result, which every later release can open
  --html FILE        a report with plots and a heat map
  --benchstat FILE   Go's benchmark format

For peers, heat, sweep and growth. Other MPIs take a C compiler and micromamba:
  --peers LIST       of openmpi, mpich and impi_rt, or none; all for peers and heat
  --rounds N         how often each takes its turn; 5 by default
  --dir DIR          where they are or will be installed; by default in the user's cache
  --libmpi FILE      one more column: the C program linked with this libmpi_abi.so.1
  --plots DIR        write SVG plots of the ratios and times there
  --list             print the rows' names, and measure nothing

Examples:
  tandem bench --json before.json --html report.html
  tandem bench --rows 'pingpong|stream' --sizes 1:16M
  tandem bench --transport rdma
  tandem bench --hostfile hosts --rows pingpong/8B
  tandem bench show before.json --benchstat before.txt
  tandem bench compare before.json after.json
  tandem bench peers --rows '^pingpong' --peers openmpi,impi_rt
`

// usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// parse reads flags, which may stand on either side of the given number of operands.
func parse(flags *flag.FlagSet, args []string, operands int) (found []string, err error) {
	flags.SetOutput(io.Discard)
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, usageError{err}
		}
		if flags.NArg() == 0 {
			break
		}
		if found, args = append(found, flags.Arg(0)), flags.Args()[1:]; len(found) > operands {
			return nil, usagef("unexpected argument %q", flags.Arg(0))
		}
	}
	if len(found) < operands {
		return nil, usagef("%s needs %s that --json has saved", flags.Name(), []string{"a file", "two files"}[operands-1])
	}
	return found, nil
}

// rowsFlag defines --rows, and returns its pattern, which by default matches all.
func rowsFlag(flags *flag.FlagSet) *regexp.Regexp {
	pattern := new(regexp.Regexp)
	flags.TextVar(pattern, "rows", regexp.MustCompile(""), "")
	return pattern
}

func timeFlag(flags *flag.FlagSet, each *time.Duration) {
	flags.Func("time", "", func(text string) error {
		if *each, _ = time.ParseDuration(text); *each < time.Millisecond || *each > time.Minute {
			return errors.New("want a time from 1ms to 1m")
		}
		return nil
	})
}

// settingFlags defines --set and --transport, and returns the map that they fill.
func settingFlags(flags *flag.FlagSet) map[string]string {
	settings := map[string]string{}
	flags.Func("transport", "", func(name string) error {
		settings[param.Btl.Name()] = name
		return nil
	})
	flags.Func("set", "", func(text string) error {
		name, value, ok := strings.Cut(text, "=")
		if settings[name] = value; !ok {
			return errors.New("want NAME=VALUE")
		}
		return nil
	})
	return settings
}

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/printable"
	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
)

func infoCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "info [PROGRAM]",
		Short: "Show the version, the settings, and what works on this machine",
		Long: `Shows the version and build flags, whether CMA, huge pages, NUMA policy and each
transport work here (and if not, why not and what to do), the shared memory that
your running jobs hold, and every setting with its value and where that came from.
It tries each feature for real, and stays on loopback; of libfabric it lists the providers.

With PROGRAM, a binary or a library, it shows instead which MPI's ABI that needs,
and whether Tandem has every symbol. It does not run the program.`,
		Example: `  tandem info                                  attach this to a bug report
  TANDEM_HUGEPAGES=required tandem info        would jobs start with this setting?
  srun -N 1 tandem info                        a compute node, and not the login node
  tandem info lmp                              can mpiexec run this LAMMPS?
  tandem info --json | jq '.features[] | select(.works | not)'`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return exit(show(gatherInfo(), asJSON, cmd.OutOrStdout(), cmd.ErrOrStderr()))
			}
			program, err := findProgram(args[0])
			if err != nil {
				return err
			}
			return exit(show(inspectProgram(program), asJSON, cmd.OutOrStdout(), cmd.ErrOrStderr()))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the same as JSON, with each setting's type, default and help")
	return cmd
}

// infoReport is also the JSON, whose names scripts rely on.
type infoReport struct {
	Version      string            `json:"version"`
	Go           string            `json:"go"`
	Platform     string            `json:"platform"`
	Reductions   string            `json:"reductions"`
	Build        map[string]string `json:"build"`
	Features     []feature         `json:"features"`
	SharedMemory []shmfile.Holding `json:"shared_memory"`
	Settings     []param.Info      `json:"settings"`
	Errors       []string          `json:"errors"`
}

func (r infoReport) failures() []string { return r.Errors }

type report interface {
	write(io.Writer) error
	failures() []string
}

// show prints a report, and returns the exit status.
func show(r report, asJSON bool, stdout, stderr io.Writer) int {
	var err error
	if asJSON {
		encoder := json.NewEncoder(stdout)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(r)
	} else {
		err = r.write(stdout)
	}
	failures := r.failures()
	if err != nil {
		failures = append(failures, err.Error())
	}
	for _, message := range failures {
		fmt.Fprintln(stderr, "tandem info:", message)
	}
	return min(len(failures), 1)
}

func gatherInfo() infoReport {
	r := infoReport{
		Version: version(), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Reductions: reduce.Instructions(),
		Build: map[string]string{}, SharedMemory: []shmfile.Holding{}, Errors: []string{},
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, s := range build.Settings {
			r.Build[s.Key] = s.Value
		}
	}
	held, err := shmfile.Held() // before the probes make some of their own
	if r.SharedMemory = append(r.SharedMemory, held...); err != nil {
		r.Errors = append(r.Errors, "cannot list the shared memory in use: "+err.Error())
	}
	settings, err := param.Load(os.Environ(), nil)
	if err != nil {
		r.Errors = append(r.Errors, "no job can start with these settings, so the defaults are shown: "+err.Error())
	}
	r.Settings, r.Features = settings.All(), probeFeatures(settings)
	return r
}

func (r infoReport) write(stdout io.Writer) error {
	w := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "Tandem %s, %s, %s, reductions in %s\n\nBuild\n", r.Version, r.Go, r.Platform, r.Reductions)
	for _, key := range slices.Sorted(maps.Keys(r.Build)) {
		if r.Build[key] != "" {
			fmt.Fprintf(w, "  %s\t%s\n", key, printable.Text(r.Build[key]))
		}
	}
	fmt.Fprint(w, "\nFeatures\n")
	for _, f := range r.Features {
		if f.Works {
			fmt.Fprintf(w, "  %s\tyes\t%s\n", f.Name, printable.Text(f.Detail))
		} else {
			fmt.Fprintf(w, "  %s\tno\t%s\n\t\tremedy: %s\n", f.Name, printable.Text(f.Reason), printable.Text(f.Remedy))
		}
	}
	fmt.Fprint(w, "\nShared memory of your running jobs\n")
	var total int64
	for _, h := range r.SharedMemory {
		total += h.Bytes
		fmt.Fprintf(w, "  %s\t%s\tprocesses %s\n", humanize.IBytes(uint64(h.Bytes)), printable.Text(h.Place), strings.Trim(fmt.Sprint(h.PIDs), "[]"))
	}
	fmt.Fprintf(w, "  %s in all\n\nSettings\n", humanize.IBytes(uint64(total)))
	for _, s := range r.Settings {
		fmt.Fprintf(w, "  %s\t%s\t%s\n", s.Name, cmp.Or(printable.Text(s.Value), "(unset)"), s.Source)
	}
	return w.Flush()
}

package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/internal/launch/profile"
	"github.com/tandem-mpi/tandem/internal/sys/printable"
	"github.com/tandem-mpi/tandem/tools/tandem/internal/profileview"
)

func profileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile",
		Short: `Read what "tandem run --profile" has written`,
		Args:  knownCommand,
		RunE:  func(cmd *cobra.Command, _ []string) error { return errors.New(`name a command, such as "show"`) },
	}
	cmd.AddCommand(showCommand())
	return cmd
}

func showCommand() *cobra.Command {
	var page, pprof, saved, trace string
	cmd := &cobra.Command{
		Use:   "show FILE",
		Short: "Print a profile, or write it as a page or for pprof",
		Long: `Prints where a job's time went, and who waited for whom.

While a job runs, and after it has failed under another launcher, its records lie in
the folder FILE.parts. This command then reads those, and leaves them as they are.`,
		Example: `  tandem profile show p.json
  tandem profile show p.json --html p.html
  tandem profile show p.json --pprof p.pb.gz && go tool pprof -top -lines p.pb.gz`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, parts, err := loadProfile(args[0])
			if err == nil && trace != "" && parts == nil {
				err = fmt.Errorf(`a trace can only be made from the folder %s.parts, which a job leaves if it fails; use "tandem run --trace"`, args[0])
			}
			if err != nil {
				return fail(cmd, err)
			}
			cmd.Println(p.Report())
			input, _ := os.Stat(args[0])
			write := func(path string, write func(io.Writer) error) error {
				if path == "" {
					return nil
				}
				if info, err := os.Stat(path); err == nil && parts == nil && os.SameFile(info, input) {
					return fmt.Errorf("%s is the profile itself; name another file", path)
				}
				return profile.WriteFile(path, write)
			}
			return fail(cmd, errors.Join(
				write(page, func(w io.Writer) error { return profileview.WriteHTML(w, p) }),
				write(pprof, func(w io.Writer) error { return profileview.WritePprof(w, p) }),
				write(saved, p.Write), write(trace, parts.WriteTrace)))
		},
	}
	cmd.Flags().StringVar(&page, "html", "", "write a self-contained page to `FILE`")
	cmd.Flags().StringVar(&pprof, "pprof", "", "write pprof's format to `FILE`")
	cmd.Flags().StringVar(&saved, "json", "", "write the profile to `FILE`, with the lines of C and Fortran calls looked up")
	cmd.Flags().StringVar(&trace, "trace", "", "write the trace of an unfinished job to `FILE`")
	return cmd
}

// loadProfile prefers the parts, since a file beside them is an earlier job's.
func loadProfile(path string) (*profile.Profile, *profile.Recording, error) {
	if parts, err := (profile.Files{Profile: path}).Collect(); err == nil {
		return parts.Profile(), parts, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	p, err := profile.Read(file)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read %s: %s", path, printable.Text(err.Error()))
	}
	p.Resolve()
	return p, nil, nil
}

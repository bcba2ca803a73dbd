package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/printable"
	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
	"github.com/tandem-mpi/tandem/tools/tandem/internal/clean"
)

func cleanCommand() *cobra.Command {
	var dirs []string
	var dryRun, foreign bool
	cmd := &cobra.Command{
		Use:   "clean",
		Short: "Remove the shared memory that dead jobs have left",
		Long: `Removes your stale Tandem segments from /dev/shm, the hugetlbfs mounts and the
directory of the shm_dir setting. It never touches a live job's or another
user's. What it is unsure of, it lists and leaves.`,
		Example: `  tandem clean
  tandem clean --foreign --dry-run
  tandem clean --dir /scratch/shm`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unexpected argument %q: name a directory with --dir", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return runClean(cmd, dirs, dryRun, foreign) },
	}
	cmd.Flags().Func("dir", "search only `DIR`; may be repeated", func(dir string) error {
		info, err := os.Stat(dir)
		if err == nil && !info.IsDir() {
			return errors.New("not a directory")
		}
		dirs = append(dirs, dir)
		return err
	})
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "only list what would be removed")
	cmd.Flags().BoolVar(&foreign, "foreign", false,
		"also remove the unused files of Open MPI, MPICH, Intel MPI and UCX,\nand without --dir, abandoned SysV segments")
	return cmd
}

func runClean(cmd *cobra.Command, dirs []string, dryRun, foreign bool) error {
	everywhere := dirs == nil
	if everywhere {
		settings, err := param.Load(os.Environ(), nil)
		if err != nil {
			return err
		}
		dirs = append(shmfile.DefaultDirs(), param.ShmDir.Get(settings))
	}
	log := cleanLog{out: cmd.OutOrStdout(), verb: "removed"}
	if dryRun {
		log.verb = "would remove"
	}
	cleaner := clean.Cleaner{DryRun: dryRun, Report: log.add}
	for _, dir := range distinctDirs(dirs) {
		err := cleaner.Segments(dir)
		if err == nil && foreign {
			err = cleaner.ForeignFiles(dir)
		}
		log.failure = errors.Join(log.failure, err)
	}
	if foreign && everywhere { // SysV segments lie in no directory.
		err := cleaner.SysV()
		log.failure = errors.Join(log.failure, err)
	}
	log.summarize()
	return fail(cmd, log.failure)
}

// distinctDirs drops the directories that do not exist or have come before.
func distinctDirs(dirs []string) (distinct []string) {
	var seen []os.FileInfo
	for _, dir := range dirs {
		info, err := os.Stat(dir)
		if err == nil && !slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			seen, distinct = append(seen, info), append(distinct, filepath.Clean(dir))
		}
	}
	return distinct
}

// cleanLog prints a line for each item, and adds them up.
type cleanLog struct {
	out           io.Writer
	verb          string
	removed, left int
	bytes         uint64
	failure       error
}

func (l *cleanLog) add(item clean.Item) {
	name := printable.Text(item.Name)
	details := humanize.IBytes(uint64(item.Size))
	if item.Origin != "" && item.Doubt == nil {
		details += ", " + item.Origin
	}
	switch {
	case item.Doubt != nil:
		l.left++
		fmt.Fprintf(l.out, "left %s (%s): %v\n", name, details, item.Doubt)
	case item.Err != nil:
		l.left++
		l.failure = errors.Join(l.failure, fmt.Errorf("cannot remove %s (%s): %w", name, details, item.Err))
	default:
		l.removed, l.bytes = l.removed+1, l.bytes+uint64(item.Size)
		fmt.Fprintf(l.out, "%s %s (%s)\n", l.verb, name, details)
	}
}

func (l *cleanLog) summarize() {
	if l.removed+l.left > 0 {
		fmt.Fprintf(l.out, "total: %s %d (%s), left %d\n", l.verb, l.removed, humanize.IBytes(l.bytes), l.left)
	} else if l.failure == nil {
		fmt.Fprintln(l.out, "nothing to clean")
	}
}

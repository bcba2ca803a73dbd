package bench

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/bench/internal/report"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// statusSlower tells a row past the threshold from a failure, which is 1.
const statusSlower = 3

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "compare OLD NEW", Short: "Compare two saved results", Args: savedFiles(2, "two files")}
	files := outputs[*report.Comparison]{{flag: "json", what: "the comparison", render: (*report.Comparison).JSON}}.define(cmd.Flags())
	threshold := math.Inf(1)
	cmd.Flags().Func("threshold", "exit with status 3 if a row takes more than so many `PERCENT` longer, and not by chance", func(text string) (err error) {
		if threshold, err = strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64); err != nil || !(threshold >= 0) {
			return errors.New("want a percentage from 0 up, such as 5")
		}
		return nil
	})
	cmd.RunE = reporting(func(cmd *cobra.Command, paths []string) error {
		if err := files.check(paths...); err != nil {
			return err
		}
		c, err := compareFiles(paths[0], paths[1])
		if err != nil {
			return err
		}
		if err := files.write(cmd, c, c.Table()); err != nil {
			return err
		}
		for _, warning := range c.Warnings {
			warn(cmd, warning)
		}
		for _, row := range c.Slower(threshold) {
			cmd.PrintErrln("tandem bench: past the threshold:", row)
			err = exitStatus(statusSlower)
		}
		return err
	})
	return cmd
}

func compareFiles(oldPath, newPath string) (*report.Comparison, error) {
	before, err := result.Read(oldPath)
	if err != nil {
		return nil, err
	}
	after, err := result.Read(newPath)
	if err != nil {
		return nil, err
	}
	return report.Compare(before, after)
}

package main

import (
	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/bench"
)

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:                "bench",
		Short:              "Measure this machine, or hold Tandem against other MPIs",
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			return exit(bench.Main(args, cmd.OutOrStdout(), cmd.ErrOrStderr()))
		},
	}
	cmd.SetHelpFunc(func(cmd *cobra.Command, _ []string) {
		bench.Main([]string{"--help"}, cmd.OutOrStdout(), cmd.ErrOrStderr())
	})
	return cmd
}

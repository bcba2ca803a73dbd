package main

import (
	"os"

	"github.com/tandem-mpi/tandem/bench"
)

func init() {
	commands["bench"] = command{
		summary: "measure this machine, or hold Tandem against other MPIs",
		run:     func(args []string) int { return bench.Main(args, os.Stdout, os.Stderr) },
	}
}

package main

import (
	"fmt"
	"os"

	"github.com/tandem-mpi/tandem/internal/launch/remote"
)

// The helper is what "tandem run" starts on other hosts. People have no use for it.
func init() {
	commands[remote.HelperCommand] = command{run: func([]string) int {
		if err := remote.Serve(os.Stdin, os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, "tandem:", err)
			return 1
		}
		return 0
	}}
}

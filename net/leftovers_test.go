package net_test

import "os"

// These tests break connections and jobs on purpose, which strands what was under way.
func init() { os.Setenv("MPITEST_LEFTOVERS", "allow") }

package main

import "os"

// These tests make tiles and teams without the main loop, which is what frees them.
func init() { os.Setenv("MPITEST_LEFTOVERS", "allow") }

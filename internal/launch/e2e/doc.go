// Package e2e holds only tests: those that run the tandem command and real MPI
// programs as a user would.
package e2e

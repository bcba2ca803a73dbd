// Package failuretest has only tests: those of jobs whose ranks die.
package failuretest

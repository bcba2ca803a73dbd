package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestACProgramOutlivesItsRanks(t *testing.T) {
	program := compile(t, installed(t, "bin/mpicc"), "testdata/failures/ulfm.c")
	assert.Contains(t, run(t, installed(t, "bin/mpiexec"), "-n", "4", "--set", "on_failure=continue", program), "two ranks are left")
}

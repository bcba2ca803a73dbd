package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func TestDynamicProcesses(t *testing.T) {
	program := compile(t, installed(t, "bin/mpicc"), "testdata/dynamic/spawn.c")
	check := func(t *testing.T, launcher ...string) {
		assert.Equal(t, "3 children\n", run(t, append(launcher, program)...))
	}
	mpiexec := installed(t, "bin/mpiexec")
	t.Run("alone", func(t *testing.T) { check(t) })
	t.Run("one node", func(t *testing.T) { check(t, mpiexec, "--oversubscribe", "-n", "2") })
	t.Run("two nodes", func(t *testing.T) {
		check(t, mpiexec, "--launcher", "fork", "--host", "127.0.0.2,127.0.0.3", "-n", "2")
	})
	for name, hosts := range map[string]string{"Hydra": "127.0.0.1", "Hydra on two nodes": "127.0.0.1,127.0.0.2"} {
		t.Run(name, func(t *testing.T) {
			check(t, testenv.Program(t, "mpiexec.hydra"), "-launcher", "fork", "-hosts", hosts, "-localhost", "127.0.0.1", "-n", "2")
		})
	}
}

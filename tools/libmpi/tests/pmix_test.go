package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// underOpenMPI runs Open MPI's mpirun with four slots, in a network that has only loopback.
func underOpenMPI(t *testing.T, arguments ...string) string {
	testenv.Root(t, "make a network namespace")
	return run(t, append([]string{testenv.Program(t, "unshare"), "--net", "sh", "-c", `"$0" link set lo up && exec "$@"`, testenv.Program(t, "ip"),
		testenv.Program(t, "mpirun.openmpi"), "--allow-run-as-root", "--mca", "orte_tmpdir_base", t.TempDir(), "--mca", "oob_tcp_if_include", "lo",
		"--bind-to", "none", "-H", "localhost:4"}, arguments...)...)
}

func TestCStartsUnderPMIx(t *testing.T) {
	program := compile(t, installed(t, "bin/mpicc"), source(t, `#include <sys/wait.h>
		int main(void) {
			int rank, size, found, *app, *universe;
			MPI_Init(NULL, NULL);
			MPI_Comm_rank(MPI_COMM_WORLD, &rank);
			MPI_Comm_size(MPI_COMM_WORLD, &size);
			MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_APPNUM, &app, &found);
			MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_UNIVERSE_SIZE, &universe, &found);
			printf("%d of %d: program %d, universe %d, child %d\n", rank, size, *app, *universe, wait(NULL));
			return MPI_Finalize();
		}`))
	output := underOpenMPI(t, "-n", "2", program, ":", "-n", "1", program)
	assert.Contains(t, output, "1 of 3: program 0, universe 4, child -1")
	assert.Contains(t, output, "2 of 3: program 1, universe 4, child -1")
}

func TestFortranStartsUnderPMIx(t *testing.T) {
	program := compileFortran(t, fortranWrapper(t, "mpifort"), fortranSource(t, `
		use mpi_f08
		integer :: ranks
		call MPI_Init()
		call MPI_Allreduce(1, ranks, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD)
		print '(a, i0)', 'ranks: ', ranks
		call MPI_Finalize()
		end`))
	assert.Contains(t, underOpenMPI(t, "-n", "3", program), "ranks: 3")
}

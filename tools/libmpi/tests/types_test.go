package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTypesOfMessagesAreComparedOnlyUnderCheck(t *testing.T) {
	program := compile(t, installed(t, "bin/mpicc"), source(t, `int main(void) {
		double out = 1.5;
		long in;
		int class;
		MPI_Init(NULL, NULL);
		MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
		MPI_Send(&out, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
		MPI_Error_class(MPI_Recv(&in, 1, MPI_LONG, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE), &class);
		printf("%d", class == MPI_ERR_TYPE);
		MPI_Error_class(MPI_Sendrecv(&out, 1, MPI_DOUBLE, 0, 0, &in, 1, MPI_LONG, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE), &class);
		printf("%d", class == MPI_ERR_TYPE);
		return MPI_Finalize();
	}`))
	assert.Equal(t, "00", run(t, program))
	assert.Equal(t, "11", run(t, "env", "TANDEM_CHECK=true", program))
}

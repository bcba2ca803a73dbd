package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHandlesAndStatusesSurviveFortran(t *testing.T) {
	program := compile(t, installed(t, "bin/mpicc"), "-Itestdata", source(t, `#include "check.h"
		#define SURVIVES(kind, h) CHECK(MPI_##kind##_f2c(MPI_##kind##_c2f(h)) == h && MPI_##kind##_c2f(h) == MPI_##kind##_toint(h))
		int main(void) {
			MPI_Comm comm;
			MPI_Request request;
			MPI_Status status, back;
			MPI_F08_status modern;
			MPI_Fint old[MPI_F_STATUS_SIZE];
			int count, in[3];
			SURVIVES(Type, MPI_INT); SURVIVES(Op, MPI_SUM); SURVIVES(Info, MPI_INFO_ENV); SURVIVES(Win, MPI_WIN_NULL);
			SURVIVES(File, MPI_FILE_NULL); SURVIVES(Group, MPI_GROUP_EMPTY); SURVIVES(Message, MPI_MESSAGE_NO_PROC);
			SURVIVES(Session, MPI_SESSION_NULL); SURVIVES(Errhandler, MPI_ERRORS_RETURN);
			MPI_Init(NULL, NULL);
			MPI_Comm_dup(WORLD, &comm);
			MPI_Comm_free(&comm);
			MPI_Comm_dup(WORLD, &comm);
			SURVIVES(Comm, comm);
			MPI_Irecv(in, 3, MPI_INT, 0, 9, comm, &request);
			SURVIVES(Request, request);
			MPI_Send((int[2]){0}, 2, MPI_INT, 0, 9, comm);
			MPI_Wait(&request, &status);
			MPI_Status_c2f(&status, old);
			MPI_Status_f2f08(old, &modern);
			CHECK(old[MPI_F_TAG] == 9 && modern.MPI_TAG == 9);
			MPI_Status_f082c(&modern, &back);
			MPI_Get_count(&back, MPI_INT, &count);
			CHECK(count == 2);
			FAILS(MPI_ERR_ARG, MPI_Status_c2f(MPI_STATUS_IGNORE, old));
			return MPI_Finalize();
		}`))
	assert.Empty(t, run(t, program))
}

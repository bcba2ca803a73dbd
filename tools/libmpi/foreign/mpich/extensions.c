// The variables of MPICH's ABI, and the functions that it adds to the standard's.
#include "layer.h"

handle unusual_in(word h) { return marker_in(h); }

// These are variables in this ABI, so they can have the standard's values.
#undef MPI_UNWEIGHTED
#undef MPI_WEIGHTS_EMPTY
#undef MPI_T_PVAR_ALL_HANDLES
PUBLIC const word MPI_UNWEIGHTED = STD_UNWEIGHTED, MPI_WEIGHTS_EMPTY = STD_WEIGHTS_EMPTY, MPI_T_PVAR_ALL_HANDLES = STD_T_PVAR_ALL_HANDLES;

// Fortran's sentinels.
PUBLIC MPI_F08_status MPIR_F08_MPI_STATUS_IGNORE_OBJ, MPIR_F08_MPI_STATUSES_IGNORE_OBJ;
PUBLIC int MPIR_F08_MPI_BOTTOM, MPIR_F08_MPI_IN_PLACE;
PUBLIC word MPIR_C_MPI_UNWEIGHTED = STD_UNWEIGHTED, MPIR_C_MPI_WEIGHTS_EMPTY = STD_WEIGHTS_EMPTY;
MPI_Fint *MPI_F_STATUS_IGNORE, *MPI_F_STATUSES_IGNORE;
MPI_F08_status *MPI_F08_STATUS_IGNORE = &MPIR_F08_MPI_STATUS_IGNORE_OBJ, *MPI_F08_STATUSES_IGNORE = &MPIR_F08_MPI_STATUSES_IGNORE_OBJ;

PUBLIC int MPIR_Dup_fn(int object, int keyval, void *state, void *value, void **copy, int *flag) {
	*copy = value;
	*flag = 1;
	return MPI_SUCCESS;
}

// Tandem knows no neighborhoods, and for one that it does not know MPICH too gives the null communicator.
int PMPI_Comm_split_type(MPI_Comm comm, int type, int key, MPI_Info info, MPI_Comm *made) {
	return plain_Comm_split_type(comm, type == MPIX_COMM_TYPE_NEIGHBORHOOD ? MPI_UNDEFINED : type, key, info, made);
}
TWIN(MPI_Comm_split_type);

PUBLIC int PMPIX_Query_hip_support(void) { return 0; }
TWIN(MPIX_Query_hip_support);
PUBLIC int PMPIX_Query_ze_support(void) { return 0; }
TWIN(MPIX_Query_ze_support);
PUBLIC int PMPIX_GPU_query_support(int kind, int *supported) { return *supported = 0, MPI_SUCCESS; }
TWIN(MPIX_GPU_query_support);
PUBLIC int PMPIX_Comm_test_threadcomm(MPI_Comm comm, int *flag) { return *flag = 0, MPI_SUCCESS; }
TWIN(MPIX_Comm_test_threadcomm);

PUBLIC int PMPIX_Request_is_complete(MPI_Request request) {
	int done = 0;
	PMPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
	return done;
}
TWIN(MPIX_Request_is_complete);

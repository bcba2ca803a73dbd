// The variables of Open MPI's ABI, and the functions that it adds to the standard's.
#include "layer.h"

// Fortran's sentinels are common blocks.
#define COMMON PUBLIC __attribute__((aligned(16)))
COMMON char mpi_fortran_argv_null_, mpi_fortran_argvs_null_;
COMMON int mpi_fortran_bottom_, mpi_fortran_in_place_, mpi_fortran_errcodes_ignore_, mpi_fortran_unweighted_, mpi_fortran_weights_empty_;
COMMON MPI_Fint mpi_fortran_status_ignore_[MPI_F_STATUS_SIZE], mpi_fortran_statuses_ignore_[MPI_F_STATUS_SIZE];
MPI_Fint *MPI_F_STATUS_IGNORE = mpi_fortran_status_ignore_, *MPI_F_STATUSES_IGNORE = mpi_fortran_statuses_ignore_;
MPI_F08_status *MPI_F08_STATUS_IGNORE = (void *)mpi_fortran_status_ignore_, *MPI_F08_STATUSES_IGNORE = (void *)mpi_fortran_statuses_ignore_;

static int duplicate(word object, int keyval, void *state, void *value, void **copy, int *flag) {
	*copy = value;
	*flag = 1;
	return MPI_SUCCESS;
}

static int drop(word object, int keyval, void *state, void *value, void **copy, int *flag) { return *flag = 0, MPI_SUCCESS; }
static int do_nothing(void) { return MPI_SUCCESS; }

#define ATTRIBUTE_FUNCTIONS(prefix) \
	ALIAS(prefix##DUP_FN, duplicate); \
	ALIAS(prefix##NULL_COPY_FN, drop); \
	ALIAS(prefix##NULL_DELETE_FN, do_nothing)
ATTRIBUTE_FUNCTIONS(OMPI_C_MPI_);
ATTRIBUTE_FUNCTIONS(OMPI_C_MPI_COMM_);
ATTRIBUTE_FUNCTIONS(OMPI_C_MPI_TYPE_);
ATTRIBUTE_FUNCTIONS(OMPI_C_MPI_WIN_);

PUBLIC int MPIX_Query_rocm_support(void) { return 0; }

int PMPI_Comm_split_type(MPI_Comm comm, int type, int key, MPI_Info info, MPI_Comm *made) {
	static const char *const resources[] = {
		[OMPI_COMM_TYPE_HWTHREAD] = "PU", [OMPI_COMM_TYPE_CORE] = "Core", [OMPI_COMM_TYPE_L1CACHE] = "L1Cache",
		[OMPI_COMM_TYPE_L2CACHE] = "L2Cache", [OMPI_COMM_TYPE_L3CACHE] = "L3Cache", [OMPI_COMM_TYPE_SOCKET] = "Package",
		[OMPI_COMM_TYPE_NUMA] = "NUMANode", [OMPI_COMM_TYPE_BOARD] = "Machine", [OMPI_COMM_TYPE_HOST] = "Machine",
	};
	if (type == OMPI_COMM_TYPE_CU || type == OMPI_COMM_TYPE_CLUSTER) return PMPI_Comm_split(comm, 0, key, made);
	if (type < OMPI_COMM_TYPE_HWTHREAD || type > OMPI_COMM_TYPE_HOST) return plain_Comm_split_type(comm, type, key, info, made);
	MPI_Info guide;
	int result = info == MPI_INFO_NULL ? PMPI_Info_create(&guide) : PMPI_Info_dup(info, &guide);
	if (result) return result;
	PMPI_Info_set(guide, "mpi_hw_resource_type", resources[type]);
	result = plain_Comm_split_type(comm, MPI_COMM_TYPE_HW_GUIDED, key, guide, made);
	PMPI_Info_free(&guide);
	return result;
}
TWIN(MPI_Comm_split_type);

// The functions that MPI 3.0 removed, and that both libraries still export.
#include "layer.h"

int PMPI_Address(const void *location, MPI_Aint *address) { return PMPI_Get_address(location, address); }
TWIN(MPI_Address);

int PMPI_Errhandler_create(MPI_Comm_errhandler_function *function, MPI_Errhandler *handler) { return PMPI_Comm_create_errhandler(function, handler); }
TWIN(MPI_Errhandler_create);

int PMPI_Errhandler_get(MPI_Comm comm, MPI_Errhandler *handler) { return PMPI_Comm_get_errhandler(comm, handler); }
TWIN(MPI_Errhandler_get);

int PMPI_Errhandler_set(MPI_Comm comm, MPI_Errhandler handler) { return PMPI_Comm_set_errhandler(comm, handler); }
TWIN(MPI_Errhandler_set);

int PMPI_Type_hindexed(int count, const int lengths[], const MPI_Aint places[], MPI_Datatype old, MPI_Datatype *made) {
	return PMPI_Type_create_hindexed(count, lengths, places, old, made);
}
TWIN(MPI_Type_hindexed);

int PMPI_Type_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old, MPI_Datatype *made) {
	return PMPI_Type_create_hvector(count, length, stride, old, made);
}
TWIN(MPI_Type_hvector);

int PMPI_Type_struct(int count, const int lengths[], const MPI_Aint places[], const MPI_Datatype types[], MPI_Datatype *made) {
	return PMPI_Type_create_struct(count, lengths, places, types, made);
}
TWIN(MPI_Type_struct);

int PMPI_Type_extent(MPI_Datatype type, MPI_Aint *extent) { return PMPI_Type_get_extent(type, &(MPI_Aint){0}, extent); }
TWIN(MPI_Type_extent);

int PMPI_Type_lb(MPI_Datatype type, MPI_Aint *lb) { return PMPI_Type_get_extent(type, lb, &(MPI_Aint){0}); }
TWIN(MPI_Type_lb);

int PMPI_Type_ub(MPI_Datatype type, MPI_Aint *ub) {
	MPI_Aint lb;
	int result = PMPI_Type_get_extent(type, &lb, ub);
	if (!result) *ub += lb;
	return result;
}
TWIN(MPI_Type_ub);

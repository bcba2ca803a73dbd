// Arguments and answers that hide a constant or a handle of the ABI.
#include "layer.h"

// A predefined attribute is a pointer to its value. point makes it one to place.
static void point(void *attribute, int *place, int value) {
	__atomic_store_n(place, value, __ATOMIC_RELAXED);
	*(int **)attribute = place;
}

int PMPI_Comm_get_attr(MPI_Comm comm, int keyval, void *attribute, int *flag) {
	static int host, io, last;
#ifdef MPI_FT // whether the job outlives its ranks
	static int tolerant;
	if (keyval == MPI_FT) {
		const char *setting = getenv("TANDEM_ON_FAILURE");
		int result = plain_Comm_get_attr(comm, MPI_TAG_UB, attribute, flag); // for its checks
		if (!result) point(attribute, &tolerant, setting && !strcasecmp(setting, "continue"));
		return result;
	}
#endif
	int result = plain_Comm_get_attr(comm, keyval, attribute, flag);
	if (result || !*flag) return result;
	if (keyval == MPI_HOST) point(attribute, &host, rank_out(**(int **)attribute));
	if (keyval == MPI_IO) point(attribute, &io, rank_out(**(int **)attribute));
	if (keyval == MPI_LASTUSEDCODE) point(attribute, &last, code_out(**(int **)attribute));
	return result;
}
TWIN(MPI_Comm_get_attr);

int PMPI_Attr_get(MPI_Comm comm, int keyval, void *attribute, int *flag) { return PMPI_Comm_get_attr(comm, keyval, attribute, flag); }
TWIN(MPI_Attr_get);

int PMPI_Win_get_attr(MPI_Win win, int keyval, void *attribute, int *flag) {
	static int small[] = {0, 1, 2, 3, 4}; // every flavor and model
	int result = plain_Win_get_attr(win, keyval, attribute, flag);
	if (result || !*flag) return result;
	if (keyval == MPI_WIN_CREATE_FLAVOR) *(int **)attribute = &small[flavor_out(**(int **)attribute)];
	if (keyval == MPI_WIN_MODEL) *(int **)attribute = &small[model_out(**(int **)attribute)];
	return result;
}
TWIN(MPI_Win_get_attr);

int PMPI_Get_version(int *version, int *subversion) {
	int result = plain_Get_version(version, subversion);
	if (!result) *version = MPI_VERSION, *subversion = MPI_SUBVERSION;
	return result;
}
TWIN(MPI_Get_version);

// Loaders such as mpi4py's ask this to learn whether a library has the standard ABI.
int PMPI_Abi_get_version(int *major, int *minor) {
	int result = plain_Abi_get_version(major, minor);
	if (!result) *major = *minor = -1;
	return result;
}
TWIN(MPI_Abi_get_version);

PUBLIC int PMPIX_Query_cuda_support(void) { return 0; }
TWIN(MPIX_Query_cuda_support);

// A variable that is bound to an object takes the address of its handle. Tandem binds only to communicators.
int PMPI_T_pvar_handle_alloc(MPI_T_pvar_session session, int index, void *object, MPI_T_pvar_handle *made, int *count) {
	int binding = STD_T_BIND_NO_OBJECT;
	Tandem_T_pvar_get_info(index, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, &binding, NULL, NULL, NULL);
	handle comm = object && binding == STD_T_BIND_MPI_COMM ? Comm_in(*(MPI_Comm *)object) : 0;
	return plain_T_pvar_handle_alloc(session, index, object ? &comm : NULL, made, count);
}
TWIN(MPI_T_pvar_handle_alloc);

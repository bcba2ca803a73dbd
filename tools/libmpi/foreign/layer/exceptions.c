// MPI::ERRORS_THROW_EXCEPTIONS is one predefined handler for every kind of object.
// The standard ABI has no such thing, so it stands for one that is made for each kind.
#include "layer.h"

#include <pthread.h>

static handle throwing[SITES];

static void make_handlers(void) {
	int (*create[SITES])(void *, handle *) = {Tandem_Comm_create_errhandler, Tandem_File_create_errhandler, Tandem_Win_create_errhandler};
	static struct callback callbacks[SITES];
	for (int site = 0; site < SITES; site++) {
		handle made = 0;
		callbacks[site] = (struct callback){.closure = {throw_exception}, .state = site};
		create[site](as_callback(&callbacks[site].closure), &made);
		__atomic_store_n(&throwing[site], made, __ATOMIC_RELAXED);
	}
}

static MPI_Errhandler chosen(enum site site, MPI_Errhandler handler) {
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	if (handler != MPI_ERRORS_THROW_EXCEPTIONS) return handler;
	pthread_once(&once, make_handlers);
	return Errhandler_out(throwing[site]);
}

static int found(enum site site, int result, MPI_Errhandler *handler) {
	if (!result && *handler == Errhandler_out(__atomic_load_n(&throwing[site], __ATOMIC_RELAXED))) *handler = MPI_ERRORS_THROW_EXCEPTIONS;
	return result;
}

int PMPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler) { return plain_Comm_set_errhandler(comm, chosen(COMM_SITE, handler)); }
TWIN(MPI_Comm_set_errhandler);
int PMPI_File_set_errhandler(MPI_File file, MPI_Errhandler handler) { return plain_File_set_errhandler(file, chosen(FILE_SITE, handler)); }
TWIN(MPI_File_set_errhandler);
int PMPI_Win_set_errhandler(MPI_Win win, MPI_Errhandler handler) { return plain_Win_set_errhandler(win, chosen(WIN_SITE, handler)); }
TWIN(MPI_Win_set_errhandler);

int PMPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler *handler) { return found(COMM_SITE, plain_Comm_get_errhandler(comm, handler), handler); }
TWIN(MPI_Comm_get_errhandler);
int PMPI_File_get_errhandler(MPI_File file, MPI_Errhandler *handler) { return found(FILE_SITE, plain_File_get_errhandler(file, handler), handler); }
TWIN(MPI_File_get_errhandler);
int PMPI_Win_get_errhandler(MPI_Win win, MPI_Errhandler *handler) { return found(WIN_SITE, plain_Win_get_errhandler(win, handler), handler); }
TWIN(MPI_Win_get_errhandler);

int PMPI_Errhandler_free(MPI_Errhandler *handler) {
	if (!handler || *handler != MPI_ERRORS_THROW_EXCEPTIONS) return plain_Errhandler_free(handler);
	*handler = MPI_ERRHANDLER_NULL;
	return MPI_SUCCESS;
}
TWIN(MPI_Errhandler_free);

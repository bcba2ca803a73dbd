// MPICH's ABI. standard.h explains the macros.
#include <mpi.h>

#define CALL(symbol) symbol

#define QUICK_IN(Kind, table, f) (f)
#define QUICK_OUT(Kind, c, slow) (c)

enum { KEYVAL_OFFSET = 1 };

struct {
	MPI_Fint bottom, in_place;
	MPI_Status status;
} mpipriv1_;
struct {
	MPI_Status statuses;
	MPI_Fint errcodes;
} mpipriv2_;
struct {
	char argvs, argv;
} mpiprivc_;
MPI_Fint mpifcmb5_, mpifcmb9_, mpifcmba_;

#define LINK_CONSTANT(name) __mpi_f08_link_constants_MOD_mpi_##name
MPI_Fint LINK_CONSTANT(buffer_automatic), LINK_CONSTANT(errcodes_ignore), LINK_CONSTANT(unweighted), LINK_CONSTANT(weights_empty);
char LINK_CONSTANT(argv_null), LINK_CONSTANT(argvs_null);
MPI_Fint MPIR_F08_MPI_BOTTOM, MPIR_F08_MPI_IN_PLACE;
MPI_F08_status MPIR_F08_MPI_STATUS_IGNORE_OBJ, MPIR_F08_MPI_STATUSES_IGNORE_OBJ;

#define BOTTOM &mpipriv1_.bottom, &MPIR_F08_MPI_BOTTOM
#define IN_PLACE &mpipriv1_.in_place, &MPIR_F08_MPI_IN_PLACE
#define BUFFER_AUTOMATIC &mpifcmba_, &LINK_CONSTANT(buffer_automatic)
#define STATUS_IGNORE &mpipriv1_.status, &MPIR_F08_MPI_STATUS_IGNORE_OBJ
#define STATUSES_IGNORE &mpipriv2_.statuses, &MPIR_F08_MPI_STATUSES_IGNORE_OBJ
#define ERRCODES_IGNORE &mpipriv2_.errcodes, &LINK_CONSTANT(errcodes_ignore)
#define UNWEIGHTED &mpifcmb5_, &LINK_CONSTANT(unweighted)
#define WEIGHTS_EMPTY &mpifcmb9_, &LINK_CONSTANT(weights_empty)
#define ARGV_NULL &mpiprivc_.argv, &LINK_CONSTANT(argv_null)
#define ARGVS_NULL &mpiprivc_.argvs, &LINK_CONSTANT(argvs_null)

// Profilers find the sentinels through these.
void *MPIR_F_MPI_BOTTOM = &mpipriv1_.bottom, *MPIR_F_MPI_IN_PLACE = &mpipriv1_.in_place, *MPIR_F_MPI_BUFFER_AUTOMATIC = &mpifcmba_;
void *MPIR_F_MPI_UNWEIGHTED = &mpifcmb5_, *MPIR_F_MPI_WEIGHTS_EMPTY = &mpifcmb9_, *MPI_F_ERRCODES_IGNORE = &mpipriv2_.errcodes;
void *MPI_F_ARGV_NULL = &mpiprivc_.argv, *MPI_F_ARGVS_NULL = &mpiprivc_.argvs;
int MPIR_F_NeedInit;

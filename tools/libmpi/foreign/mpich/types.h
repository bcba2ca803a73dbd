typedef int MPI_Comm, MPI_Datatype, MPI_Errhandler, MPI_Group, MPI_Info, MPI_Message, MPI_Op, MPI_Request, MPI_Session, MPI_Win;
typedef struct MPICH_File *MPI_File;
typedef struct {
	unsigned count_lo, count_hi_and_cancelled;
	int MPI_SOURCE, MPI_TAG, MPI_ERROR;
} MPI_Status;

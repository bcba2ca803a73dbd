typedef struct OMPI_Comm *MPI_Comm;
typedef struct OMPI_Datatype *MPI_Datatype;
typedef struct OMPI_Errhandler *MPI_Errhandler;
typedef struct OMPI_File *MPI_File;
typedef struct OMPI_Group *MPI_Group;
typedef struct OMPI_Info *MPI_Info;
typedef struct OMPI_Message *MPI_Message;
typedef struct OMPI_Op *MPI_Op;
typedef struct OMPI_Request *MPI_Request;
typedef struct OMPI_Session *MPI_Session;
typedef struct OMPI_Win *MPI_Win;
typedef struct {
	int MPI_SOURCE, MPI_TAG, MPI_ERROR, _cancelled;
	uint64_t _ucount;
} MPI_Status;

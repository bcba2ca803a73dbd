#include "check.h"

static MPI_Datatype blocks_at(int first, int second) {
	MPI_Datatype t;
	MPI_Type_indexed(2, (int[]){2, 1}, (int[]){first, second}, MPI_INT, &t);
	MPI_Type_commit(&t);
	return t;
}

static void views(MPI_File f) {
	MPI_Datatype mine, etype, filetype;
	MPI_Offset at;
	MPI_Aint lb, extent;
	MPI_Request q;
	char representation[MPI_MAX_DATAREP_STRING];
	int two[] = {rank, rank + 4};
	CHECK(MPI_File_set_view(f, 0, MPI_INT, blocks_at(-2, 2), "native", MPI_INFO_NULL) == MPI_ERR_IO);
	CHECK(MPI_File_set_view(f, 0, MPI_INT, blocks_at(3, 0), "native", MPI_INFO_NULL) == MPI_ERR_IO);
	CHECK(MPI_File_set_view(f, 0, blocks_at(0, 1), blocks_at(0, 2), "native", MPI_INFO_NULL) == MPI_ERR_IO);
	CHECK(MPI_File_set_view(f, 0, MPI_INT, rank ? MPI_INT : MPI_DATATYPE_NULL, "native", MPI_INFO_NULL) == MPI_ERR_TYPE);
	CHECK(MPI_File_write_all(f, rank == 3 ? NULL : two, 1, MPI_INT, MPI_STATUS_IGNORE) == MPI_ERR_BUFFER);
	CHECK(MPI_File_write_at(f, INT64_MIN, two, 1, MPI_INT, MPI_STATUS_IGNORE) == MPI_ERR_ARG);
	MPI_File_set_errhandler(f, MPI_ERRORS_ARE_FATAL);

	MPI_Type_create_resized(MPI_INT, 0, 16, &mine);
	MPI_Type_commit(&mine);
	MPI_File_set_view(f, 4 * rank, MPI_INT, mine, "external32", MPI_INFO_NULL);
	MPI_Type_free(&mine);
	MPI_File_get_view(f, &at, &etype, &filetype, representation);
	MPI_Type_get_extent(filetype, &lb, &extent);
	CHECK(at == 4 * rank && etype == MPI_INT && extent == 16 && !strcmp(representation, "external32"));
	MPI_Type_free(&filetype);
	MPI_File_iwrite_all(f, two, 2, MPI_INT, &q);
	MPI_Wait(&q, MPI_STATUS_IGNORE);
	MPI_File_seek(f, -1, MPI_SEEK_CUR);
	MPI_File_get_position(f, &at);
	CHECK(at == 1);
}

static void reading(MPI_File f) {
	int all[10], n;
	MPI_Status status;
	MPI_File_set_view(f, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
	MPI_File_read_at_c(f, 1, all, 10, MPI_INT, &status);
	MPI_Get_count(&status, MPI_INT, &n);
	CHECK(n == 7 && all[0] == 1 && all[6] == 7);
	MPI_File_seek_shared(f, -4, MPI_SEEK_END);
	MPI_File_read_ordered_begin(f, all, 1, MPI_INT);
	MPI_File_read_ordered_end(f, all, &status);
	CHECK(all[0] == 4 + rank);
	MPI_File_set_view(f, 0, MPI_INT, blocks_at(0, 1), "external32", MPI_INFO_NULL); // a reader's blocks may overlap
	MPI_File_read_all(f, all, 3, MPI_INT, &status);
	CHECK(all[0] == 0 && all[1] == 1 && all[2] == 1);
	MPI_File_set_errhandler(f, MPI_ERRORS_RETURN);
	CHECK(MPI_File_set_view(f, 0, MPI_INT, blocks_at(3, 0), "native", MPI_INFO_NULL) == MPI_ERR_IO);
}

// Every write to /dev/full fails as on a full disk.
static void freed_writes(void) {
	static int data[1 << 20];
	MPI_File f;
	MPI_Request q;
	CHECK(MPI_File_open(WORLD, "ufs:/dev/full", MPI_MODE_WRONLY, MPI_INFO_NULL, &f) == MPI_SUCCESS);
	if (rank == 1) {
		MPI_File_iwrite(f, data, 1 << 20, MPI_INT, &q);
		MPI_Request_free(&q);
	}
	CHECK(class_of(MPI_File_close(&f)) == MPI_ERR_NO_SPACE);

	MPI_File_open(MPI_COMM_SELF, "/dev/full", MPI_MODE_WRONLY, MPI_INFO_NULL, &f);
	MPI_File_iwrite(f, data, 1 << 20, MPI_INT, &q); // left for MPI_Finalize
}

int main(void) {
	MPI_File f;
	start();
	CHECK(MPI_File_open(WORLD, "data", MPI_MODE_RDONLY, MPI_INFO_NULL, &f) == MPI_ERR_NO_SUCH_FILE);
	MPI_File_open(WORLD, "data", MPI_MODE_WRONLY | MPI_MODE_CREATE, MPI_INFO_NULL, &f);
	views(f);
	MPI_File_close(&f);
	CHECK(f == MPI_FILE_NULL && MPI_File_sync(f) == MPI_ERR_FILE);
	freed_writes();
	MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
	MPI_File_open(WORLD, "data", MPI_MODE_RDONLY | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &f);
	reading(f);
	MPI_File_close(&f);
	MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
	MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
	CHECK(class_of(MPI_Finalize()) == MPI_ERR_NO_SPACE);
}

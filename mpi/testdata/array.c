/* array read|write FILE REPRESENTATION:
 * checks or writes a 13 x 10 x 17 array of doubles, each
 * of which is its own index. The ranks take slabs of the last dimension. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { X = 13, Y = 10, Z = 17 };

int main(int argc, char **argv)
{
    static double want[X * Y * Z], got[X * Y * Z];
    int rank, size, n = 0, count;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int from = Z * rank / size, to = Z * (rank + 1) / size;
    for (int row = 0; row < X * Y; row++)
        for (int z = from; z < to; z++)
            want[n++] = row * Z + z;
    MPI_Datatype slab;
    MPI_Type_create_subarray(3, (int[]){X, Y, Z}, (int[]){X, Y, to - from}, (int[]){0, 0, from}, MPI_ORDER_C, MPI_DOUBLE, &slab);
    MPI_Type_commit(&slab);

    int writing = strcmp(argv[1], "write") == 0;
    MPI_File file;
    MPI_Status status;
    MPI_File_open(MPI_COMM_WORLD, argv[2], writing ? MPI_MODE_WRONLY | MPI_MODE_CREATE : MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
    MPI_File_set_view(file, 0, MPI_DOUBLE, slab, argv[3], MPI_INFO_NULL);
    if (writing)
        MPI_File_write_all(file, want, n, MPI_DOUBLE, &status);
    else
        MPI_File_read_all(file, got, n, MPI_DOUBLE, &status);
    MPI_File_close(&file);
    MPI_Get_count(&status, MPI_DOUBLE, &count);
    int wrong = count != n || (!writing && memcmp(want, got, sizeof want) != 0);
    if (wrong)
        fprintf(stderr, "rank %d: wrong data\n", rank);
    MPI_Type_free(&slab);
    MPI_Finalize();
    return wrong;
}

! Makes rank 1 late, and prints what it has measured of that.
program planted
  use mpi_f08
  integer :: rank
  double precision :: mine(2), both(2, 2)
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  if (rank == 1) call sleep(1)
  mine(1) = MPI_Wtime()
  call MPI_Barrier(MPI_COMM_WORLD)
  mine(2) = MPI_Wtime()
  call MPI_Allgather(mine, 2, MPI_DOUBLE_PRECISION, both, 2, MPI_DOUBLE_PRECISION, MPI_COMM_WORLD)
  if (rank == 0) print '(a, 2f10.6)', 'planted MPI_Barrier 10 0 1', both(1, 2) - both(1, 1), both(2, 1) - both(1, 1)
  call MPI_Finalize()
end program

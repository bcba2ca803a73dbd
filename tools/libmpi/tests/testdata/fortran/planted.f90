! Makes rank 1 late, and prints what it has measured of that.
program planted
  use mpi_f08
  integer :: rank, round
  double precision :: mine(2), both(2, 2), began, kept
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  do round = 1, 2 ! In the first, a rank is slow to name the site before its clock starts.
    if (rank == 1 .and. round == 2) call sleep(1)
    kept = kept_waiting()
    mine(1) = MPI_Wtime()
    if (round == 1) began = mine(1)
    call MPI_Barrier(MPI_COMM_WORLD)
  end do
  mine(2) = MPI_Wtime() - began
  if (rank == 0) mine(1) = mine(1) + kept_waiting() - kept
  call MPI_Allgather(mine, 2, MPI_DOUBLE_PRECISION, both, 2, MPI_DOUBLE_PRECISION, MPI_COMM_WORLD)
  if (rank == 0) print '(a, 2f12.6)', 'planted MPI_Barrier 13 0 1', both(1, 2) - both(1, 1), both(2, 1)
  call MPI_Finalize()
contains
  ! How many seconds this thread has waited for a CPU, or 0 if the kernel does not say.
  double precision function kept_waiting()
    double precision :: ns(2)
    integer :: unit, failed
    ns = 0
    open (newunit=unit, file='/proc/thread-self/schedstat', action='read', iostat=failed)
    if (failed == 0) read (unit, *) ns
    if (failed == 0) close (unit)
    kept_waiting = ns(2)/1d9
  end function
end program

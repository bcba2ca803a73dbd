! What the programs share. BINDING is 77, 90 or 8.
#if BINDING == 8
#define HANDLE(kind) type(kind)
#define STATUS(name) type(MPI_Status) :: name
#define STATUSES(name, n) type(MPI_Status) :: name(n)
#define TAG(status) status%MPI_TAG
#define TAG_OF(statuses, i) statuses(i)%MPI_TAG
#else
#define HANDLE(kind) integer
#define STATUS(name) integer :: name(MPI_STATUS_SIZE)
#define STATUSES(name, n) integer :: name(MPI_STATUS_SIZE, n)
#define TAG(status) status(MPI_TAG)
#define TAG_OF(statuses, i) statuses(MPI_TAG, i)
#endif
#define CHECK(condition) call expect(condition, __LINE__)
#define WORLD MPI_COMM_WORLD

module check
  use, intrinsic :: iso_c_binding
#if BINDING == 8
  use mpi_f08
#elif BINDING == 90
  use mpi
#endif
  implicit none
#if BINDING == 77
  include 'mpif.h'
#endif
  integer :: e, me, ranks, left, right
contains
  subroutine start()
    call MPI_Init(e)
    call MPI_Comm_rank(WORLD, me, e)
    call MPI_Comm_size(WORLD, ranks, e)
    left = modulo(me - 1, ranks)
    right = modulo(me + 1, ranks)
  end subroutine

  subroutine expect(holds, line)
    logical, intent(in) :: holds
    integer, intent(in) :: line
    if (holds) return
    print '(a,i0,a,i0)', 'rank ', me, ' fails at line ', line
    call MPI_Abort(WORLD, 1, e)
  end subroutine
end module

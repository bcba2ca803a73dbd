! Array sections under mpi_f08, against Fortran's own assignment.
#include "check.F90"

program sections
  use check
  implicit none
  integer, asynchronous :: a(6, 5, 4), b(6, 5, 4)
  integer :: want(6, 5, 4)
  type(MPI_Request) :: r(2)
  call start()
  call random_sections()
  call reductions()
  call persistent()
  call types_across_gaps()
  call windows()
  call large_counts()
  call not_allocated()
  call spans()
#ifndef PREBUILT
  call components()
#endif
  call MPI_Finalize()
contains
  function of(rank)
    integer :: of(6, 5, 4), rank, i
    of = reshape([(1000*rank + i, i = 1, size(of))], shape(of))
  end function

  subroutine reset()
    a = of(me)
    b = -1
    want = -1
  end subroutine

  ! Every rank draws the same bounds, strides and count.
  subroutine random_sections()
    integer :: trial, i, n, seeds, lo(3), hi(3), by(3), from(6, 5, 4)
    integer, allocatable :: flat(:), sent(:)
    real :: u(10)
    call random_seed(size=seeds)
    call random_seed(put=[(i, i = 1, seeds)])
    from = of(left)
    do trial = 1, 100
      call random_number(u)
      lo = 1 + int(u(1:3)*shape(a))
      hi = 1 + int(u(4:6)*shape(a))
      by = sign(1 + int(u(7:9)**2*3), hi - lo)
#define PART(x) x(lo(1):hi(1):by(1), lo(2):hi(2):by(2), lo(3):hi(3):by(3))
      call reset()
      sent = pack(PART(from), .true.)
      flat = pack(PART(want), .true.)
      n = min(size(sent), int(u(10)*2*size(sent)))
      flat(:n) = sent(:n)
      PART(want) = reshape(flat, shape(PART(want)))
      call MPI_Irecv(PART(b), n, MPI_INTEGER, left, 0, WORLD, r(1))
      call MPI_Isend(PART(a), n, MPI_INTEGER, right, 0, WORLD, r(2))
      call MPI_Waitall(2, r, MPI_STATUSES_IGNORE)
      CHECK(all(b == want))
    end do
  end subroutine

  subroutine reductions()
    logical :: done
    integer :: i
    call reset()
    want(2, 1:4, 1) = ranks*(a(1, 1, :) - 1000*me) + 500*ranks*(ranks - 1)
    call MPI_Iallreduce(a(1, 1, :), b(2, :, 1), 4, MPI_INTEGER, MPI_SUM, WORLD, r(1))
    b(2, 5, 1) = 7 ! in the section, but beyond the count
    want(2, 5, 1) = 7
    done = .false.
    do while (.not. done)
      call MPI_Test(r(1), done, MPI_STATUS_IGNORE)
    end do
    CHECK(all(b == want))
    call MPI_Allreduce(MPI_IN_PLACE, b(6:1:-2, 3, 3), 3, MPI_INTEGER, MPI_SUM, WORLD)
    want(6:1:-2, 3, 3) = -ranks
    call MPI_Iallgather(me, 1, MPI_INTEGER, b(5, 5, :), 1, MPI_INTEGER, WORLD, r(2))
    call MPI_Waitany(2, r, i, MPI_STATUS_IGNORE)
    want(5, 5, :ranks) = [(i, i = 0, ranks - 1)]
    CHECK(all(b == want))
  end subroutine

  subroutine persistent()
    integer :: round
    call reset()
    call MPI_Allreduce_init(a(1, :, 1), b(1, :, 1), 5, MPI_INTEGER, MPI_MAX, WORLD, MPI_INFO_NULL, r(1))
    do round = 1, 3
      a = round*me
      call MPI_Start(r(1))
      call MPI_Wait(r(1), MPI_STATUS_IGNORE)
      want(1, :, 1) = round*(ranks - 1)
      CHECK(all(b == want))
    end do
    b = 0
    call MPI_Wait(r(1), MPI_STATUS_IGNORE)
    call MPI_Request_free(r(1))
    CHECK(all(b == 0))
  end subroutine

  ! Two receives interleave in one section.
  subroutine types_across_gaps()
    type(MPI_Datatype) :: places(2)
    integer :: i, from(6, 5, 4)
    call reset()
    do i = 1, 2
      call MPI_Type_create_indexed_block(2, 1, [i - 1, i + 1], MPI_INTEGER, places(i))
      call MPI_Type_commit(places(i))
      call MPI_Irecv(b(3, 3, :), 1, places(i), left, i, WORLD, r(i))
    end do
    do i = 1, 2
      call MPI_Send(a(3, 3, :), 1, places(i), right, i, WORLD)
    end do
    call MPI_Waitall(2, r, MPI_STATUSES_IGNORE)
    from = of(left)
    want(3, 3, :) = from(3, 3, :)
    CHECK(all(b == want))
  end subroutine

  subroutine windows()
    type(MPI_Win) :: win
    integer :: from(6, 5, 4)
    call reset()
    call MPI_Win_create(a, 4_8*size(a), 4, MPI_INFO_NULL, WORLD, win)
    call MPI_Win_fence(0, win)
    call MPI_Get(b(4, :, 2), 5, MPI_INTEGER, left, 0_8, 5, MPI_INTEGER, win)
    call MPI_Accumulate(a(1, 2, 1:3), 3, MPI_INTEGER, me, 117_8, 3, MPI_INTEGER, MPI_REPLACE, win)
    call MPI_Win_fence(0, win)
    from = of(left)
    want(4, :, 2) = from(1:5, 1, 1)
    CHECK(all(b == want) .and. all(a(4:6, 5, 4) == a(1, 2, 1:3)))
    call MPI_Win_free(win)
  end subroutine

  subroutine large_counts()
    type(MPI_Datatype) :: huge_type
    type(MPI_Status) :: status
    integer(MPI_COUNT_KIND) :: n
    call MPI_Type_contiguous(2_8**33, MPI_INTEGER, huge_type)
    call MPI_Type_size(huge_type, n)
    CHECK(n == 2_8**35)
    call reset()
    call MPI_Sendrecv(a(1, :, 1), 5_8, MPI_INTEGER, me, 0, b(1, :, :), 20_8, MPI_INTEGER, me, 0, WORLD, status)
    call MPI_Get_count(status, MPI_INTEGER, n)
    want(1, :, 1) = a(1, :, 1)
    CHECK(n == 5 .and. all(b == want))
  end subroutine

  subroutine not_allocated()
    integer, allocatable, asynchronous :: gathered(:, :)
    allocate (gathered(2, ranks), source=-1)
    if (me /= 0) deallocate (gathered)
    call MPI_Gather(a(1, 1, :), 2, MPI_INTEGER, gathered, 2, MPI_INTEGER, 0, WORLD)
    call MPI_Igather(a(1, 1, :), 2, MPI_INTEGER, gathered, 2, MPI_INTEGER, 0, WORLD, r(1))
    call MPI_Wait(r(1), MPI_STATUS_IGNORE)
    if (me == 0) CHECK(all(gathered(:, 2) == a(1, 1, 1:2) + 1000))
  end subroutine

  ! gfortran counts the strides of these arrays in something larger than their elements.
  subroutine spans()
    type base
      integer :: id
    end type
    type, extends(base) :: particle
      integer :: x
    end type
    type(particle), target :: p(4)
    class(base), allocatable :: q(:)
    integer, pointer :: x(:)
    integer :: i, got(4)
    p = [(particle(-i, i), i = 1, 4)]
    allocate (q, source=p)
    call MPI_Sendrecv(q, 4, MPI_INTEGER, 0, 0, got, 4, MPI_INTEGER, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE)
    CHECK(all(got == [-1, 1, -2, 2]))
    call MPI_Sendrecv(q(1:3:2), 4, MPI_INTEGER, 0, 0, got, 4, MPI_INTEGER, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE)
    CHECK(all(got == [-1, 1, -3, 3]))
    x => p%x
    call through_pointer(x)
    CHECK(all(p%x == ranks*[7, 2, 8, 4]) .and. all(p%id == [-1, -2, -3, -4]))
  end subroutine

  subroutine through_pointer(x)
    integer, pointer :: x(:)
    call MPI_Sendrecv([7, 8], 2, MPI_INTEGER, 0, 0, x(1:3:2), 2, MPI_INTEGER, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE)
    call MPI_Allreduce(MPI_IN_PLACE, x, 4, MPI_INTEGER, MPI_SUM, WORLD)
  end subroutine

  subroutine components()
    type particle
      real(8) :: x
      integer :: id
    end type
    type(particle), asynchronous :: p(3)
    p = particle(0, me)
    call MPI_Irecv(p%x, 3, MPI_REAL8, left, 0, WORLD, r(1))
    call MPI_Barrier(WORLD)
    call MPI_Send([1d0, 2d0, 3d0], 3, MPI_REAL8, right, 0, WORLD)
    call MPI_Wait(r(1), MPI_STATUS_IGNORE)
    CHECK(all(nint(p%x) == [1, 2, 3]) .and. all(p%id == me))
  end subroutine
end program

! Each kind of argument, within MPI 3.1 so that other MPIs can compile this too.
#include "check.F90"

module callbacks
  use check
  implicit none
  integer :: handled = 0, deleted = 0
contains
#if BINDING == 8
  subroutine concatenate(invec, inoutvec, n, datatype)
    type(c_ptr), value :: invec, inoutvec
    integer, pointer :: a(:), b(:)
    integer :: n
    HANDLE(MPI_Datatype) :: datatype
    call c_f_pointer(invec, a, [n])
    call c_f_pointer(inoutvec, b, [n])
#else
  subroutine concatenate(a, b, n, datatype)
    integer :: n, a(n), b(n), datatype
#endif
    CHECK(datatype == MPI_INTEGER)
    b = a*10**(1 + int(log10(b + 0.5))) + b
  end subroutine

  subroutine handler(comm, code)
    HANDLE(MPI_Comm) :: comm
    integer :: code, ierror
    CHECK(comm == WORLD)
    call MPI_Error_class(code, handled, ierror)
  end subroutine

  subroutine add_state(comm, key, state, in, out, keep, ierror)
    HANDLE(MPI_Comm) :: comm
    integer :: key, ierror
    integer(MPI_ADDRESS_KIND) :: state, in, out
    logical :: keep
    CHECK(comm == WORLD .and. key /= MPI_KEYVAL_INVALID)
    out = in + state
    keep = .true.
    ierror = MPI_SUCCESS
  end subroutine

  subroutine count_deletion(comm, key, value, state, ierror)
    HANDLE(MPI_Comm) :: comm
    integer :: key, ierror
    integer(MPI_ADDRESS_KIND) :: value, state
    CHECK(comm /= MPI_COMM_NULL .and. key /= MPI_KEYVAL_INVALID .and. state == 5)
    deleted = deleted + int(value - 2_8**40)
    ierror = MPI_SUCCESS
  end subroutine
end module

program calls
  use callbacks
  implicit none
  call start()
  call sentinels()
  call requests()
  call arrays_of_types()
  call strings()
  call logicals()
  call procedures()
  call attributes()
  call memory()
  call MPI_Finalize(e)
contains
  subroutine sentinels()
    integer :: total, neighbor(1), degrees(2)
    integer, volatile :: far
    integer(MPI_ADDRESS_KIND) :: address(1)
    HANDLE(MPI_Datatype) :: absolute
    HANDLE(MPI_Comm) :: ring
    logical :: weighted
    total = me + 1
    call MPI_Allreduce(MPI_IN_PLACE, total, 1, MPI_INTEGER, MPI_SUM, WORLD, e)
    CHECK(total == ranks*(ranks + 1)/2)
    far = me
    call MPI_Get_address(far, address(1), e)
    call MPI_Type_create_hindexed(1, [1], address, MPI_INTEGER, absolute, e)
    call MPI_Type_commit(absolute, e)
    call MPI_Sendrecv_replace(MPI_BOTTOM, 1, absolute, right, 7, left, 7, WORLD, MPI_STATUS_IGNORE, e)
    CHECK(far == left .and. TAG(MPI_STATUS_IGNORE) == 0)
    call MPI_Type_free(absolute, e)
    CHECK(absolute == MPI_DATATYPE_NULL)
    neighbor = right
    call MPI_Dist_graph_create_adjacent(WORLD, 1, [left], MPI_UNWEIGHTED, 1, neighbor, MPI_UNWEIGHTED, MPI_INFO_NULL, .false., ring, e)
    call MPI_Dist_graph_neighbors_count(ring, degrees(1), degrees(2), weighted, e)
    CHECK(all(degrees == 1) .and. .not. weighted)
  end subroutine

  subroutine requests()
    integer, parameter :: many = 300 ! more than are converted on the stack
    HANDLE(MPI_Request) :: r(many)
    STATUS(one)
    STATUSES(each, many)
    integer, asynchronous :: got(many)
    integer :: i, n, which(many)
    do i = 1, many
      call MPI_Irecv(got(i), 1, MPI_INTEGER, left, i, WORLD, r(i), e)
    end do
    call MPI_Send(2, 1, MPI_INTEGER, right, 2, WORLD, e)
    call MPI_Waitany(many, r, i, one, e)
    call MPI_Get_count(one, MPI_INTEGER, n, e)
    CHECK(i == 2 .and. TAG(one) == 2 .and. n == 1 .and. r(2) == MPI_REQUEST_NULL)
    call MPI_Barrier(WORLD, e)
    call MPI_Send(1, 1, MPI_INTEGER, right, 1, WORLD, e)
    call MPI_Waitsome(3, r, n, which, MPI_STATUSES_IGNORE, e)
    CHECK(n == 1 .and. which(1) == 1)
    call MPI_Barrier(WORLD, e)
    do i = 3, many
      call MPI_Send(i, 1, MPI_INTEGER, right, i, WORLD, e)
    end do
    call MPI_Waitall(many, r, each, e)
    CHECK(all(got == [(i, i = 1, many)]) .and. TAG_OF(each, many) == many .and. r(many) == MPI_REQUEST_NULL)
    call MPI_Waitany(many, r, i, one, e)
    CHECK(i == MPI_UNDEFINED)
  end subroutine

  subroutine arrays_of_types()
    HANDLE(MPI_Datatype) :: types(ranks), pair, parts(2), both(2)
    HANDLE(MPI_Comm) :: ring
    integer :: i, data(ranks), ones(ranks), places(ranks), numbers(3)
    integer(MPI_ADDRESS_KIND) :: starts(2)
    types = MPI_INTEGER
    ones = 1
    places = [(4*i, i = 0, ranks - 1)]
    data = me
    call MPI_Alltoallw(MPI_IN_PLACE, ones, places, types, data, ones, places, types, WORLD, e)
    CHECK(all(4*data == places))
    both = MPI_INTEGER
    starts = [0, 4]
    call MPI_Cart_create(WORLD, 1, [ranks], [.true.], .false., ring, e)
    call MPI_Neighbor_alltoallw([me, me], [1, 1], starts, both, numbers, [1, 1], starts, both, ring, e)
    CHECK(all(numbers(1:2) == [left, right]))
    call MPI_Type_create_struct(2, [1, 1], starts, [MPI_INTEGER, MPI_REAL], pair, e)
    call MPI_Type_get_contents(pair, 3, 2, 2, numbers, starts, parts, e)
    CHECK(parts(1) == MPI_INTEGER .and. parts(2) == MPI_REAL)
  end subroutine

  subroutine strings()
    character(len=MPI_MAX_LIBRARY_VERSION_STRING) :: version
    character(len=MPI_MAX_OBJECT_NAME) :: name
    character(len=8) :: value
    HANDLE(MPI_Info) :: info
    integer :: n
    logical :: found
    call MPI_Get_library_version(version, n, e)
    CHECK(index(version, 'Tandem') > 0 .and. n == len_trim(version))
    name = repeat('x', len(name))
    call MPI_Comm_set_name(WORLD, ' a b  ', e)
    call MPI_Comm_get_name(WORLD, name, n, e)
    CHECK(name == ' a b' .and. n == 4)
    call MPI_Info_create(info, e)
    call MPI_Info_set(info, '  key ', ' a value that is long ', e)
    call MPI_Info_get_valuelen(info, 'key', n, found, e)
    CHECK(found .and. n == 20)
    call MPI_Info_get(info, 'key   ', 8, value, found, e)
    CHECK(value == 'a value ')
    call MPI_Info_get(info, 'other', 8, value, found, e)
    CHECK(.not. found .and. value == 'a value ')
  end subroutine

  subroutine logicals()
    HANDLE(MPI_Comm) :: grid
    integer :: dims(2), coords(2)
    logical :: periods(2)
    call MPI_Cart_create(WORLD, 2, [ranks, 1], [.false., .true.], .false., grid, e)
    call MPI_Cart_get(grid, 2, dims, periods, coords, e)
    CHECK(all(periods .eqv. [.false., .true.]) .and. coords(1) == me)
  end subroutine

  subroutine procedures()
    HANDLE(MPI_Op) :: op
    HANDLE(MPI_Errhandler) :: errhandler
    integer :: digits
    call MPI_Op_create(concatenate, .false., op, e)
    call MPI_Allreduce(me + 1, digits, 1, MPI_INTEGER, op, WORLD, e)
    CHECK(digits == 1234/10**(4 - ranks))
    call MPI_Comm_create_errhandler(handler, errhandler, e)
    call MPI_Comm_set_errhandler(WORLD, errhandler, e)
    call MPI_Send(me, 1, MPI_INTEGER, ranks, 0, WORLD, e)
    CHECK(e /= MPI_SUCCESS .and. handled == MPI_ERR_RANK)
    call MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL, e)
  end subroutine

  subroutine attributes()
    integer(MPI_ADDRESS_KIND) :: value, state
    HANDLE(MPI_Comm) :: copy
    integer :: added, same, dropped
    logical :: found
    call MPI_Comm_get_attr(WORLD, MPI_TAG_UB, value, found, e)
    CHECK(found .and. value >= 32767 .and. value <= huge(0))
    state = 5
    call MPI_Comm_create_keyval(add_state, count_deletion, added, state, e)
    call MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, same, state, e)
    call MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, dropped, state, e)
    state = 0
    call MPI_Comm_set_attr(WORLD, added, 2_8**40 + 1, e)
    call MPI_Comm_set_attr(WORLD, same, -3_8, e)
    call MPI_Comm_set_attr(WORLD, dropped, 1_8, e)
    call MPI_Comm_dup(WORLD, copy, e)
    call MPI_Comm_delete_attr(WORLD, same, e)
    call MPI_Comm_get_attr(copy, added, value, found, e)
    CHECK(found .and. value == 2_8**40 + 6)
    call MPI_Comm_get_attr(copy, same, value, found, e)
    CHECK(found .and. value == -3)
    call MPI_Comm_get_attr(copy, dropped, value, found, e)
    CHECK(.not. found)
    call MPI_Comm_free(copy, e)
    CHECK(deleted == 6)
  end subroutine

  subroutine memory()
    type(c_ptr) :: base
    integer, pointer, asynchronous :: cells(:)
    integer(MPI_ADDRESS_KIND) :: value
    HANDLE(MPI_Win) :: win
    HANDLE(MPI_File) :: file
    integer :: got
    logical :: found
    call MPI_Win_allocate(8_8, 4, MPI_INFO_NULL, WORLD, base, win, e)
    call c_f_pointer(base, cells, [2])
    call MPI_Win_get_attr(win, MPI_WIN_BASE, value, found, e)
    CHECK(value == transfer(base, value))
    call MPI_Win_get_attr(win, MPI_WIN_SIZE, value, found, e)
    CHECK(value == 8)
    call MPI_Win_fence(0, win, e)
    call MPI_Put(me, 1, MPI_INTEGER, right, 1_8, 1, MPI_INTEGER, win, e)
    call MPI_Win_fence(0, win, e)
    CHECK(cells(2) == left)
    call MPI_Win_free(win, e)
    call MPI_File_open(WORLD, 'data  ', MPI_MODE_CREATE + MPI_MODE_RDWR, MPI_INFO_NULL, file, e)
    call MPI_File_write_at(file, 4_8*me, me, 1, MPI_INTEGER, MPI_STATUS_IGNORE, e)
    call MPI_File_read_at(file, 4_8*me, got, 1, MPI_INTEGER, MPI_STATUS_IGNORE, e)
    call MPI_File_close(file, e)
    inquire (file='data', exist=found)
    CHECK(got == me .and. file == MPI_FILE_NULL .and. found .and. MPI_Wtime() > 0)
  end subroutine
end program

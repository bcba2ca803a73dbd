! Irregular arguments of calls that came after MPI 3.1, or start other processes.
#include "check.F90"

! A representation that stores each integer with the extra state added.
module shifted
  use check
  implicit none
contains
  subroutine store(userbuf, datatype, count, filebuf, position, state, ierror)
    type(c_ptr), value :: userbuf, filebuf
    HANDLE(MPI_Datatype) :: datatype
    integer :: count, ierror
    integer(MPI_OFFSET_KIND) :: position
    integer(MPI_ADDRESS_KIND) :: state
    integer, pointer :: from(:), to(:)
    call c_f_pointer(userbuf, from, [position + count])
    call c_f_pointer(filebuf, to, [count])
    to = from(position + 1:) + int(state)
    ierror = merge(MPI_SUCCESS, MPI_ERR_TYPE, datatype == MPI_INTEGER)
  end subroutine

  subroutine measure(datatype, extent, state, ierror)
    HANDLE(MPI_Datatype) :: datatype
    integer(MPI_ADDRESS_KIND) :: extent, state
    integer :: ierror
    extent = 4
    ierror = merge(MPI_SUCCESS, MPI_ERR_TYPE, datatype == MPI_INTEGER .and. state == 10)
  end subroutine
end module

program additions
  use shifted
  implicit none
  HANDLE(MPI_Comm) :: parent
  character(len=20) :: word
  call start()
  call MPI_Comm_get_parent(parent, e)
  if (parent == MPI_COMM_NULL) then
    call lengths()
    call partitions()
    call representation()
    call agreement()
    call keywords()
    call spawning()
  else
    call get_command_argument(command_argument_count(), word)
    call MPI_Send(word, len(word), MPI_CHARACTER, 0, me, parent, e)
    call MPI_Comm_disconnect(parent, e)
  end if
  call MPI_Finalize(e)
contains
  subroutine lengths()
    HANDLE(MPI_Info) :: info
    HANDLE(MPI_Session) :: session
    integer :: n
    logical :: found
    call MPI_Abi_get_fortran_info(info, e)
    n = len(word)
    call MPI_Info_get_string(info, 'mpi_real8_supported', n, word, found, e)
    CHECK(found .and. n == 4 .and. word == 'true')
    n = 2
    call MPI_Info_get_string(info, 'mpi_real8_supported', n, word, found, e)
    CHECK(n == 4 .and. word == 'tr')
    call MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, session, e)
    n = 0
    call MPI_Session_get_nth_pset(session, MPI_INFO_NULL, 0, n, word, e)
    CHECK(word == 'tr')
    call MPI_Session_get_nth_pset(session, MPI_INFO_NULL, 0, n, word, e)
    CHECK(word(:6) == 'mpi://' .and. n == len_trim(word))
    call MPI_Session_finalize(session, e)
    CHECK(session == MPI_SESSION_NULL)
  end subroutine

  subroutine partitions()
    integer, asynchronous :: out(4), in(4)
    HANDLE(MPI_Request) :: r(2)
    out = me
    call MPI_Psend_init(out, 2, 2_MPI_COUNT_KIND, MPI_INTEGER, right, 0, WORLD, MPI_INFO_NULL, r(1), e)
    call MPI_Precv_init(in, 2, 2_MPI_COUNT_KIND, MPI_INTEGER, left, 0, WORLD, MPI_INFO_NULL, r(2), e)
    call MPI_Startall(2, r, e)
    call MPI_Pready_range(0, 1, r(1), e)
    call MPI_Waitall(2, r, MPI_STATUSES_IGNORE, e)
    CHECK(all(in == left))
    call MPI_Request_free(r(1), e)
    call MPI_Request_free(r(2), e)
  end subroutine

  subroutine representation()
    HANDLE(MPI_File) :: file
    integer :: got(2)
    call MPI_Register_datarep('shifted', MPI_CONVERSION_FN_NULL, store, measure, 10_MPI_ADDRESS_KIND, e)
    call MPI_File_open(WORLD, 'data', MPI_MODE_CREATE + MPI_MODE_RDWR, MPI_INFO_NULL, file, e)
    call MPI_File_set_view(file, 8_MPI_OFFSET_KIND*me, MPI_INTEGER, MPI_INTEGER, 'shifted', MPI_INFO_NULL, e)
    call MPI_File_write(file, [1, 2], 2, MPI_INTEGER, MPI_STATUS_IGNORE, e)
    call MPI_File_read_at(file, 0_MPI_OFFSET_KIND, got, 2, MPI_INTEGER, MPI_STATUS_IGNORE, e)
    call MPI_File_close(file, e)
    CHECK(all(got == [11, 12]))
  end subroutine

  subroutine agreement()
    integer :: bits
    bits = not(ishft(1, me))
    call MPIX_Comm_agree(WORLD, bits, e)
    CHECK(bits == -2**ranks .and. e /= MPIX_ERR_REVOKED)
  end subroutine

  subroutine keywords()
    STATUS(s)
    integer :: code
    call MPI_Status_set_error(status=s, err=MPI_ERR_TAG, ierror=e)
    call MPI_Status_get_error(status=s, err=code, ierror=e)
    CHECK(code == MPI_ERR_TAG)
  end subroutine

  subroutine spawning()
    character(len=1000) :: self
    character(len=8) :: arguments(2, 3)
    HANDLE(MPI_Comm) :: children
    integer :: i
    call get_command_argument(0, self)
    arguments(1, :) = [character(len=8) :: 'first', ' a b', '']
    arguments(2, :) = [character(len=8) :: 'only', '', 'unread']
    call MPI_Comm_spawn_multiple(2, [self, self], arguments, [1, 1], [MPI_INFO_NULL, MPI_INFO_NULL], 0, WORLD, children, MPI_ERRCODES_IGNORE, e)
    do i = 0, merge(1, -1, me == 0)
      call MPI_Recv(word, len(word), MPI_CHARACTER, i, i, children, MPI_STATUS_IGNORE, e)
      CHECK(word == merge('a b ', 'only', i == 0))
    end do
    call MPI_Comm_disconnect(children, e)
  end subroutine
end program

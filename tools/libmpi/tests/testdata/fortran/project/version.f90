use mpi_f08
character(len=MPI_MAX_LIBRARY_VERSION_STRING) :: version
call MPI_Get_library_version(version, n)
print *, version(:n)
end

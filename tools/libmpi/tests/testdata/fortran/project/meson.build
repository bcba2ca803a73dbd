project('version', 'fortran')
executable('version', 'version.f90', dependencies: dependency('mpi', language: 'fortran', method: get_option('method')))

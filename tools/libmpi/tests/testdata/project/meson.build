project('hello', 'c', 'cpp')
method = get_option('method')
executable('hello', 'hello.c', dependencies: dependency('mpi', language: 'c', method: method))
executable('hello_cxx', 'hello_cxx.cc', dependencies: dependency('mpi', language: 'cpp', method: method))

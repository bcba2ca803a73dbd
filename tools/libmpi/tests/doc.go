// Package tests builds C, C++ and Fortran programs against an installed prefix, and
// runs them. All such tests are in this one package, so the prefix is built once.
// With -args -prefix FOLDER they use one that tools/libmpi/install has filled.
package tests

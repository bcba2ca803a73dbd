// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[462] = function{"MPI_Op_commutative", owner{}, unsupported}
	functions[463] = function{"MPI_Op_create", owner{}, unsupported}
	functions[464] = function{"MPI_Op_create_c", owner{}, unsupported}
	functions[465] = function{"MPI_Op_free", owner{}, unsupported}
	functions[466] = function{"MPI_Reduce_local", owner{}, unsupported}
	functions[467] = function{"MPI_Reduce_local_c", owner{}, unsupported}
}

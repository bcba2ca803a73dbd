// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[470] = function{"MPI_Parrived", owner{}, unsupported}
	functions[471] = function{"MPI_Pready", owner{}, unsupported}
	functions[472] = function{"MPI_Pready_list", owner{}, unsupported}
	functions[473] = function{"MPI_Pready_range", owner{}, unsupported}
	functions[474] = function{"MPI_Precv_init", owner{commKind, 6, false}, unsupported}
	functions[475] = function{"MPI_Precv_init_c", owner{commKind, 6, false}, unsupported}
	functions[476] = function{"MPI_Psend_init", owner{commKind, 6, false}, unsupported}
	functions[477] = function{"MPI_Psend_init_c", owner{commKind, 6, false}, unsupported}
}

// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[498] = function{"MPI_Parrived", owner{}, unsupported}
	functions[499] = function{"MPI_Pready", owner{}, unsupported}
	functions[500] = function{"MPI_Pready_list", owner{}, unsupported}
	functions[501] = function{"MPI_Pready_range", owner{}, unsupported}
	functions[502] = function{"MPI_Precv_init", owner{commKind, 6, false}, unsupported}
	functions[503] = function{"MPI_Precv_init_c", owner{commKind, 6, false}, unsupported}
	functions[504] = function{"MPI_Psend_init", owner{commKind, 6, false}, unsupported}
	functions[505] = function{"MPI_Psend_init_c", owner{commKind, 6, false}, unsupported}
}

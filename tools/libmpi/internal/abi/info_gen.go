// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[393] = function{"MPI_Info_create", owner{}, unsupported}
	functions[394] = function{"MPI_Info_create_env", owner{}, unsupported}
	functions[395] = function{"MPI_Info_delete", owner{}, unsupported}
	functions[396] = function{"MPI_Info_dup", owner{}, unsupported}
	functions[397] = function{"MPI_Info_free", owner{}, unsupported}
	functions[398] = function{"MPI_Info_get", owner{}, unsupported}
	functions[399] = function{"MPI_Info_get_nkeys", owner{}, unsupported}
	functions[400] = function{"MPI_Info_get_nthkey", owner{}, unsupported}
	functions[401] = function{"MPI_Info_get_string", owner{}, unsupported}
	functions[402] = function{"MPI_Info_get_valuelen", owner{}, unsupported}
	functions[403] = function{"MPI_Info_set", owner{}, unsupported}
}

// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[0] = function{"MPI_Attr_delete", owner{commKind, 0, false}, unsupported}
	functions[1] = function{"MPI_Attr_get", owner{commKind, 0, false}, unsupported}
	functions[2] = function{"MPI_Attr_put", owner{commKind, 0, false}, unsupported}
	functions[3] = function{"MPI_Comm_create_keyval", owner{}, unsupported}
	functions[4] = function{"MPI_Comm_delete_attr", owner{commKind, 0, false}, unsupported}
	functions[5] = function{"MPI_Comm_free_keyval", owner{}, unsupported}
	functions[6] = function{"MPI_Comm_get_attr", owner{commKind, 0, false}, unsupported}
	functions[7] = function{"MPI_Comm_set_attr", owner{commKind, 0, false}, unsupported}
	functions[8] = function{"MPI_Keyval_create", owner{}, unsupported}
	functions[9] = function{"MPI_Keyval_free", owner{}, unsupported}
	functions[10] = function{"MPI_Type_create_keyval", owner{}, unsupported}
	functions[11] = function{"MPI_Type_delete_attr", owner{}, unsupported}
	functions[12] = function{"MPI_Type_free_keyval", owner{}, unsupported}
	functions[13] = function{"MPI_Type_get_attr", owner{}, unsupported}
	functions[14] = function{"MPI_Type_set_attr", owner{}, unsupported}
	functions[15] = function{"MPI_Win_create_keyval", owner{}, unsupported}
	functions[16] = function{"MPI_Win_delete_attr", owner{winKind, 0, false}, unsupported}
	functions[17] = function{"MPI_Win_free_keyval", owner{}, unsupported}
	functions[18] = function{"MPI_Win_get_attr", owner{winKind, 0, false}, unsupported}
	functions[19] = function{"MPI_Win_set_attr", owner{winKind, 0, false}, unsupported}
}

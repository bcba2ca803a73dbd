// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[231] = function{"MPI_Abi_get_fortran_booleans", owner{}, unsupported}
	functions[232] = function{"MPI_Abi_get_fortran_info", owner{}, unsupported}
	functions[233] = function{"MPI_Abi_get_info", owner{}, unsupported}
	functions[234] = function{"MPI_Abi_get_version", owner{}, unsupported}
	functions[235] = function{"MPI_Abi_set_fortran_booleans", owner{}, unsupported}
	functions[236] = function{"MPI_Abi_set_fortran_info", owner{}, unsupported}
	functions[237] = function{"MPI_Abort", owner{commKind, 0, false}, unsupported}
	functions[238] = function{"MPI_Finalize", owner{}, func(a *Args) error {
		return mpiFinalize()
	}}
	functions[239] = function{"MPI_Finalized", owner{}, unsupported}
	functions[240] = function{"MPI_Get_hw_resource_info", owner{}, unsupported}
	functions[241] = function{"MPI_Get_library_version", owner{}, unsupported}
	functions[242] = function{"MPI_Get_processor_name", owner{}, unsupported}
	functions[243] = function{"MPI_Get_version", owner{}, unsupported}
	functions[244] = function{"MPI_Init", owner{}, func(a *Args) error {
		mpiInit(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[245] = function{"MPI_Init_thread", owner{}, unsupported}
	functions[246] = function{"MPI_Initialized", owner{}, unsupported}
	functions[247] = function{"MPI_Is_thread_main", owner{}, unsupported}
	functions[248] = function{"MPI_Pcontrol", owner{}, unsupported}
	functions[249] = function{"MPI_Query_thread", owner{}, unsupported}
	functions[250] = function{"MPI_Wtick", owner{}, unsupported}
	functions[251] = function{"MPI_Wtime", owner{}, unsupported}
	functions[252] = function{"MPI_Comm_fromint", owner{}, unsupported}
	functions[253] = function{"MPI_Comm_toint", owner{commKind, 0, false}, unsupported}
	functions[254] = function{"MPI_Errhandler_fromint", owner{}, unsupported}
	functions[255] = function{"MPI_Errhandler_toint", owner{errhandlerKind, 0, false}, unsupported}
	functions[256] = function{"MPI_File_fromint", owner{}, unsupported}
	functions[257] = function{"MPI_File_toint", owner{fileKind, 0, false}, unsupported}
	functions[258] = function{"MPI_Group_fromint", owner{}, unsupported}
	functions[259] = function{"MPI_Group_toint", owner{}, unsupported}
	functions[260] = function{"MPI_Info_fromint", owner{}, unsupported}
	functions[261] = function{"MPI_Info_toint", owner{}, unsupported}
	functions[262] = function{"MPI_Message_fromint", owner{}, unsupported}
	functions[263] = function{"MPI_Message_toint", owner{}, unsupported}
	functions[264] = function{"MPI_Op_fromint", owner{}, unsupported}
	functions[265] = function{"MPI_Op_toint", owner{}, unsupported}
	functions[266] = function{"MPI_Request_fromint", owner{}, unsupported}
	functions[267] = function{"MPI_Request_toint", owner{}, unsupported}
	functions[268] = function{"MPI_Session_fromint", owner{}, unsupported}
	functions[269] = function{"MPI_Session_toint", owner{}, unsupported}
	functions[270] = function{"MPI_Type_fromint", owner{}, unsupported}
	functions[271] = function{"MPI_Type_toint", owner{}, unsupported}
	functions[272] = function{"MPI_Win_fromint", owner{}, unsupported}
	functions[273] = function{"MPI_Win_toint", owner{winKind, 0, false}, unsupported}
}

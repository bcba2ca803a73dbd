// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[261] = function{"MPI_Abi_get_fortran_booleans", owner{}, func(a *Args) error {
		need(a[3], "is_set")
		r3 := mpiAbiGetFortranBooleans(a[0], Addr(a[1]), Addr(a[2]))
		*at[int32](Addr(a[3])) = flag(r3)
		return nil
	}}
	functions[262] = function{"MPI_Abi_get_fortran_info", owner{}, func(a *Args) error {
		need(a[0], "info")
		r0 := mpiAbiGetFortranInfo()
		*at[Handle](Addr(a[0])) = infos.handleOf(r0)
		return nil
	}}
	functions[263] = function{"MPI_Abi_get_info", owner{}, func(a *Args) error {
		need(a[0], "info")
		r0 := mpiAbiGetInfo()
		*at[Handle](Addr(a[0])) = infos.handleOf(r0)
		return nil
	}}
	functions[264] = function{"MPI_Abi_get_version", owner{}, func(a *Args) error {
		need(a[0], "abi_major")
		need(a[1], "abi_minor")
		r0, r1 := mpiAbiGetVersion()
		Ints{Addr(a[0]), false}.set(r0)
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[265] = function{"MPI_Abi_set_fortran_booleans", owner{}, func(a *Args) error {
		mpiAbiSetFortranBooleans(a[0], Addr(a[1]), Addr(a[2]))
		return nil
	}}
	functions[266] = function{"MPI_Abi_set_fortran_info", owner{}, func(a *Args) error {
		mpiAbiSetFortranInfo(Handle(a[0]))
		return nil
	}}
	functions[267] = function{"MPI_Abort", owner{commKind, 0, false}, func(a *Args) error {
		mpiAbort(Handle(a[0]), a[1])
		return nil
	}}
	functions[268] = function{"MPI_Finalize", owner{}, func(a *Args) error {
		return mpiFinalize()
	}}
	functions[269] = function{"MPI_Finalized", owner{}, func(a *Args) error {
		need(a[0], "flag")
		r0 := mpiFinalized()
		*at[int32](Addr(a[0])) = flag(r0)
		return nil
	}}
	functions[270] = function{"MPI_Get_hw_resource_info", owner{}, func(a *Args) error {
		need(a[0], "hw_info")
		r0 := mpiGetHwResourceInfo()
		*at[Handle](Addr(a[0])) = infos.handleOf(r0)
		return nil
	}}
	functions[271] = function{"MPI_Get_library_version", owner{}, func(a *Args) error {
		need(a[1], "resultlen")
		r1 := mpiGetLibraryVersion(Addr(a[0]))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[272] = function{"MPI_Get_processor_name", owner{}, func(a *Args) error {
		need(a[1], "resultlen")
		r1 := mpiGetProcessorName(Addr(a[0]))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[273] = function{"MPI_Get_version", owner{}, func(a *Args) error {
		need(a[0], "version")
		need(a[1], "subversion")
		r0, r1 := mpiGetVersion()
		Ints{Addr(a[0]), false}.set(r0)
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[274] = function{"MPI_Init", owner{}, func(a *Args) error {
		mpiInit(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[275] = function{"MPI_Init_thread", owner{}, func(a *Args) error {
		need(a[3], "provided")
		r3 := mpiInitThread(Addr(a[0]), Addr(a[1]), a[2])
		Ints{Addr(a[3]), false}.set(r3)
		return nil
	}}
	functions[276] = function{"MPI_Initialized", owner{}, func(a *Args) error {
		need(a[0], "flag")
		r0 := mpiInitialized()
		*at[int32](Addr(a[0])) = flag(r0)
		return nil
	}}
	functions[277] = function{"MPI_Is_thread_main", owner{}, func(a *Args) error {
		need(a[0], "flag")
		r0 := mpiIsThreadMain()
		*at[int32](Addr(a[0])) = flag(r0)
		return nil
	}}
	functions[278] = function{"MPI_Pcontrol", owner{}, unsupported}
	functions[279] = function{"MPI_Query_thread", owner{}, func(a *Args) error {
		need(a[0], "provided")
		r0 := mpiQueryThread()
		Ints{Addr(a[0]), false}.set(r0)
		return nil
	}}
	functions[280] = function{"MPI_Wtick", owner{}, unsupported}
	functions[281] = function{"MPI_Wtime", owner{}, unsupported}
	functions[282] = function{"MPI_Comm_fromint", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[283] = function{"MPI_Comm_toint", owner{commKind, 0, false}, unsupported}
	functions[284] = function{"MPI_Errhandler_fromint", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[285] = function{"MPI_Errhandler_toint", owner{errhandlerKind, 0, false}, unsupported}
	functions[286] = function{"MPI_File_fromint", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[287] = function{"MPI_File_toint", owner{fileKind, 0, false}, unsupported}
	functions[288] = function{"MPI_Group_fromint", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[289] = function{"MPI_Group_toint", owner{}, unsupported}
	functions[290] = function{"MPI_Info_fromint", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[291] = function{"MPI_Info_toint", owner{}, unsupported}
	functions[292] = function{"MPI_Message_fromint", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[293] = function{"MPI_Message_toint", owner{}, unsupported}
	functions[294] = function{"MPI_Op_fromint", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[295] = function{"MPI_Op_toint", owner{}, unsupported}
	functions[296] = function{"MPI_Request_fromint", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[297] = function{"MPI_Request_toint", owner{}, unsupported}
	functions[298] = function{"MPI_Session_fromint", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[299] = function{"MPI_Session_toint", owner{sessionKind, 0, false}, unsupported}
	functions[300] = function{"MPI_Type_fromint", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[301] = function{"MPI_Type_toint", owner{}, unsupported}
	functions[302] = function{"MPI_Win_fromint", owner{}, func(a *Args) error {
		need(a[1], "result")
		r1 := mpiFromint(a[0])
		*at[Handle](Addr(a[1])) = r1
		return nil
	}}
	functions[303] = function{"MPI_Win_toint", owner{winKind, 0, false}, unsupported}
}

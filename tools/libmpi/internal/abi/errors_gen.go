// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[276] = function{"MPI_Add_error_class", owner{}, func(a *Args) error {
		need(a[0], "errorclass")
		r0 := mpiAddErrorClass()
		Ints{Addr(a[0]), false}.set(r0)
		return nil
	}}
	functions[277] = function{"MPI_Add_error_code", owner{}, func(a *Args) error {
		need(a[1], "errorcode")
		r1 := mpiAddErrorCode(a[0])
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[278] = function{"MPI_Add_error_string", owner{}, func(a *Args) error {
		return mpiAddErrorString(a[0], Addr(a[1]).text())
	}}
	functions[279] = function{"MPI_Comm_call_errhandler", owner{commKind, 0, false}, func(a *Args) error {
		mpiCommCallErrhandler(comms.get(Handle(a[0])), a[1])
		return nil
	}}
	functions[280] = function{"MPI_Comm_create_errhandler", owner{}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiCommCreateErrhandler(Addr(a[0]))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[281] = function{"MPI_Comm_get_errhandler", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiCommGetErrhandler(comms.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[282] = function{"MPI_Comm_set_errhandler", owner{commKind, 0, false}, func(a *Args) error {
		mpiCommSetErrhandler(comms.get(Handle(a[0])), errhandlers.get(Handle(a[1])))
		return nil
	}}
	functions[283] = function{"MPI_Errhandler_free", owner{}, func(a *Args) error {
		mpiErrhandlerFree(required[Handle](a[0]))
		return nil
	}}
	functions[284] = function{"MPI_Error_class", owner{}, func(a *Args) error {
		need(a[1], "errorclass")
		r1 := mpiErrorClass(a[0])
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[285] = function{"MPI_Error_string", owner{}, func(a *Args) error {
		need(a[2], "resultlen")
		r2 := mpiErrorString(a[0], Addr(a[1]))
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[286] = function{"MPI_File_call_errhandler", owner{fileKind, 0, false}, func(a *Args) error {
		mpiFileCallErrhandler(Handle(a[0]), a[1])
		return nil
	}}
	functions[287] = function{"MPI_File_create_errhandler", owner{}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiFileCreateErrhandler(Addr(a[0]))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[288] = function{"MPI_File_get_errhandler", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiFileGetErrhandler(Handle(a[0]))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[289] = function{"MPI_File_set_errhandler", owner{fileKind, 0, false}, func(a *Args) error {
		mpiFileSetErrhandler(Handle(a[0]), errhandlers.get(Handle(a[1])))
		return nil
	}}
	functions[290] = function{"MPI_Remove_error_class", owner{}, func(a *Args) error {
		return mpiRemoveErrorClass(a[0])
	}}
	functions[291] = function{"MPI_Remove_error_code", owner{}, func(a *Args) error {
		return mpiRemoveErrorCode(a[0])
	}}
	functions[292] = function{"MPI_Remove_error_string", owner{}, func(a *Args) error {
		return mpiRemoveErrorString(a[0])
	}}
	functions[293] = function{"MPI_Win_call_errhandler", owner{winKind, 0, false}, func(a *Args) error {
		mpiWinCallErrhandler(wins.get(Handle(a[0])), a[1])
		return nil
	}}
	functions[294] = function{"MPI_Win_create_errhandler", owner{}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiWinCreateErrhandler(Addr(a[0]))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[295] = function{"MPI_Win_get_errhandler", owner{winKind, 0, false}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiWinGetErrhandler(wins.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[296] = function{"MPI_Win_set_errhandler", owner{winKind, 0, false}, func(a *Args) error {
		mpiWinSetErrhandler(wins.get(Handle(a[0])), errhandlers.get(Handle(a[1])))
		return nil
	}}
}

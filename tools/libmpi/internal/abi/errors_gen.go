// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[304] = function{"MPI_Add_error_class", owner{}, func(a *Args) error {
		need(a[0], "errorclass")
		r0 := mpiAddErrorClass()
		Ints{Addr(a[0]), false}.set(r0)
		return nil
	}}
	functions[305] = function{"MPI_Add_error_code", owner{}, func(a *Args) error {
		need(a[1], "errorcode")
		r1 := mpiAddErrorCode(a[0])
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[306] = function{"MPI_Add_error_string", owner{}, func(a *Args) error {
		return mpiAddErrorString(a[0], Addr(a[1]).text())
	}}
	functions[307] = function{"MPI_Comm_call_errhandler", owner{commKind, 0, false}, func(a *Args) error {
		mpiCommCallErrhandler(comms.get(Handle(a[0])), a[1])
		return nil
	}}
	functions[308] = function{"MPI_Comm_create_errhandler", owner{}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiCommCreateErrhandler(Addr(a[0]))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[309] = function{"MPI_Comm_get_errhandler", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiCommGetErrhandler(comms.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[310] = function{"MPI_Comm_set_errhandler", owner{commKind, 0, false}, func(a *Args) error {
		mpiCommSetErrhandler(comms.get(Handle(a[0])), errhandlers.get(Handle(a[1])))
		return nil
	}}
	functions[311] = function{"MPI_Errhandler_free", owner{}, func(a *Args) error {
		mpiErrhandlerFree(required[Handle](a[0]))
		return nil
	}}
	functions[312] = function{"MPI_Error_class", owner{}, func(a *Args) error {
		need(a[1], "errorclass")
		r1 := mpiErrorClass(a[0])
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[313] = function{"MPI_Error_string", owner{}, func(a *Args) error {
		need(a[2], "resultlen")
		r2 := mpiErrorString(a[0], Addr(a[1]))
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[314] = function{"MPI_File_call_errhandler", owner{fileKind, 0, false}, func(a *Args) error {
		mpiFileCallErrhandler(Handle(a[0]), a[1])
		return nil
	}}
	functions[315] = function{"MPI_File_create_errhandler", owner{}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiFileCreateErrhandler(Addr(a[0]))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[316] = function{"MPI_File_get_errhandler", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiFileGetErrhandler(Handle(a[0]))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[317] = function{"MPI_File_set_errhandler", owner{fileKind, 0, false}, func(a *Args) error {
		mpiFileSetErrhandler(Handle(a[0]), errhandlers.get(Handle(a[1])))
		return nil
	}}
	functions[318] = function{"MPI_Remove_error_class", owner{}, func(a *Args) error {
		return mpiRemoveErrorClass(a[0])
	}}
	functions[319] = function{"MPI_Remove_error_code", owner{}, func(a *Args) error {
		return mpiRemoveErrorCode(a[0])
	}}
	functions[320] = function{"MPI_Remove_error_string", owner{}, func(a *Args) error {
		return mpiRemoveErrorString(a[0])
	}}
	functions[321] = function{"MPI_Win_call_errhandler", owner{winKind, 0, false}, func(a *Args) error {
		mpiWinCallErrhandler(wins.get(Handle(a[0])), a[1])
		return nil
	}}
	functions[322] = function{"MPI_Win_create_errhandler", owner{}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiWinCreateErrhandler(Addr(a[0]))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[323] = function{"MPI_Win_get_errhandler", owner{winKind, 0, false}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiWinGetErrhandler(wins.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[324] = function{"MPI_Win_set_errhandler", owner{winKind, 0, false}, func(a *Args) error {
		mpiWinSetErrhandler(wins.get(Handle(a[0])), errhandlers.get(Handle(a[1])))
		return nil
	}}
}

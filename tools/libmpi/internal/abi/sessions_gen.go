// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[552] = function{"MPI_Group_from_session_pset", owner{sessionKind, 0, false}, func(a *Args) error {
		need(a[2], "newgroup")
		r2 := mpiGroupFromSessionPset(sessions.get(Handle(a[0])), Addr(a[1]).text())
		*at[Handle](Addr(a[2])) = groups.handleOf(r2)
		return nil
	}}
	functions[553] = function{"MPI_Session_attach_buffer", owner{sessionKind, 0, false}, func(a *Args) error {
		mpiSessionAttachBuffer(sessions.get(Handle(a[0])), Addr(a[1]), a[2])
		return nil
	}}
	functions[554] = function{"MPI_Session_attach_buffer_c", owner{sessionKind, 0, false}, func(a *Args) error {
		mpiSessionAttachBuffer(sessions.get(Handle(a[0])), Addr(a[1]), a[2])
		return nil
	}}
	functions[555] = function{"MPI_Session_call_errhandler", owner{sessionKind, 0, false}, func(a *Args) error {
		mpiSessionCallErrhandler(sessions.get(Handle(a[0])), a[1])
		return nil
	}}
	functions[556] = function{"MPI_Session_create_errhandler", owner{}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiSessionCreateErrhandler(Addr(a[0]))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[557] = function{"MPI_Session_detach_buffer", owner{sessionKind, 0, false}, func(a *Args) error {
		need(a[1], "buffer_addr")
		need(a[2], "size")
		r1, r2, err := mpiSessionDetachBuffer(sessions.get(Handle(a[0])))
		if err == nil {
			*at[Addr](Addr(a[1])) = r1
			Ints{Addr(a[2]), false}.set(r2)
		}
		return err
	}}
	functions[558] = function{"MPI_Session_detach_buffer_c", owner{sessionKind, 0, false}, func(a *Args) error {
		need(a[1], "buffer_addr")
		need(a[2], "size")
		r1, r2, err := mpiSessionDetachBuffer(sessions.get(Handle(a[0])))
		if err == nil {
			*at[Addr](Addr(a[1])) = r1
			Ints{Addr(a[2]), true}.set(r2)
		}
		return err
	}}
	functions[559] = function{"MPI_Session_finalize", owner{sessionKind, 0, true}, func(a *Args) error {
		mpiSessionFinalize(required[Handle](a[0]))
		return nil
	}}
	functions[560] = function{"MPI_Session_flush_buffer", owner{sessionKind, 0, false}, func(a *Args) error {
		return mpiSessionFlushBuffer(sessions.get(Handle(a[0])))
	}}
	functions[561] = function{"MPI_Session_get_errhandler", owner{sessionKind, 0, false}, func(a *Args) error {
		need(a[1], "errhandler")
		r1 := mpiSessionGetErrhandler(sessions.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = errhandlers.handleOf(r1)
		return nil
	}}
	functions[562] = function{"MPI_Session_get_info", owner{sessionKind, 0, false}, func(a *Args) error {
		need(a[1], "info_used")
		r1 := mpiSessionGetInfo(sessions.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = infos.handleOf(r1)
		return nil
	}}
	functions[563] = function{"MPI_Session_get_nth_pset", owner{sessionKind, 0, false}, func(a *Args) error {
		mpiSessionGetNthPset(sessions.get(Handle(a[0])), infoOrNil(Handle(a[1])), a[2], Addr(a[3]), Addr(a[4]))
		return nil
	}}
	functions[564] = function{"MPI_Session_get_num_psets", owner{sessionKind, 0, false}, func(a *Args) error {
		need(a[2], "npset_names")
		r2 := mpiSessionGetNumPsets(sessions.get(Handle(a[0])), infoOrNil(Handle(a[1])))
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[565] = function{"MPI_Session_get_pset_info", owner{sessionKind, 0, false}, func(a *Args) error {
		need(a[2], "info")
		r2 := mpiSessionGetPsetInfo(sessions.get(Handle(a[0])), Addr(a[1]).text())
		*at[Handle](Addr(a[2])) = infos.handleOf(r2)
		return nil
	}}
	functions[566] = function{"MPI_Session_iflush_buffer", owner{sessionKind, 0, false}, func(a *Args) error {
		need(a[1], "request")
		r1 := mpiSessionIflushBuffer(sessions.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = started(r1, owner{sessionKind, 0, false}.site(a))
		return nil
	}}
	functions[567] = function{"MPI_Session_init", owner{errhandlerKind, 1, false}, func(a *Args) error {
		need(a[2], "session")
		r2 := mpiSessionInit(infoOrNil(Handle(a[0])), errhandlers.get(Handle(a[1])))
		*at[Handle](Addr(a[2])) = sessions.handleOf(r2)
		return nil
	}}
	functions[568] = function{"MPI_Session_set_errhandler", owner{sessionKind, 0, false}, func(a *Args) error {
		mpiSessionSetErrhandler(sessions.get(Handle(a[0])), errhandlers.get(Handle(a[1])))
		return nil
	}}
}

// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[569] = function{"MPI_T_category_changed", owner{}, func(a *Args) error {
		need(a[0], "update_number")
		r0 := mpiTCategoryChanged()
		Ints{Addr(a[0]), false}.set(r0)
		return nil
	}}
	functions[570] = function{"MPI_T_category_get_categories", owner{}, func(a *Args) error {
		mpiTCategoryGetCategories(a[0], a[1], Ints{Addr(a[2]), false})
		return nil
	}}
	functions[571] = function{"MPI_T_category_get_cvars", owner{}, func(a *Args) error {
		mpiTCategoryGetCvars(a[0], a[1], Ints{Addr(a[2]), false})
		return nil
	}}
	functions[572] = function{"MPI_T_category_get_events", owner{}, func(a *Args) error {
		mpiTCategoryGetEvents(a[0], a[1], Ints{Addr(a[2]), false})
		return nil
	}}
	functions[573] = function{"MPI_T_category_get_index", owner{}, func(a *Args) error {
		need(a[1], "cat_index")
		r1 := mpiTCategoryGetIndex(Addr(a[0]).text())
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[574] = function{"MPI_T_category_get_info", owner{}, func(a *Args) error {
		mpiTCategoryGetInfo(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]), Ints{Addr(a[4]), false}, Addr(a[5]), Addr(a[6]), Addr(a[7]))
		return nil
	}}
	functions[575] = function{"MPI_T_category_get_num", owner{}, func(a *Args) error {
		need(a[0], "num_cat")
		r0 := mpiTCategoryGetNum()
		Ints{Addr(a[0]), false}.set(r0)
		return nil
	}}
	functions[576] = function{"MPI_T_category_get_num_events", owner{}, func(a *Args) error {
		need(a[1], "num_events")
		r1 := mpiTCategoryGetNumEvents(a[0])
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[577] = function{"MPI_T_category_get_pvars", owner{}, func(a *Args) error {
		mpiTCategoryGetPvars(a[0], a[1], Ints{Addr(a[2]), false})
		return nil
	}}
	functions[578] = function{"MPI_T_cvar_get_index", owner{}, func(a *Args) error {
		need(a[1], "cvar_index")
		r1 := mpiTCvarGetIndex(Addr(a[0]).text())
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[579] = function{"MPI_T_cvar_get_info", owner{}, func(a *Args) error {
		mpiTCvarGetInfo(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]), Addr(a[4]), Addr(a[5]), Addr(a[6]), Ints{Addr(a[7]), false}, Addr(a[8]), Addr(a[9]))
		return nil
	}}
	functions[580] = function{"MPI_T_cvar_get_num", owner{}, func(a *Args) error {
		need(a[0], "num_cvar")
		r0 := mpiTCvarGetNum()
		Ints{Addr(a[0]), false}.set(r0)
		return nil
	}}
	functions[581] = function{"MPI_T_cvar_handle_alloc", owner{}, func(a *Args) error {
		need(a[2], "handle")
		need(a[3], "count")
		r2, r3 := mpiTCvarHandleAlloc(a[0], Addr(a[1]))
		*at[Addr](Addr(a[2])) = r2
		Ints{Addr(a[3]), false}.set(r3)
		return nil
	}}
	functions[582] = function{"MPI_T_cvar_handle_free", owner{}, func(a *Args) error {
		mpiTCvarHandleFree(Addr(a[0]))
		return nil
	}}
	functions[583] = function{"MPI_T_cvar_read", owner{}, func(a *Args) error {
		mpiTCvarRead(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[584] = function{"MPI_T_cvar_write", owner{}, func(a *Args) error {
		return mpiTCvarWrite(Addr(a[0]), Addr(a[1]))
	}}
	functions[585] = function{"MPI_T_enum_get_info", owner{}, func(a *Args) error {
		mpiTEnumGetInfo(Addr(a[0]), Addr(a[1]), Addr(a[2]), Ints{Addr(a[3]), false})
		return nil
	}}
	functions[586] = function{"MPI_T_enum_get_item", owner{}, func(a *Args) error {
		mpiTEnumGetItem(Addr(a[0]), a[1], Addr(a[2]), Addr(a[3]), Ints{Addr(a[4]), false})
		return nil
	}}
	functions[587] = function{"MPI_T_event_callback_get_info", owner{}, func(a *Args) error {
		need(a[2], "info_used")
		r2 := mpiTEventCallbackGetInfo(Addr(a[0]), a[1])
		*at[Handle](Addr(a[2])) = infos.handleOf(r2)
		return nil
	}}
	functions[588] = function{"MPI_T_event_callback_set_info", owner{}, func(a *Args) error {
		mpiTEventCallbackSetInfo(Addr(a[0]), a[1], infoOrNil(Handle(a[2])))
		return nil
	}}
	functions[589] = function{"MPI_T_event_copy", owner{}, func(a *Args) error {
		mpiTEventCopy(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[590] = function{"MPI_T_event_get_index", owner{}, func(a *Args) error {
		need(a[1], "event_index")
		r1 := mpiTEventGetIndex(Addr(a[0]).text())
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[591] = function{"MPI_T_event_get_info", owner{}, func(a *Args) error {
		mpiTEventGetInfo(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]), Addr(a[4]), Addr(a[5]), Ints{Addr(a[6]), false}, Addr(a[7]), Addr(a[8]), Addr(a[9]), Ints{Addr(a[10]), false}, Addr(a[11]))
		return nil
	}}
	functions[592] = function{"MPI_T_event_get_num", owner{}, func(a *Args) error {
		need(a[0], "num_events")
		r0 := mpiTEventGetNum()
		Ints{Addr(a[0]), false}.set(r0)
		return nil
	}}
	functions[593] = function{"MPI_T_event_get_source", owner{}, func(a *Args) error {
		need(a[1], "source_index")
		r1 := mpiTEventGetSource(Addr(a[0]))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[594] = function{"MPI_T_event_get_timestamp", owner{}, func(a *Args) error {
		need(a[1], "event_timestamp")
		r1 := mpiTEventGetTimestamp(Addr(a[0]))
		Ints{Addr(a[1]), true}.set(r1)
		return nil
	}}
	functions[595] = function{"MPI_T_event_handle_alloc", owner{}, func(a *Args) error {
		need(a[3], "event_registration")
		r3 := mpiTEventHandleAlloc(a[0], Addr(a[1]), infoOrNil(Handle(a[2])))
		*at[Addr](Addr(a[3])) = r3
		return nil
	}}
	functions[596] = function{"MPI_T_event_handle_free", owner{}, func(a *Args) error {
		mpiTEventHandleFree(Addr(a[0]), Addr(a[1]), Addr(a[2]))
		return nil
	}}
	functions[597] = function{"MPI_T_event_handle_get_info", owner{}, func(a *Args) error {
		need(a[1], "info_used")
		r1 := mpiTEventHandleGetInfo(Addr(a[0]))
		*at[Handle](Addr(a[1])) = infos.handleOf(r1)
		return nil
	}}
	functions[598] = function{"MPI_T_event_handle_set_info", owner{}, func(a *Args) error {
		mpiTEventHandleSetInfo(Addr(a[0]), infoOrNil(Handle(a[1])))
		return nil
	}}
	functions[599] = function{"MPI_T_event_read", owner{}, func(a *Args) error {
		mpiTEventRead(Addr(a[0]), a[1], Addr(a[2]))
		return nil
	}}
	functions[600] = function{"MPI_T_event_register_callback", owner{}, func(a *Args) error {
		mpiTEventRegisterCallback(Addr(a[0]), a[1], infoOrNil(Handle(a[2])), Addr(a[3]), Addr(a[4]))
		return nil
	}}
	functions[601] = function{"MPI_T_event_set_dropped_handler", owner{}, func(a *Args) error {
		mpiTEventSetDroppedHandler(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[602] = function{"MPI_T_finalize", owner{}, func(a *Args) error {
		mpiTFinalize()
		return nil
	}}
	functions[603] = function{"MPI_T_init_thread", owner{}, func(a *Args) error {
		need(a[1], "provided")
		r1 := mpiTInitThread(a[0])
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[604] = function{"MPI_T_pvar_get_index", owner{}, func(a *Args) error {
		need(a[2], "pvar_index")
		r2 := mpiTPvarGetIndex(Addr(a[0]).text(), a[1])
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[605] = function{"MPI_T_pvar_get_info", owner{}, func(a *Args) error {
		mpiTPvarGetInfo(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]), Addr(a[4]), Addr(a[5]), Addr(a[6]), Addr(a[7]), Ints{Addr(a[8]), false}, Addr(a[9]), Addr(a[10]), Addr(a[11]), Addr(a[12]))
		return nil
	}}
	functions[606] = function{"MPI_T_pvar_get_num", owner{}, func(a *Args) error {
		need(a[0], "num_pvar")
		r0 := mpiTPvarGetNum()
		Ints{Addr(a[0]), false}.set(r0)
		return nil
	}}
	functions[607] = function{"MPI_T_pvar_handle_alloc", owner{}, func(a *Args) error {
		need(a[3], "handle")
		need(a[4], "count")
		r3, r4 := mpiTPvarHandleAlloc(Addr(a[0]), a[1], Addr(a[2]))
		*at[Addr](Addr(a[3])) = r3
		Ints{Addr(a[4]), false}.set(r4)
		return nil
	}}
	functions[608] = function{"MPI_T_pvar_handle_free", owner{}, func(a *Args) error {
		mpiTPvarHandleFree(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[609] = function{"MPI_T_pvar_read", owner{}, func(a *Args) error {
		mpiTPvarRead(Addr(a[0]), Addr(a[1]), Addr(a[2]))
		return nil
	}}
	functions[610] = function{"MPI_T_pvar_readreset", owner{}, func(a *Args) error {
		mpiTPvarReadreset(Addr(a[0]), Addr(a[1]), Addr(a[2]))
		return nil
	}}
	functions[611] = function{"MPI_T_pvar_reset", owner{}, func(a *Args) error {
		mpiTPvarReset(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[612] = function{"MPI_T_pvar_session_create", owner{}, func(a *Args) error {
		need(a[0], "session")
		r0 := mpiTPvarSessionCreate()
		*at[Addr](Addr(a[0])) = r0
		return nil
	}}
	functions[613] = function{"MPI_T_pvar_session_free", owner{}, func(a *Args) error {
		mpiTPvarSessionFree(Addr(a[0]))
		return nil
	}}
	functions[614] = function{"MPI_T_pvar_start", owner{}, func(a *Args) error {
		mpiTPvarStart(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[615] = function{"MPI_T_pvar_stop", owner{}, func(a *Args) error {
		mpiTPvarStop(Addr(a[0]), Addr(a[1]))
		return nil
	}}
	functions[616] = function{"MPI_T_pvar_write", owner{}, func(a *Args) error {
		mpiTPvarWrite(Addr(a[0]), Addr(a[1]), Addr(a[2]))
		return nil
	}}
	functions[617] = function{"MPI_T_source_get_info", owner{}, func(a *Args) error {
		mpiTSourceGetInfo(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]), Ints{Addr(a[4]), false}, Addr(a[5]), Addr(a[6]), Addr(a[7]), Addr(a[8]))
		return nil
	}}
	functions[618] = function{"MPI_T_source_get_num", owner{}, func(a *Args) error {
		need(a[0], "num_sources")
		r0 := mpiTSourceGetNum()
		Ints{Addr(a[0]), false}.set(r0)
		return nil
	}}
	functions[619] = function{"MPI_T_source_get_timestamp", owner{}, func(a *Args) error {
		need(a[1], "timestamp")
		r1 := mpiTSourceGetTimestamp(a[0])
		Ints{Addr(a[1]), true}.set(r1)
		return nil
	}}
}

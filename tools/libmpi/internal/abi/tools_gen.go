// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[569] = function{"MPI_T_category_changed", owner{}, unsupported}
	functions[570] = function{"MPI_T_category_get_categories", owner{}, unsupported}
	functions[571] = function{"MPI_T_category_get_cvars", owner{}, unsupported}
	functions[572] = function{"MPI_T_category_get_events", owner{}, unsupported}
	functions[573] = function{"MPI_T_category_get_index", owner{}, unsupported}
	functions[574] = function{"MPI_T_category_get_info", owner{}, unsupported}
	functions[575] = function{"MPI_T_category_get_num", owner{}, unsupported}
	functions[576] = function{"MPI_T_category_get_num_events", owner{}, unsupported}
	functions[577] = function{"MPI_T_category_get_pvars", owner{}, unsupported}
	functions[578] = function{"MPI_T_cvar_get_index", owner{}, unsupported}
	functions[579] = function{"MPI_T_cvar_get_info", owner{}, unsupported}
	functions[580] = function{"MPI_T_cvar_get_num", owner{}, unsupported}
	functions[581] = function{"MPI_T_cvar_handle_alloc", owner{}, unsupported}
	functions[582] = function{"MPI_T_cvar_handle_free", owner{}, unsupported}
	functions[583] = function{"MPI_T_cvar_read", owner{}, unsupported}
	functions[584] = function{"MPI_T_cvar_write", owner{}, unsupported}
	functions[585] = function{"MPI_T_enum_get_info", owner{}, unsupported}
	functions[586] = function{"MPI_T_enum_get_item", owner{}, unsupported}
	functions[587] = function{"MPI_T_event_callback_get_info", owner{}, unsupported}
	functions[588] = function{"MPI_T_event_callback_set_info", owner{}, unsupported}
	functions[589] = function{"MPI_T_event_copy", owner{}, unsupported}
	functions[590] = function{"MPI_T_event_get_index", owner{}, unsupported}
	functions[591] = function{"MPI_T_event_get_info", owner{}, unsupported}
	functions[592] = function{"MPI_T_event_get_num", owner{}, unsupported}
	functions[593] = function{"MPI_T_event_get_source", owner{}, unsupported}
	functions[594] = function{"MPI_T_event_get_timestamp", owner{}, unsupported}
	functions[595] = function{"MPI_T_event_handle_alloc", owner{}, unsupported}
	functions[596] = function{"MPI_T_event_handle_free", owner{}, unsupported}
	functions[597] = function{"MPI_T_event_handle_get_info", owner{}, unsupported}
	functions[598] = function{"MPI_T_event_handle_set_info", owner{}, unsupported}
	functions[599] = function{"MPI_T_event_read", owner{}, unsupported}
	functions[600] = function{"MPI_T_event_register_callback", owner{}, unsupported}
	functions[601] = function{"MPI_T_event_set_dropped_handler", owner{}, unsupported}
	functions[602] = function{"MPI_T_finalize", owner{}, unsupported}
	functions[603] = function{"MPI_T_init_thread", owner{}, unsupported}
	functions[604] = function{"MPI_T_pvar_get_index", owner{}, unsupported}
	functions[605] = function{"MPI_T_pvar_get_info", owner{}, unsupported}
	functions[606] = function{"MPI_T_pvar_get_num", owner{}, unsupported}
	functions[607] = function{"MPI_T_pvar_handle_alloc", owner{}, unsupported}
	functions[608] = function{"MPI_T_pvar_handle_free", owner{}, unsupported}
	functions[609] = function{"MPI_T_pvar_read", owner{}, unsupported}
	functions[610] = function{"MPI_T_pvar_readreset", owner{}, unsupported}
	functions[611] = function{"MPI_T_pvar_reset", owner{}, unsupported}
	functions[612] = function{"MPI_T_pvar_session_create", owner{}, unsupported}
	functions[613] = function{"MPI_T_pvar_session_free", owner{}, unsupported}
	functions[614] = function{"MPI_T_pvar_start", owner{}, unsupported}
	functions[615] = function{"MPI_T_pvar_stop", owner{}, unsupported}
	functions[616] = function{"MPI_T_pvar_write", owner{}, unsupported}
	functions[617] = function{"MPI_T_source_get_info", owner{}, unsupported}
	functions[618] = function{"MPI_T_source_get_num", owner{}, unsupported}
	functions[619] = function{"MPI_T_source_get_timestamp", owner{}, unsupported}
}

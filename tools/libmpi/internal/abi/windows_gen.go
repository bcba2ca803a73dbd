// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[612] = function{"MPI_Accumulate", owner{winKind, 8, false}, unsupported}
	functions[613] = function{"MPI_Accumulate_c", owner{winKind, 8, false}, unsupported}
	functions[614] = function{"MPI_Compare_and_swap", owner{winKind, 6, false}, unsupported}
	functions[615] = function{"MPI_Fetch_and_op", owner{winKind, 6, false}, unsupported}
	functions[616] = function{"MPI_Get", owner{winKind, 7, false}, unsupported}
	functions[617] = function{"MPI_Get_c", owner{winKind, 7, false}, unsupported}
	functions[618] = function{"MPI_Get_accumulate", owner{winKind, 11, false}, unsupported}
	functions[619] = function{"MPI_Get_accumulate_c", owner{winKind, 11, false}, unsupported}
	functions[620] = function{"MPI_Put", owner{winKind, 7, false}, unsupported}
	functions[621] = function{"MPI_Put_c", owner{winKind, 7, false}, unsupported}
	functions[622] = function{"MPI_Raccumulate", owner{winKind, 8, false}, unsupported}
	functions[623] = function{"MPI_Raccumulate_c", owner{winKind, 8, false}, unsupported}
	functions[624] = function{"MPI_Rget", owner{winKind, 7, false}, unsupported}
	functions[625] = function{"MPI_Rget_c", owner{winKind, 7, false}, unsupported}
	functions[626] = function{"MPI_Rget_accumulate", owner{winKind, 11, false}, unsupported}
	functions[627] = function{"MPI_Rget_accumulate_c", owner{winKind, 11, false}, unsupported}
	functions[628] = function{"MPI_Rput", owner{winKind, 7, false}, unsupported}
	functions[629] = function{"MPI_Rput_c", owner{winKind, 7, false}, unsupported}
	functions[630] = function{"MPI_Win_allocate", owner{commKind, 3, false}, unsupported}
	functions[631] = function{"MPI_Win_allocate_c", owner{commKind, 3, false}, unsupported}
	functions[632] = function{"MPI_Win_allocate_shared", owner{commKind, 3, false}, unsupported}
	functions[633] = function{"MPI_Win_allocate_shared_c", owner{commKind, 3, false}, unsupported}
	functions[634] = function{"MPI_Win_attach", owner{winKind, 0, false}, unsupported}
	functions[635] = function{"MPI_Win_complete", owner{winKind, 0, false}, unsupported}
	functions[636] = function{"MPI_Win_create", owner{commKind, 4, false}, unsupported}
	functions[637] = function{"MPI_Win_create_c", owner{commKind, 4, false}, unsupported}
	functions[638] = function{"MPI_Win_create_dynamic", owner{commKind, 1, false}, unsupported}
	functions[639] = function{"MPI_Win_detach", owner{winKind, 0, false}, unsupported}
	functions[640] = function{"MPI_Win_fence", owner{winKind, 1, false}, unsupported}
	functions[641] = function{"MPI_Win_flush", owner{winKind, 1, false}, unsupported}
	functions[642] = function{"MPI_Win_flush_all", owner{winKind, 0, false}, unsupported}
	functions[643] = function{"MPI_Win_flush_local", owner{winKind, 1, false}, unsupported}
	functions[644] = function{"MPI_Win_flush_local_all", owner{winKind, 0, false}, unsupported}
	functions[645] = function{"MPI_Win_free", owner{winKind, 0, true}, unsupported}
	functions[646] = function{"MPI_Win_get_group", owner{winKind, 0, false}, unsupported}
	functions[647] = function{"MPI_Win_get_info", owner{winKind, 0, false}, unsupported}
	functions[648] = function{"MPI_Win_get_name", owner{winKind, 0, false}, unsupported}
	functions[649] = function{"MPI_Win_lock", owner{winKind, 3, false}, unsupported}
	functions[650] = function{"MPI_Win_lock_all", owner{winKind, 1, false}, unsupported}
	functions[651] = function{"MPI_Win_post", owner{winKind, 2, false}, unsupported}
	functions[652] = function{"MPI_Win_set_info", owner{winKind, 0, false}, unsupported}
	functions[653] = function{"MPI_Win_set_name", owner{winKind, 0, false}, unsupported}
	functions[654] = function{"MPI_Win_shared_query", owner{winKind, 0, false}, unsupported}
	functions[655] = function{"MPI_Win_shared_query_c", owner{winKind, 0, false}, unsupported}
	functions[656] = function{"MPI_Win_start", owner{winKind, 2, false}, unsupported}
	functions[657] = function{"MPI_Win_sync", owner{winKind, 0, false}, unsupported}
	functions[658] = function{"MPI_Win_test", owner{winKind, 0, false}, unsupported}
	functions[659] = function{"MPI_Win_unlock", owner{winKind, 1, false}, unsupported}
	functions[660] = function{"MPI_Win_unlock_all", owner{winKind, 0, false}, unsupported}
	functions[661] = function{"MPI_Win_wait", owner{winKind, 0, false}, unsupported}
	functions[662] = function{"MPI_Alloc_mem", owner{}, unsupported}
	functions[663] = function{"MPI_Free_mem", owner{}, unsupported}
}

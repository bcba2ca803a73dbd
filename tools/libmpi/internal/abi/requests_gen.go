// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[488] = function{"MPI_Cancel", owner{}, unsupported}
	functions[489] = function{"MPI_Get_count", owner{}, unsupported}
	functions[490] = function{"MPI_Get_count_c", owner{}, unsupported}
	functions[491] = function{"MPI_Get_elements", owner{}, unsupported}
	functions[492] = function{"MPI_Get_elements_c", owner{}, unsupported}
	functions[493] = function{"MPI_Get_elements_x", owner{}, unsupported}
	functions[494] = function{"MPI_Grequest_complete", owner{}, unsupported}
	functions[495] = function{"MPI_Grequest_start", owner{}, unsupported}
	functions[496] = function{"MPI_Request_free", owner{}, unsupported}
	functions[497] = function{"MPI_Request_get_status", owner{}, unsupported}
	functions[498] = function{"MPI_Request_get_status_all", owner{}, unsupported}
	functions[499] = function{"MPI_Request_get_status_any", owner{}, unsupported}
	functions[500] = function{"MPI_Request_get_status_some", owner{}, unsupported}
	functions[501] = function{"MPI_Start", owner{}, unsupported}
	functions[502] = function{"MPI_Startall", owner{}, unsupported}
	functions[503] = function{"MPI_Status_get_error", owner{}, unsupported}
	functions[504] = function{"MPI_Status_get_source", owner{}, unsupported}
	functions[505] = function{"MPI_Status_get_tag", owner{}, unsupported}
	functions[506] = function{"MPI_Status_set_cancelled", owner{}, unsupported}
	functions[507] = function{"MPI_Status_set_elements", owner{}, unsupported}
	functions[508] = function{"MPI_Status_set_elements_c", owner{}, unsupported}
	functions[509] = function{"MPI_Status_set_elements_x", owner{}, unsupported}
	functions[510] = function{"MPI_Status_set_error", owner{}, unsupported}
	functions[511] = function{"MPI_Status_set_source", owner{}, unsupported}
	functions[512] = function{"MPI_Status_set_tag", owner{}, unsupported}
	functions[513] = function{"MPI_Test", owner{}, unsupported}
	functions[514] = function{"MPI_Test_cancelled", owner{}, unsupported}
	functions[515] = function{"MPI_Testall", owner{}, unsupported}
	functions[516] = function{"MPI_Testany", owner{}, unsupported}
	functions[517] = function{"MPI_Testsome", owner{}, unsupported}
	functions[518] = function{"MPI_Wait", owner{}, unsupported}
	functions[519] = function{"MPI_Waitall", owner{}, unsupported}
	functions[520] = function{"MPI_Waitany", owner{}, unsupported}
	functions[521] = function{"MPI_Waitsome", owner{}, unsupported}
}

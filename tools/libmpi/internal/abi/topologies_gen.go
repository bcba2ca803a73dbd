// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[592] = function{"MPI_Cart_coords", owner{commKind, 0, false}, unsupported}
	functions[593] = function{"MPI_Cart_create", owner{commKind, 0, false}, unsupported}
	functions[594] = function{"MPI_Cart_get", owner{commKind, 0, false}, unsupported}
	functions[595] = function{"MPI_Cart_map", owner{commKind, 0, false}, unsupported}
	functions[596] = function{"MPI_Cart_rank", owner{commKind, 0, false}, unsupported}
	functions[597] = function{"MPI_Cart_shift", owner{commKind, 0, false}, unsupported}
	functions[598] = function{"MPI_Cart_sub", owner{commKind, 0, false}, unsupported}
	functions[599] = function{"MPI_Cartdim_get", owner{commKind, 0, false}, unsupported}
	functions[600] = function{"MPI_Dims_create", owner{}, unsupported}
	functions[601] = function{"MPI_Dist_graph_create", owner{commKind, 0, false}, unsupported}
	functions[602] = function{"MPI_Dist_graph_create_adjacent", owner{commKind, 0, false}, unsupported}
	functions[603] = function{"MPI_Dist_graph_neighbors", owner{commKind, 0, false}, unsupported}
	functions[604] = function{"MPI_Dist_graph_neighbors_count", owner{commKind, 0, false}, unsupported}
	functions[605] = function{"MPI_Graph_create", owner{commKind, 0, false}, unsupported}
	functions[606] = function{"MPI_Graph_get", owner{commKind, 0, false}, unsupported}
	functions[607] = function{"MPI_Graph_map", owner{commKind, 0, false}, unsupported}
	functions[608] = function{"MPI_Graph_neighbors", owner{commKind, 0, false}, unsupported}
	functions[609] = function{"MPI_Graph_neighbors_count", owner{commKind, 0, false}, unsupported}
	functions[610] = function{"MPI_Graphdims_get", owner{commKind, 0, false}, unsupported}
	functions[611] = function{"MPI_Topo_test", owner{commKind, 0, false}, unsupported}
}

// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[381] = function{"MPI_Group_compare", owner{}, unsupported}
	functions[382] = function{"MPI_Group_difference", owner{}, unsupported}
	functions[383] = function{"MPI_Group_excl", owner{}, unsupported}
	functions[384] = function{"MPI_Group_free", owner{}, unsupported}
	functions[385] = function{"MPI_Group_incl", owner{}, unsupported}
	functions[386] = function{"MPI_Group_intersection", owner{}, unsupported}
	functions[387] = function{"MPI_Group_range_excl", owner{}, unsupported}
	functions[388] = function{"MPI_Group_range_incl", owner{}, unsupported}
	functions[389] = function{"MPI_Group_rank", owner{}, unsupported}
	functions[390] = function{"MPI_Group_size", owner{}, unsupported}
	functions[391] = function{"MPI_Group_translate_ranks", owner{}, unsupported}
	functions[392] = function{"MPI_Group_union", owner{}, unsupported}
}

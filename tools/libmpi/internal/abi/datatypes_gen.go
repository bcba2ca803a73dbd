// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[171] = function{"MPI_Get_address", owner{}, unsupported}
	functions[172] = function{"MPI_Pack", owner{commKind, 6, false}, unsupported}
	functions[173] = function{"MPI_Pack_c", owner{commKind, 6, false}, unsupported}
	functions[174] = function{"MPI_Pack_external", owner{}, unsupported}
	functions[175] = function{"MPI_Pack_external_c", owner{}, unsupported}
	functions[176] = function{"MPI_Pack_external_size", owner{}, unsupported}
	functions[177] = function{"MPI_Pack_external_size_c", owner{}, unsupported}
	functions[178] = function{"MPI_Pack_size", owner{commKind, 2, false}, unsupported}
	functions[179] = function{"MPI_Pack_size_c", owner{commKind, 2, false}, unsupported}
	functions[180] = function{"MPI_Type_commit", owner{}, unsupported}
	functions[181] = function{"MPI_Type_contiguous", owner{}, unsupported}
	functions[182] = function{"MPI_Type_contiguous_c", owner{}, unsupported}
	functions[183] = function{"MPI_Type_create_darray", owner{}, unsupported}
	functions[184] = function{"MPI_Type_create_darray_c", owner{}, unsupported}
	functions[185] = function{"MPI_Type_create_f90_complex", owner{}, unsupported}
	functions[186] = function{"MPI_Type_create_f90_integer", owner{}, unsupported}
	functions[187] = function{"MPI_Type_create_f90_real", owner{}, unsupported}
	functions[188] = function{"MPI_Type_create_hindexed", owner{}, unsupported}
	functions[189] = function{"MPI_Type_create_hindexed_c", owner{}, unsupported}
	functions[190] = function{"MPI_Type_create_hindexed_block", owner{}, unsupported}
	functions[191] = function{"MPI_Type_create_hindexed_block_c", owner{}, unsupported}
	functions[192] = function{"MPI_Type_create_hvector", owner{}, unsupported}
	functions[193] = function{"MPI_Type_create_hvector_c", owner{}, unsupported}
	functions[194] = function{"MPI_Type_create_indexed_block", owner{}, unsupported}
	functions[195] = function{"MPI_Type_create_indexed_block_c", owner{}, unsupported}
	functions[196] = function{"MPI_Type_create_resized", owner{}, unsupported}
	functions[197] = function{"MPI_Type_create_resized_c", owner{}, unsupported}
	functions[198] = function{"MPI_Type_create_struct", owner{}, unsupported}
	functions[199] = function{"MPI_Type_create_struct_c", owner{}, unsupported}
	functions[200] = function{"MPI_Type_create_subarray", owner{}, unsupported}
	functions[201] = function{"MPI_Type_create_subarray_c", owner{}, unsupported}
	functions[202] = function{"MPI_Type_dup", owner{}, unsupported}
	functions[203] = function{"MPI_Type_free", owner{}, unsupported}
	functions[204] = function{"MPI_Type_get_contents", owner{}, unsupported}
	functions[205] = function{"MPI_Type_get_contents_c", owner{}, unsupported}
	functions[206] = function{"MPI_Type_get_envelope", owner{}, unsupported}
	functions[207] = function{"MPI_Type_get_envelope_c", owner{}, unsupported}
	functions[208] = function{"MPI_Type_get_extent", owner{}, unsupported}
	functions[209] = function{"MPI_Type_get_extent_c", owner{}, unsupported}
	functions[210] = function{"MPI_Type_get_extent_x", owner{}, unsupported}
	functions[211] = function{"MPI_Type_get_name", owner{}, unsupported}
	functions[212] = function{"MPI_Type_get_true_extent", owner{}, unsupported}
	functions[213] = function{"MPI_Type_get_true_extent_c", owner{}, unsupported}
	functions[214] = function{"MPI_Type_get_true_extent_x", owner{}, unsupported}
	functions[215] = function{"MPI_Type_get_value_index", owner{}, unsupported}
	functions[216] = function{"MPI_Type_indexed", owner{}, unsupported}
	functions[217] = function{"MPI_Type_indexed_c", owner{}, unsupported}
	functions[218] = function{"MPI_Type_match_size", owner{}, unsupported}
	functions[219] = function{"MPI_Type_set_name", owner{}, unsupported}
	functions[220] = function{"MPI_Type_size", owner{}, unsupported}
	functions[221] = function{"MPI_Type_size_c", owner{}, unsupported}
	functions[222] = function{"MPI_Type_size_x", owner{}, unsupported}
	functions[223] = function{"MPI_Type_vector", owner{}, unsupported}
	functions[224] = function{"MPI_Type_vector_c", owner{}, unsupported}
	functions[225] = function{"MPI_Unpack", owner{commKind, 6, false}, unsupported}
	functions[226] = function{"MPI_Unpack_c", owner{commKind, 6, false}, unsupported}
	functions[227] = function{"MPI_Unpack_external", owner{}, unsupported}
	functions[228] = function{"MPI_Unpack_external_c", owner{}, unsupported}
	functions[229] = function{"MPI_Aint_add", owner{}, unsupported}
	functions[230] = function{"MPI_Aint_diff", owner{}, unsupported}
}

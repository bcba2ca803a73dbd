// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[201] = function{"MPI_Get_address", owner{}, func(a *Args) error {
		need(a[1], "address")
		r1 := mpiGetAddress(Addr(a[0]))
		Ints{Addr(a[1]), true}.set(r1)
		return nil
	}}
	functions[202] = function{"MPI_Pack", owner{commKind, 6, false}, func(a *Args) error {
		mpiPack(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), Addr(a[3]), a[4], Ints{Addr(a[5]), false}, comms.get(Handle(a[6])))
		return nil
	}}
	functions[203] = function{"MPI_Pack_c", owner{commKind, 6, false}, func(a *Args) error {
		mpiPack(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), Addr(a[3]), a[4], Ints{Addr(a[5]), true}, comms.get(Handle(a[6])))
		return nil
	}}
	functions[204] = function{"MPI_Pack_external", owner{}, func(a *Args) error {
		mpiPackExternal(Addr(a[0]).text(), Region{Addr(a[1]), a[2], Handle(a[3])}.buffer(), Addr(a[4]), a[5], Ints{Addr(a[6]), true})
		return nil
	}}
	functions[205] = function{"MPI_Pack_external_c", owner{}, func(a *Args) error {
		mpiPackExternal(Addr(a[0]).text(), Region{Addr(a[1]), a[2], Handle(a[3])}.buffer(), Addr(a[4]), a[5], Ints{Addr(a[6]), true})
		return nil
	}}
	functions[206] = function{"MPI_Pack_external_size", owner{}, func(a *Args) error {
		need(a[3], "size")
		r3, err := mpiPackExternalSize(Addr(a[0]).text(), a[1], datatypes.get(Handle(a[2])))
		if err == nil {
			Ints{Addr(a[3]), true}.set(r3)
		}
		return err
	}}
	functions[207] = function{"MPI_Pack_external_size_c", owner{}, func(a *Args) error {
		need(a[3], "size")
		r3, err := mpiPackExternalSize(Addr(a[0]).text(), a[1], datatypes.get(Handle(a[2])))
		if err == nil {
			Ints{Addr(a[3]), true}.set(r3)
		}
		return err
	}}
	functions[208] = function{"MPI_Pack_size", owner{commKind, 2, false}, func(a *Args) error {
		need(a[3], "size")
		r3, err := mpiPackSize(a[0], datatypes.get(Handle(a[1])), comms.get(Handle(a[2])))
		if err == nil {
			Ints{Addr(a[3]), false}.set(r3)
		}
		return err
	}}
	functions[209] = function{"MPI_Pack_size_c", owner{commKind, 2, false}, func(a *Args) error {
		need(a[3], "size")
		r3, err := mpiPackSize(a[0], datatypes.get(Handle(a[1])), comms.get(Handle(a[2])))
		if err == nil {
			Ints{Addr(a[3]), true}.set(r3)
		}
		return err
	}}
	functions[210] = function{"MPI_Type_commit", owner{}, func(a *Args) error {
		mpiTypeCommit(required[Handle](a[0]))
		return nil
	}}
	functions[211] = function{"MPI_Type_contiguous", owner{}, func(a *Args) error {
		need(a[2], "newtype")
		r2 := mpiTypeContiguous(a[0], datatypes.get(Handle(a[1])), false)
		*at[Handle](Addr(a[2])) = datatypes.handleOf(r2)
		return nil
	}}
	functions[212] = function{"MPI_Type_contiguous_c", owner{}, func(a *Args) error {
		need(a[2], "newtype")
		r2 := mpiTypeContiguous(a[0], datatypes.get(Handle(a[1])), true)
		*at[Handle](Addr(a[2])) = datatypes.handleOf(r2)
		return nil
	}}
	functions[213] = function{"MPI_Type_create_darray", owner{}, func(a *Args) error {
		need(a[9], "newtype")
		r9 := mpiTypeCreateDarray(a[0], a[1], a[2], Ints{Addr(a[3]), false}, Ints{Addr(a[4]), false}, Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false}, a[7], datatypes.get(Handle(a[8])), false)
		*at[Handle](Addr(a[9])) = datatypes.handleOf(r9)
		return nil
	}}
	functions[214] = function{"MPI_Type_create_darray_c", owner{}, func(a *Args) error {
		need(a[9], "newtype")
		r9 := mpiTypeCreateDarray(a[0], a[1], a[2], Ints{Addr(a[3]), true}, Ints{Addr(a[4]), false}, Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false}, a[7], datatypes.get(Handle(a[8])), true)
		*at[Handle](Addr(a[9])) = datatypes.handleOf(r9)
		return nil
	}}
	functions[215] = function{"MPI_Type_create_f90_complex", owner{}, func(a *Args) error {
		need(a[2], "newtype")
		r2, err := mpiTypeCreateF90Complex(a[0], a[1])
		*at[Handle](Addr(a[2])) = datatypes.handleOf(r2)
		return err
	}}
	functions[216] = function{"MPI_Type_create_f90_integer", owner{}, func(a *Args) error {
		need(a[1], "newtype")
		r1, err := mpiTypeCreateF90Integer(a[0])
		*at[Handle](Addr(a[1])) = datatypes.handleOf(r1)
		return err
	}}
	functions[217] = function{"MPI_Type_create_f90_real", owner{}, func(a *Args) error {
		need(a[2], "newtype")
		r2, err := mpiTypeCreateF90Real(a[0], a[1])
		*at[Handle](Addr(a[2])) = datatypes.handleOf(r2)
		return err
	}}
	functions[218] = function{"MPI_Type_create_hindexed", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeCreateHindexed(a[0], Ints{Addr(a[1]), false}, Ints{Addr(a[2]), true}, datatypes.get(Handle(a[3])), false)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[219] = function{"MPI_Type_create_hindexed_c", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeCreateHindexed(a[0], Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, datatypes.get(Handle(a[3])), true)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[220] = function{"MPI_Type_create_hindexed_block", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeCreateHindexedBlock(a[0], a[1], Ints{Addr(a[2]), true}, datatypes.get(Handle(a[3])), false)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[221] = function{"MPI_Type_create_hindexed_block_c", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeCreateHindexedBlock(a[0], a[1], Ints{Addr(a[2]), true}, datatypes.get(Handle(a[3])), true)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[222] = function{"MPI_Type_create_hvector", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeCreateHvector(a[0], a[1], a[2], datatypes.get(Handle(a[3])), false)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[223] = function{"MPI_Type_create_hvector_c", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeCreateHvector(a[0], a[1], a[2], datatypes.get(Handle(a[3])), true)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[224] = function{"MPI_Type_create_indexed_block", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeCreateIndexedBlock(a[0], a[1], Ints{Addr(a[2]), false}, datatypes.get(Handle(a[3])), false)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[225] = function{"MPI_Type_create_indexed_block_c", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeCreateIndexedBlock(a[0], a[1], Ints{Addr(a[2]), true}, datatypes.get(Handle(a[3])), true)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[226] = function{"MPI_Type_create_resized", owner{}, func(a *Args) error {
		need(a[3], "newtype")
		r3 := mpiTypeCreateResized(datatypes.get(Handle(a[0])), a[1], a[2], false)
		*at[Handle](Addr(a[3])) = datatypes.handleOf(r3)
		return nil
	}}
	functions[227] = function{"MPI_Type_create_resized_c", owner{}, func(a *Args) error {
		need(a[3], "newtype")
		r3 := mpiTypeCreateResized(datatypes.get(Handle(a[0])), a[1], a[2], true)
		*at[Handle](Addr(a[3])) = datatypes.handleOf(r3)
		return nil
	}}
	functions[228] = function{"MPI_Type_create_struct", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeCreateStruct(a[0], Ints{Addr(a[1]), false}, Ints{Addr(a[2]), true}, Addr(a[3]), false)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[229] = function{"MPI_Type_create_struct_c", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeCreateStruct(a[0], Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Addr(a[3]), true)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[230] = function{"MPI_Type_create_subarray", owner{}, func(a *Args) error {
		need(a[6], "newtype")
		r6 := mpiTypeCreateSubarray(a[0], Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false}, a[4], datatypes.get(Handle(a[5])), false)
		*at[Handle](Addr(a[6])) = datatypes.handleOf(r6)
		return nil
	}}
	functions[231] = function{"MPI_Type_create_subarray_c", owner{}, func(a *Args) error {
		need(a[6], "newtype")
		r6 := mpiTypeCreateSubarray(a[0], Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Ints{Addr(a[3]), true}, a[4], datatypes.get(Handle(a[5])), true)
		*at[Handle](Addr(a[6])) = datatypes.handleOf(r6)
		return nil
	}}
	functions[232] = function{"MPI_Type_dup", owner{}, func(a *Args) error {
		need(a[1], "newtype")
		r1, err := mpiTypeDup(datatypes.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = datatypes.handleOf(r1)
		return err
	}}
	functions[233] = function{"MPI_Type_free", owner{}, func(a *Args) error {
		mpiTypeFree(required[Handle](a[0]))
		return nil
	}}
	functions[234] = function{"MPI_Type_get_contents", owner{}, func(a *Args) error {
		mpiTypeGetContents(datatypes.get(Handle(a[0])), a[1], a[2], a[3], Ints{Addr(a[4]), false}, Ints{Addr(a[5]), true}, Addr(a[6]))
		return nil
	}}
	functions[235] = function{"MPI_Type_get_contents_c", owner{}, func(a *Args) error {
		mpiTypeGetContentsC(datatypes.get(Handle(a[0])), a[1], a[2], a[3], a[4], Ints{Addr(a[5]), false}, Ints{Addr(a[6]), true}, Ints{Addr(a[7]), true}, Addr(a[8]))
		return nil
	}}
	functions[236] = function{"MPI_Type_get_envelope", owner{}, func(a *Args) error {
		need(a[1], "num_integers")
		need(a[2], "num_addresses")
		need(a[3], "num_datatypes")
		need(a[4], "combiner")
		r1, r2, r3, r4 := mpiTypeGetEnvelope(datatypes.get(Handle(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		Ints{Addr(a[2]), false}.set(r2)
		Ints{Addr(a[3]), false}.set(r3)
		Ints{Addr(a[4]), false}.set(r4)
		return nil
	}}
	functions[237] = function{"MPI_Type_get_envelope_c", owner{}, func(a *Args) error {
		need(a[1], "num_integers")
		need(a[2], "num_addresses")
		need(a[3], "num_large_counts")
		need(a[4], "num_datatypes")
		need(a[5], "combiner")
		r1, r2, r3, r4, r5 := mpiTypeGetEnvelopeC(datatypes.get(Handle(a[0])))
		Ints{Addr(a[1]), true}.set(r1)
		Ints{Addr(a[2]), true}.set(r2)
		Ints{Addr(a[3]), true}.set(r3)
		Ints{Addr(a[4]), true}.set(r4)
		Ints{Addr(a[5]), false}.set(r5)
		return nil
	}}
	functions[238] = function{"MPI_Type_get_extent", owner{}, func(a *Args) error {
		need(a[1], "lb")
		need(a[2], "extent")
		r1, r2 := mpiTypeGetExtent(datatypes.get(Handle(a[0])))
		Ints{Addr(a[1]), true}.set(r1)
		Ints{Addr(a[2]), true}.set(r2)
		return nil
	}}
	functions[239] = function{"MPI_Type_get_extent_c", owner{}, func(a *Args) error {
		need(a[1], "lb")
		need(a[2], "extent")
		r1, r2 := mpiTypeGetExtent(datatypes.get(Handle(a[0])))
		Ints{Addr(a[1]), true}.set(r1)
		Ints{Addr(a[2]), true}.set(r2)
		return nil
	}}
	functions[240] = function{"MPI_Type_get_extent_x", owner{}, func(a *Args) error {
		need(a[1], "lb")
		need(a[2], "extent")
		r1, r2 := mpiTypeGetExtent(datatypes.get(Handle(a[0])))
		Ints{Addr(a[1]), true}.set(r1)
		Ints{Addr(a[2]), true}.set(r2)
		return nil
	}}
	functions[241] = function{"MPI_Type_get_name", owner{}, func(a *Args) error {
		need(a[2], "resultlen")
		r2 := mpiTypeGetName(Handle(a[0]), Addr(a[1]))
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[242] = function{"MPI_Type_get_true_extent", owner{}, func(a *Args) error {
		need(a[1], "true_lb")
		need(a[2], "true_extent")
		r1, r2 := mpiTypeGetTrueExtent(datatypes.get(Handle(a[0])))
		Ints{Addr(a[1]), true}.set(r1)
		Ints{Addr(a[2]), true}.set(r2)
		return nil
	}}
	functions[243] = function{"MPI_Type_get_true_extent_c", owner{}, func(a *Args) error {
		need(a[1], "true_lb")
		need(a[2], "true_extent")
		r1, r2 := mpiTypeGetTrueExtent(datatypes.get(Handle(a[0])))
		Ints{Addr(a[1]), true}.set(r1)
		Ints{Addr(a[2]), true}.set(r2)
		return nil
	}}
	functions[244] = function{"MPI_Type_get_true_extent_x", owner{}, func(a *Args) error {
		need(a[1], "true_lb")
		need(a[2], "true_extent")
		r1, r2 := mpiTypeGetTrueExtent(datatypes.get(Handle(a[0])))
		Ints{Addr(a[1]), true}.set(r1)
		Ints{Addr(a[2]), true}.set(r2)
		return nil
	}}
	functions[245] = function{"MPI_Type_get_value_index", owner{}, func(a *Args) error {
		need(a[2], "pair_type")
		r2 := mpiTypeGetValueIndex(datatypes.get(Handle(a[0])), datatypes.get(Handle(a[1])))
		*at[Handle](Addr(a[2])) = datatypes.handleOf(r2)
		return nil
	}}
	functions[246] = function{"MPI_Type_indexed", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeIndexed(a[0], Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, datatypes.get(Handle(a[3])), false)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[247] = function{"MPI_Type_indexed_c", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeIndexed(a[0], Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, datatypes.get(Handle(a[3])), true)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[248] = function{"MPI_Type_match_size", owner{}, func(a *Args) error {
		need(a[2], "datatype")
		r2, err := mpiTypeMatchSize(a[0], a[1])
		if err == nil {
			*at[Handle](Addr(a[2])) = r2
		}
		return err
	}}
	functions[249] = function{"MPI_Type_set_name", owner{}, func(a *Args) error {
		mpiTypeSetName(datatypes.get(Handle(a[0])), Addr(a[1]).text())
		return nil
	}}
	functions[250] = function{"MPI_Type_size", owner{}, func(a *Args) error {
		need(a[1], "size")
		r1 := mpiTypeSize(datatypes.get(Handle(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[251] = function{"MPI_Type_size_c", owner{}, func(a *Args) error {
		need(a[1], "size")
		r1 := mpiTypeSize(datatypes.get(Handle(a[0])))
		Ints{Addr(a[1]), true}.set(r1)
		return nil
	}}
	functions[252] = function{"MPI_Type_size_x", owner{}, func(a *Args) error {
		need(a[1], "size")
		r1 := mpiTypeSize(datatypes.get(Handle(a[0])))
		Ints{Addr(a[1]), true}.set(r1)
		return nil
	}}
	functions[253] = function{"MPI_Type_vector", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeVector(a[0], a[1], a[2], datatypes.get(Handle(a[3])), false)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[254] = function{"MPI_Type_vector_c", owner{}, func(a *Args) error {
		need(a[4], "newtype")
		r4 := mpiTypeVector(a[0], a[1], a[2], datatypes.get(Handle(a[3])), true)
		*at[Handle](Addr(a[4])) = datatypes.handleOf(r4)
		return nil
	}}
	functions[255] = function{"MPI_Unpack", owner{commKind, 6, false}, func(a *Args) error {
		mpiUnpack(Addr(a[0]), a[1], Ints{Addr(a[2]), false}, Region{Addr(a[3]), a[4], Handle(a[5])}.buffer(), comms.get(Handle(a[6])))
		return nil
	}}
	functions[256] = function{"MPI_Unpack_c", owner{commKind, 6, false}, func(a *Args) error {
		mpiUnpack(Addr(a[0]), a[1], Ints{Addr(a[2]), true}, Region{Addr(a[3]), a[4], Handle(a[5])}.buffer(), comms.get(Handle(a[6])))
		return nil
	}}
	functions[257] = function{"MPI_Unpack_external", owner{}, func(a *Args) error {
		mpiUnpackExternal(Addr(a[0]).text(), Addr(a[1]), a[2], Ints{Addr(a[3]), true}, Region{Addr(a[4]), a[5], Handle(a[6])}.buffer())
		return nil
	}}
	functions[258] = function{"MPI_Unpack_external_c", owner{}, func(a *Args) error {
		mpiUnpackExternal(Addr(a[0]).text(), Addr(a[1]), a[2], Ints{Addr(a[3]), true}, Region{Addr(a[4]), a[5], Handle(a[6])}.buffer())
		return nil
	}}
	functions[259] = function{"MPI_Aint_add", owner{}, unsupported}
	functions[260] = function{"MPI_Aint_diff", owner{}, unsupported}
}

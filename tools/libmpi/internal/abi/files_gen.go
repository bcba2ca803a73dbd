// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

import "github.com/tandem-mpi/tandem/internal/fileio"

func init() {
	functions[325] = function{"MPI_File_close", owner{fileKind, 0, true}, func(a *Args) error {
		return mpiFileClose(required[Handle](a[0]))
	}}
	functions[326] = function{"MPI_File_delete", owner{fileKind, -1, false}, func(a *Args) error {
		return mpiFileDelete(Addr(a[0]).text(), infoOrNil(Handle(a[1])))
	}}
	functions[327] = function{"MPI_File_get_amode", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[1], "amode")
		r1, err := mpiFileGetAmode(files.get(Handle(a[0])))
		if err == nil {
			Ints{Addr(a[1]), false}.set(int(r1))
		}
		return err
	}}
	functions[328] = function{"MPI_File_get_atomicity", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[1], "flag")
		r1, err := mpiFileGetAtomicity(files.get(Handle(a[0])))
		if err == nil {
			*at[int32](Addr(a[1])) = flag(r1)
		}
		return err
	}}
	functions[329] = function{"MPI_File_get_byte_offset", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[2], "disp")
		r2, err := mpiFileGetByteOffset(files.get(Handle(a[0])), a[1])
		if err == nil {
			Ints{Addr(a[2]), true}.set(r2)
		}
		return err
	}}
	functions[330] = function{"MPI_File_get_group", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[1], "group")
		r1, err := mpiFileGetGroup(files.get(Handle(a[0])))
		if err == nil {
			*at[Handle](Addr(a[1])) = newGroup(r1)
		}
		return err
	}}
	functions[331] = function{"MPI_File_get_info", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[1], "info_used")
		r1 := mpiFileGetInfo(files.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = infos.handleOf(r1)
		return nil
	}}
	functions[332] = function{"MPI_File_get_position", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[1], "offset")
		r1, err := mpiFileGetPosition(files.get(Handle(a[0])))
		if err == nil {
			Ints{Addr(a[1]), true}.set(r1)
		}
		return err
	}}
	functions[333] = function{"MPI_File_get_position_shared", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[1], "offset")
		r1, err := mpiFileGetPositionShared(files.get(Handle(a[0])))
		if err == nil {
			Ints{Addr(a[1]), true}.set(r1)
		}
		return err
	}}
	functions[334] = function{"MPI_File_get_size", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[1], "size")
		r1, err := mpiFileGetSize(files.get(Handle(a[0])))
		if err == nil {
			Ints{Addr(a[1]), true}.set(r1)
		}
		return err
	}}
	functions[335] = function{"MPI_File_get_type_extent", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[2], "extent")
		r2, err := mpiFileGetTypeExtent(files.get(Handle(a[0])), datatypes.get(Handle(a[1])))
		if err == nil {
			Ints{Addr(a[2]), true}.set(r2)
		}
		return err
	}}
	functions[336] = function{"MPI_File_get_type_extent_c", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[2], "extent")
		r2, err := mpiFileGetTypeExtent(files.get(Handle(a[0])), datatypes.get(Handle(a[1])))
		if err == nil {
			Ints{Addr(a[2]), true}.set(r2)
		}
		return err
	}}
	functions[337] = function{"MPI_File_get_view", owner{fileKind, 0, false}, func(a *Args) error {
		mpiFileGetView(files.get(Handle(a[0])), Ints{Addr(a[1]), true}, required[Handle](a[2]), required[Handle](a[3]), Addr(a[4]))
		return nil
	}}
	functions[338] = function{"MPI_File_iread", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiFileIread(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		*at[Handle](Addr(a[4])) = started(r4, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[339] = function{"MPI_File_iread_c", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiFileIread(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		*at[Handle](Addr(a[4])) = started(r4, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[340] = function{"MPI_File_iread_all", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiFileIreadAll(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		*at[Handle](Addr(a[4])) = started(r4, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[341] = function{"MPI_File_iread_all_c", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiFileIreadAll(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		*at[Handle](Addr(a[4])) = started(r4, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[342] = function{"MPI_File_iread_at", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[5], "request")
		r5 := mpiFileIreadAt(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		*at[Handle](Addr(a[5])) = started(r5, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[343] = function{"MPI_File_iread_at_c", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[5], "request")
		r5 := mpiFileIreadAt(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		*at[Handle](Addr(a[5])) = started(r5, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[344] = function{"MPI_File_iread_at_all", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[5], "request")
		r5 := mpiFileIreadAtAll(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		*at[Handle](Addr(a[5])) = started(r5, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[345] = function{"MPI_File_iread_at_all_c", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[5], "request")
		r5 := mpiFileIreadAtAll(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		*at[Handle](Addr(a[5])) = started(r5, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[346] = function{"MPI_File_iread_shared", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiFileIreadShared(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		*at[Handle](Addr(a[4])) = started(r4, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[347] = function{"MPI_File_iread_shared_c", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiFileIreadShared(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		*at[Handle](Addr(a[4])) = started(r4, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[348] = function{"MPI_File_iwrite", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiFileIwrite(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		*at[Handle](Addr(a[4])) = started(r4, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[349] = function{"MPI_File_iwrite_c", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiFileIwrite(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		*at[Handle](Addr(a[4])) = started(r4, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[350] = function{"MPI_File_iwrite_all", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiFileIwriteAll(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		*at[Handle](Addr(a[4])) = started(r4, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[351] = function{"MPI_File_iwrite_all_c", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiFileIwriteAll(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		*at[Handle](Addr(a[4])) = started(r4, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[352] = function{"MPI_File_iwrite_at", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[5], "request")
		r5 := mpiFileIwriteAt(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		*at[Handle](Addr(a[5])) = started(r5, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[353] = function{"MPI_File_iwrite_at_c", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[5], "request")
		r5 := mpiFileIwriteAt(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		*at[Handle](Addr(a[5])) = started(r5, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[354] = function{"MPI_File_iwrite_at_all", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[5], "request")
		r5 := mpiFileIwriteAtAll(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		*at[Handle](Addr(a[5])) = started(r5, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[355] = function{"MPI_File_iwrite_at_all_c", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[5], "request")
		r5 := mpiFileIwriteAtAll(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		*at[Handle](Addr(a[5])) = started(r5, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[356] = function{"MPI_File_iwrite_shared", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiFileIwriteShared(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		*at[Handle](Addr(a[4])) = started(r4, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[357] = function{"MPI_File_iwrite_shared_c", owner{fileKind, 0, false}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiFileIwriteShared(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		*at[Handle](Addr(a[4])) = started(r4, owner{fileKind, 0, false}.site(a))
		return nil
	}}
	functions[358] = function{"MPI_File_open", owner{fileKind, -1, false}, func(a *Args) error {
		need(a[4], "fh")
		r4, err := mpiFileOpen(comms.get(Handle(a[0])), Addr(a[1]).text(), fileio.Mode(a[2]), infoOrNil(Handle(a[3])))
		*at[Handle](Addr(a[4])) = files.handleOf(r4)
		return err
	}}
	functions[359] = function{"MPI_File_preallocate", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFilePreallocate(files.get(Handle(a[0])), a[1])
	}}
	functions[360] = function{"MPI_File_read", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileRead(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[361] = function{"MPI_File_read_c", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileRead(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[362] = function{"MPI_File_read_all", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileReadAll(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[363] = function{"MPI_File_read_all_c", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileReadAll(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[364] = function{"MPI_File_read_all_begin", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileReadAllBegin(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
	}}
	functions[365] = function{"MPI_File_read_all_begin_c", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileReadAllBegin(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
	}}
	functions[366] = function{"MPI_File_read_all_end", owner{fileKind, 0, false}, func(a *Args) error {
		r2, err := mpiFileReadAllEnd(files.get(Handle(a[0])), Addr(a[1]))
		at[Status](Addr(a[2])).set(r2)
		return err
	}}
	functions[367] = function{"MPI_File_read_at", owner{fileKind, 0, false}, func(a *Args) error {
		r5, err := mpiFileReadAt(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		at[Status](Addr(a[5])).set(r5)
		return err
	}}
	functions[368] = function{"MPI_File_read_at_c", owner{fileKind, 0, false}, func(a *Args) error {
		r5, err := mpiFileReadAt(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		at[Status](Addr(a[5])).set(r5)
		return err
	}}
	functions[369] = function{"MPI_File_read_at_all", owner{fileKind, 0, false}, func(a *Args) error {
		r5, err := mpiFileReadAtAll(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		at[Status](Addr(a[5])).set(r5)
		return err
	}}
	functions[370] = function{"MPI_File_read_at_all_c", owner{fileKind, 0, false}, func(a *Args) error {
		r5, err := mpiFileReadAtAll(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		at[Status](Addr(a[5])).set(r5)
		return err
	}}
	functions[371] = function{"MPI_File_read_at_all_begin", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileReadAtAllBegin(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
	}}
	functions[372] = function{"MPI_File_read_at_all_begin_c", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileReadAtAllBegin(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
	}}
	functions[373] = function{"MPI_File_read_at_all_end", owner{fileKind, 0, false}, func(a *Args) error {
		r2, err := mpiFileReadAllEnd(files.get(Handle(a[0])), Addr(a[1]))
		at[Status](Addr(a[2])).set(r2)
		return err
	}}
	functions[374] = function{"MPI_File_read_ordered", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileReadOrdered(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[375] = function{"MPI_File_read_ordered_c", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileReadOrdered(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[376] = function{"MPI_File_read_ordered_begin", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileReadOrderedBegin(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
	}}
	functions[377] = function{"MPI_File_read_ordered_begin_c", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileReadOrderedBegin(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
	}}
	functions[378] = function{"MPI_File_read_ordered_end", owner{fileKind, 0, false}, func(a *Args) error {
		r2, err := mpiFileReadAllEnd(files.get(Handle(a[0])), Addr(a[1]))
		at[Status](Addr(a[2])).set(r2)
		return err
	}}
	functions[379] = function{"MPI_File_read_shared", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileReadShared(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[380] = function{"MPI_File_read_shared_c", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileReadShared(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[381] = function{"MPI_File_seek", owner{fileKind, 0, false}, func(a *Args) error {
		mpiFileSeek(files.get(Handle(a[0])), a[1], a[2])
		return nil
	}}
	functions[382] = function{"MPI_File_seek_shared", owner{fileKind, 0, false}, func(a *Args) error {
		mpiFileSeekShared(files.get(Handle(a[0])), a[1], a[2])
		return nil
	}}
	functions[383] = function{"MPI_File_set_atomicity", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileSetAtomicity(files.get(Handle(a[0])), a[1] != 0)
	}}
	functions[384] = function{"MPI_File_set_info", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileSetInfo(files.get(Handle(a[0])), infoOrNil(Handle(a[1])))
	}}
	functions[385] = function{"MPI_File_set_size", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileSetSize(files.get(Handle(a[0])), a[1])
	}}
	functions[386] = function{"MPI_File_set_view", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileSetView(files.get(Handle(a[0])), a[1], Handle(a[2]), Handle(a[3]), Addr(a[4]).text(), infoOrNil(Handle(a[5])))
	}}
	functions[387] = function{"MPI_File_sync", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileSync(files.get(Handle(a[0])))
	}}
	functions[388] = function{"MPI_File_write", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileWrite(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[389] = function{"MPI_File_write_c", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileWrite(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[390] = function{"MPI_File_write_all", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileWriteAll(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[391] = function{"MPI_File_write_all_c", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileWriteAll(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[392] = function{"MPI_File_write_all_begin", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileWriteAllBegin(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
	}}
	functions[393] = function{"MPI_File_write_all_begin_c", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileWriteAllBegin(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
	}}
	functions[394] = function{"MPI_File_write_all_end", owner{fileKind, 0, false}, func(a *Args) error {
		r2, err := mpiFileWriteAllEnd(files.get(Handle(a[0])), Addr(a[1]))
		at[Status](Addr(a[2])).set(r2)
		return err
	}}
	functions[395] = function{"MPI_File_write_at", owner{fileKind, 0, false}, func(a *Args) error {
		r5, err := mpiFileWriteAt(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		at[Status](Addr(a[5])).set(r5)
		return err
	}}
	functions[396] = function{"MPI_File_write_at_c", owner{fileKind, 0, false}, func(a *Args) error {
		r5, err := mpiFileWriteAt(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		at[Status](Addr(a[5])).set(r5)
		return err
	}}
	functions[397] = function{"MPI_File_write_at_all", owner{fileKind, 0, false}, func(a *Args) error {
		r5, err := mpiFileWriteAtAll(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		at[Status](Addr(a[5])).set(r5)
		return err
	}}
	functions[398] = function{"MPI_File_write_at_all_c", owner{fileKind, 0, false}, func(a *Args) error {
		r5, err := mpiFileWriteAtAll(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
		at[Status](Addr(a[5])).set(r5)
		return err
	}}
	functions[399] = function{"MPI_File_write_at_all_begin", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileWriteAtAllBegin(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
	}}
	functions[400] = function{"MPI_File_write_at_all_begin_c", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileWriteAtAllBegin(files.get(Handle(a[0])), a[1], Region{Addr(a[2]), a[3], Handle(a[4])})
	}}
	functions[401] = function{"MPI_File_write_at_all_end", owner{fileKind, 0, false}, func(a *Args) error {
		r2, err := mpiFileWriteAllEnd(files.get(Handle(a[0])), Addr(a[1]))
		at[Status](Addr(a[2])).set(r2)
		return err
	}}
	functions[402] = function{"MPI_File_write_ordered", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileWriteOrdered(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[403] = function{"MPI_File_write_ordered_c", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileWriteOrdered(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[404] = function{"MPI_File_write_ordered_begin", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileWriteOrderedBegin(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
	}}
	functions[405] = function{"MPI_File_write_ordered_begin_c", owner{fileKind, 0, false}, func(a *Args) error {
		return mpiFileWriteOrderedBegin(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
	}}
	functions[406] = function{"MPI_File_write_ordered_end", owner{fileKind, 0, false}, func(a *Args) error {
		r2, err := mpiFileWriteAllEnd(files.get(Handle(a[0])), Addr(a[1]))
		at[Status](Addr(a[2])).set(r2)
		return err
	}}
	functions[407] = function{"MPI_File_write_shared", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileWriteShared(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[408] = function{"MPI_File_write_shared_c", owner{fileKind, 0, false}, func(a *Args) error {
		r4, err := mpiFileWriteShared(files.get(Handle(a[0])), Region{Addr(a[1]), a[2], Handle(a[3])})
		at[Status](Addr(a[4])).set(r4)
		return err
	}}
	functions[409] = function{"MPI_Register_datarep", owner{}, func(a *Args) error {
		return mpiRegisterDatarep(false, Addr(a[0]).text(), Addr(a[1]), Addr(a[2]), Addr(a[3]), Addr(a[4]))
	}}
	functions[410] = function{"MPI_Register_datarep_c", owner{}, func(a *Args) error {
		return mpiRegisterDatarep(true, Addr(a[0]).text(), Addr(a[1]), Addr(a[2]), Addr(a[3]), Addr(a[4]))
	}}
}

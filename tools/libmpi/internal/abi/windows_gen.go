// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

import "github.com/tandem-mpi/tandem/internal/rma"

func init() {
	functions[640] = function{"MPI_Accumulate", owner{winKind, 8, false}, func(a *Args) error {
		return mpiAccumulate(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], a[5], Handle(a[6]), ops.get(Handle(a[7])), wins.get(Handle(a[8])))
	}}
	functions[641] = function{"MPI_Accumulate_c", owner{winKind, 8, false}, func(a *Args) error {
		return mpiAccumulate(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], a[5], Handle(a[6]), ops.get(Handle(a[7])), wins.get(Handle(a[8])))
	}}
	functions[642] = function{"MPI_Compare_and_swap", owner{winKind, 6, false}, func(a *Args) error {
		return mpiCompareAndSwap(Addr(a[0]), Addr(a[1]), Addr(a[2]), datatypes.get(Handle(a[3])), a[4], a[5], wins.get(Handle(a[6])))
	}}
	functions[643] = function{"MPI_Fetch_and_op", owner{winKind, 6, false}, func(a *Args) error {
		return mpiFetchAndOp(Addr(a[0]), Addr(a[1]), datatypes.get(Handle(a[2])), a[3], a[4], ops.get(Handle(a[5])), wins.get(Handle(a[6])))
	}}
	functions[644] = function{"MPI_Get", owner{winKind, 7, false}, func(a *Args) error {
		return mpiGet(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], a[5], Handle(a[6]), wins.get(Handle(a[7])))
	}}
	functions[645] = function{"MPI_Get_c", owner{winKind, 7, false}, func(a *Args) error {
		return mpiGet(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], a[5], Handle(a[6]), wins.get(Handle(a[7])))
	}}
	functions[646] = function{"MPI_Get_accumulate", owner{winKind, 11, false}, func(a *Args) error {
		return mpiGetAccumulate(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], a[7], a[8], Handle(a[9]), ops.get(Handle(a[10])), wins.get(Handle(a[11])))
	}}
	functions[647] = function{"MPI_Get_accumulate_c", owner{winKind, 11, false}, func(a *Args) error {
		return mpiGetAccumulate(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], a[7], a[8], Handle(a[9]), ops.get(Handle(a[10])), wins.get(Handle(a[11])))
	}}
	functions[648] = function{"MPI_Put", owner{winKind, 7, false}, func(a *Args) error {
		return mpiPut(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], a[5], Handle(a[6]), wins.get(Handle(a[7])))
	}}
	functions[649] = function{"MPI_Put_c", owner{winKind, 7, false}, func(a *Args) error {
		return mpiPut(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], a[5], Handle(a[6]), wins.get(Handle(a[7])))
	}}
	functions[650] = function{"MPI_Raccumulate", owner{winKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9, err := mpiRaccumulate(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], a[5], Handle(a[6]), ops.get(Handle(a[7])), wins.get(Handle(a[8])))
		if err == nil {
			*at[Handle](Addr(a[9])) = started(r9, owner{winKind, 8, false}.site(a))
		}
		return err
	}}
	functions[651] = function{"MPI_Raccumulate_c", owner{winKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9, err := mpiRaccumulate(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], a[5], Handle(a[6]), ops.get(Handle(a[7])), wins.get(Handle(a[8])))
		if err == nil {
			*at[Handle](Addr(a[9])) = started(r9, owner{winKind, 8, false}.site(a))
		}
		return err
	}}
	functions[652] = function{"MPI_Rget", owner{winKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := mpiRget(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], a[5], Handle(a[6]), wins.get(Handle(a[7])))
		if err == nil {
			*at[Handle](Addr(a[8])) = started(r8, owner{winKind, 7, false}.site(a))
		}
		return err
	}}
	functions[653] = function{"MPI_Rget_c", owner{winKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := mpiRget(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], a[5], Handle(a[6]), wins.get(Handle(a[7])))
		if err == nil {
			*at[Handle](Addr(a[8])) = started(r8, owner{winKind, 7, false}.site(a))
		}
		return err
	}}
	functions[654] = function{"MPI_Rget_accumulate", owner{winKind, 11, false}, func(a *Args) error {
		need(a[12], "request")
		r12, err := mpiRgetAccumulate(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], a[7], a[8], Handle(a[9]), ops.get(Handle(a[10])), wins.get(Handle(a[11])))
		if err == nil {
			*at[Handle](Addr(a[12])) = started(r12, owner{winKind, 11, false}.site(a))
		}
		return err
	}}
	functions[655] = function{"MPI_Rget_accumulate_c", owner{winKind, 11, false}, func(a *Args) error {
		need(a[12], "request")
		r12, err := mpiRgetAccumulate(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], a[7], a[8], Handle(a[9]), ops.get(Handle(a[10])), wins.get(Handle(a[11])))
		if err == nil {
			*at[Handle](Addr(a[12])) = started(r12, owner{winKind, 11, false}.site(a))
		}
		return err
	}}
	functions[656] = function{"MPI_Rput", owner{winKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := mpiRput(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], a[5], Handle(a[6]), wins.get(Handle(a[7])))
		if err == nil {
			*at[Handle](Addr(a[8])) = started(r8, owner{winKind, 7, false}.site(a))
		}
		return err
	}}
	functions[657] = function{"MPI_Rput_c", owner{winKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := mpiRput(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], a[5], Handle(a[6]), wins.get(Handle(a[7])))
		if err == nil {
			*at[Handle](Addr(a[8])) = started(r8, owner{winKind, 7, false}.site(a))
		}
		return err
	}}
	functions[658] = function{"MPI_Win_allocate", owner{commKind, 3, false}, func(a *Args) error {
		need(a[4], "baseptr")
		need(a[5], "win")
		r4, r5, err := mpiWinAllocate(a[0], a[1], infoOrNil(Handle(a[2])), comms.get(Handle(a[3])))
		*at[Handle](Addr(a[5])) = wins.handleOf(r5)
		if err == nil {
			*at[Addr](Addr(a[4])) = r4
		}
		return err
	}}
	functions[659] = function{"MPI_Win_allocate_c", owner{commKind, 3, false}, func(a *Args) error {
		need(a[4], "baseptr")
		need(a[5], "win")
		r4, r5, err := mpiWinAllocate(a[0], a[1], infoOrNil(Handle(a[2])), comms.get(Handle(a[3])))
		*at[Handle](Addr(a[5])) = wins.handleOf(r5)
		if err == nil {
			*at[Addr](Addr(a[4])) = r4
		}
		return err
	}}
	functions[660] = function{"MPI_Win_allocate_shared", owner{commKind, 3, false}, func(a *Args) error {
		need(a[4], "baseptr")
		need(a[5], "win")
		r4, r5, err := mpiWinAllocateShared(a[0], a[1], infoOrNil(Handle(a[2])), comms.get(Handle(a[3])))
		*at[Handle](Addr(a[5])) = wins.handleOf(r5)
		if err == nil {
			*at[Addr](Addr(a[4])) = r4
		}
		return err
	}}
	functions[661] = function{"MPI_Win_allocate_shared_c", owner{commKind, 3, false}, func(a *Args) error {
		need(a[4], "baseptr")
		need(a[5], "win")
		r4, r5, err := mpiWinAllocateShared(a[0], a[1], infoOrNil(Handle(a[2])), comms.get(Handle(a[3])))
		*at[Handle](Addr(a[5])) = wins.handleOf(r5)
		if err == nil {
			*at[Addr](Addr(a[4])) = r4
		}
		return err
	}}
	functions[662] = function{"MPI_Win_attach", owner{winKind, 0, false}, func(a *Args) error {
		return mpiWinAttach(wins.get(Handle(a[0])), Addr(a[1]), a[2])
	}}
	functions[663] = function{"MPI_Win_complete", owner{winKind, 0, false}, func(a *Args) error {
		return mpiWinComplete(wins.get(Handle(a[0])))
	}}
	functions[664] = function{"MPI_Win_create", owner{commKind, 4, false}, func(a *Args) error {
		need(a[5], "win")
		r5, err := mpiWinCreate(Addr(a[0]), a[1], a[2], infoOrNil(Handle(a[3])), comms.get(Handle(a[4])))
		*at[Handle](Addr(a[5])) = wins.handleOf(r5)
		return err
	}}
	functions[665] = function{"MPI_Win_create_c", owner{commKind, 4, false}, func(a *Args) error {
		need(a[5], "win")
		r5, err := mpiWinCreate(Addr(a[0]), a[1], a[2], infoOrNil(Handle(a[3])), comms.get(Handle(a[4])))
		*at[Handle](Addr(a[5])) = wins.handleOf(r5)
		return err
	}}
	functions[666] = function{"MPI_Win_create_dynamic", owner{commKind, 1, false}, func(a *Args) error {
		need(a[2], "win")
		r2, err := mpiWinCreateDynamic(infoOrNil(Handle(a[0])), comms.get(Handle(a[1])))
		*at[Handle](Addr(a[2])) = wins.handleOf(r2)
		return err
	}}
	functions[667] = function{"MPI_Win_detach", owner{winKind, 0, false}, func(a *Args) error {
		return mpiWinDetach(wins.get(Handle(a[0])), Addr(a[1]))
	}}
	functions[668] = function{"MPI_Win_fence", owner{winKind, 1, false}, func(a *Args) error {
		return mpiWinFence(rma.Assert(a[0]), wins.get(Handle(a[1])))
	}}
	functions[669] = function{"MPI_Win_flush", owner{winKind, 1, false}, func(a *Args) error {
		return mpiWinFlush(a[0], wins.get(Handle(a[1])))
	}}
	functions[670] = function{"MPI_Win_flush_all", owner{winKind, 0, false}, func(a *Args) error {
		return mpiWinFlushAll(wins.get(Handle(a[0])))
	}}
	functions[671] = function{"MPI_Win_flush_local", owner{winKind, 1, false}, func(a *Args) error {
		return mpiWinFlushLocal(a[0], wins.get(Handle(a[1])))
	}}
	functions[672] = function{"MPI_Win_flush_local_all", owner{winKind, 0, false}, func(a *Args) error {
		return mpiWinFlushLocalAll(wins.get(Handle(a[0])))
	}}
	functions[673] = function{"MPI_Win_free", owner{winKind, 0, true}, func(a *Args) error {
		return mpiWinFree(required[Handle](a[0]))
	}}
	functions[674] = function{"MPI_Win_get_group", owner{winKind, 0, false}, func(a *Args) error {
		need(a[1], "group")
		r1, err := mpiWinGetGroup(wins.get(Handle(a[0])))
		if err == nil {
			*at[Handle](Addr(a[1])) = newGroup(r1)
		}
		return err
	}}
	functions[675] = function{"MPI_Win_get_info", owner{winKind, 0, false}, func(a *Args) error {
		need(a[1], "info_used")
		r1 := mpiWinGetInfo(wins.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = infos.handleOf(r1)
		return nil
	}}
	functions[676] = function{"MPI_Win_get_name", owner{winKind, 0, false}, func(a *Args) error {
		need(a[2], "resultlen")
		r2 := mpiWinGetName(Handle(a[0]), Addr(a[1]))
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[677] = function{"MPI_Win_lock", owner{winKind, 3, false}, func(a *Args) error {
		return mpiWinLock(rma.LockType(a[0]), a[1], rma.Assert(a[2]), wins.get(Handle(a[3])))
	}}
	functions[678] = function{"MPI_Win_lock_all", owner{winKind, 1, false}, func(a *Args) error {
		return mpiWinLockAll(rma.Assert(a[0]), wins.get(Handle(a[1])))
	}}
	functions[679] = function{"MPI_Win_post", owner{winKind, 2, false}, func(a *Args) error {
		return mpiWinPost(groups.get(Handle(a[0])), rma.Assert(a[1]), wins.get(Handle(a[2])))
	}}
	functions[680] = function{"MPI_Win_set_info", owner{winKind, 0, false}, func(a *Args) error {
		return mpiWinSetInfo(wins.get(Handle(a[0])), infoOrNil(Handle(a[1])))
	}}
	functions[681] = function{"MPI_Win_set_name", owner{winKind, 0, false}, func(a *Args) error {
		return mpiWinSetName(wins.get(Handle(a[0])), Addr(a[1]).text())
	}}
	functions[682] = function{"MPI_Win_shared_query", owner{winKind, 0, false}, func(a *Args) error {
		need(a[2], "size")
		need(a[3], "disp_unit")
		need(a[4], "baseptr")
		r2, r3, r4, err := mpiWinSharedQuery(wins.get(Handle(a[0])), a[1])
		if err == nil {
			Ints{Addr(a[2]), true}.set(r2)
			Ints{Addr(a[3]), false}.set(r3)
			*at[Addr](Addr(a[4])) = r4
		}
		return err
	}}
	functions[683] = function{"MPI_Win_shared_query_c", owner{winKind, 0, false}, func(a *Args) error {
		need(a[2], "size")
		need(a[3], "disp_unit")
		need(a[4], "baseptr")
		r2, r3, r4, err := mpiWinSharedQuery(wins.get(Handle(a[0])), a[1])
		if err == nil {
			Ints{Addr(a[2]), true}.set(r2)
			Ints{Addr(a[3]), true}.set(r3)
			*at[Addr](Addr(a[4])) = r4
		}
		return err
	}}
	functions[684] = function{"MPI_Win_start", owner{winKind, 2, false}, func(a *Args) error {
		return mpiWinStart(groups.get(Handle(a[0])), rma.Assert(a[1]), wins.get(Handle(a[2])))
	}}
	functions[685] = function{"MPI_Win_sync", owner{winKind, 0, false}, func(a *Args) error {
		return mpiWinSync(wins.get(Handle(a[0])))
	}}
	functions[686] = function{"MPI_Win_test", owner{winKind, 0, false}, func(a *Args) error {
		need(a[1], "flag")
		r1, err := mpiWinTest(wins.get(Handle(a[0])))
		if err == nil {
			*at[int32](Addr(a[1])) = flag(r1)
		}
		return err
	}}
	functions[687] = function{"MPI_Win_unlock", owner{winKind, 1, false}, func(a *Args) error {
		return mpiWinUnlock(a[0], wins.get(Handle(a[1])))
	}}
	functions[688] = function{"MPI_Win_unlock_all", owner{winKind, 0, false}, func(a *Args) error {
		return mpiWinUnlockAll(wins.get(Handle(a[0])))
	}}
	functions[689] = function{"MPI_Win_wait", owner{winKind, 0, false}, func(a *Args) error {
		return mpiWinWait(wins.get(Handle(a[0])))
	}}
	functions[690] = function{"MPI_Alloc_mem", owner{}, func(a *Args) error {
		need(a[2], "baseptr")
		r2, err := mpiAllocMem(a[0], infoOrNil(Handle(a[1])))
		if err == nil {
			*at[Addr](Addr(a[2])) = r2
		}
		return err
	}}
	functions[691] = function{"MPI_Free_mem", owner{}, func(a *Args) error {
		return mpiFreeMem(Addr(a[0]))
	}}
}

// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[149] = function{"MPI_Comm_compare", owner{commKind, 0, false}, func(a *Args) error {
		need(a[2], "result")
		r2, err := mpiCommCompare(comms.get(Handle(a[0])), comms.get(Handle(a[1])))
		if err == nil {
			Ints{Addr(a[2]), false}.set(int(r2))
		}
		return err
	}}
	functions[150] = function{"MPI_Comm_create", owner{commKind, 0, false}, func(a *Args) error {
		need(a[2], "newcomm")
		r2, err := mpiCommCreate(comms.get(Handle(a[0])), groups.get(Handle(a[1])))
		*at[Handle](Addr(a[2])) = comms.handleOf(r2)
		return err
	}}
	functions[151] = function{"MPI_Comm_create_group", owner{commKind, 0, false}, func(a *Args) error {
		need(a[3], "newcomm")
		r3, err := mpiCommCreateGroup(comms.get(Handle(a[0])), groups.get(Handle(a[1])), a[2])
		*at[Handle](Addr(a[3])) = comms.handleOf(r3)
		return err
	}}
	functions[152] = function{"MPI_Comm_dup", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "newcomm")
		r1, err := mpiCommDup(comms.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = comms.handleOf(r1)
		return err
	}}
	functions[153] = function{"MPI_Comm_dup_with_info", owner{commKind, 0, false}, func(a *Args) error {
		need(a[2], "newcomm")
		r2, err := mpiCommDupWithInfo(comms.get(Handle(a[0])), infoOrNil(Handle(a[1])))
		*at[Handle](Addr(a[2])) = comms.handleOf(r2)
		return err
	}}
	functions[154] = function{"MPI_Comm_free", owner{commKind, 0, true}, func(a *Args) error {
		mpiCommFree(required[Handle](a[0]))
		return nil
	}}
	functions[155] = function{"MPI_Comm_get_info", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "info_used")
		r1 := mpiCommGetInfo(comms.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = infos.handleOf(r1)
		return nil
	}}
	functions[156] = function{"MPI_Comm_get_name", owner{commKind, 0, false}, func(a *Args) error {
		need(a[2], "resultlen")
		r2 := mpiCommGetName(Handle(a[0]), Addr(a[1]))
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[157] = function{"MPI_Comm_group", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "group")
		r1 := mpiCommGroup(comms.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = groups.handleOf(r1)
		return nil
	}}
	functions[158] = function{"MPI_Comm_idup", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "newcomm")
		need(a[2], "request")
		r1, r2, err := mpiCommIdup(comms.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = comms.handleOf(r1)
		if err == nil {
			*at[Handle](Addr(a[2])) = started(r2, owner{commKind, 0, false}.site(a))
		}
		return err
	}}
	functions[159] = function{"MPI_Comm_idup_with_info", owner{commKind, 0, false}, func(a *Args) error {
		need(a[2], "newcomm")
		need(a[3], "request")
		r2, r3, err := mpiCommIdupWithInfo(comms.get(Handle(a[0])), infoOrNil(Handle(a[1])))
		*at[Handle](Addr(a[2])) = comms.handleOf(r2)
		if err == nil {
			*at[Handle](Addr(a[3])) = started(r3, owner{commKind, 0, false}.site(a))
		}
		return err
	}}
	functions[160] = function{"MPI_Comm_rank", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "rank")
		r1, err := mpiCommRank(comms.get(Handle(a[0])))
		if err == nil {
			Ints{Addr(a[1]), false}.set(r1)
		}
		return err
	}}
	functions[161] = function{"MPI_Comm_remote_group", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "group")
		r1 := mpiCommRemoteGroup(comms.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = groups.handleOf(r1)
		return nil
	}}
	functions[162] = function{"MPI_Comm_remote_size", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "size")
		r1 := mpiCommRemoteSize(comms.get(Handle(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[163] = function{"MPI_Comm_set_info", owner{commKind, 0, false}, func(a *Args) error {
		mpiCommSetInfo(comms.get(Handle(a[0])), infoOrNil(Handle(a[1])))
		return nil
	}}
	functions[164] = function{"MPI_Comm_set_name", owner{commKind, 0, false}, func(a *Args) error {
		return mpiCommSetName(comms.get(Handle(a[0])), Addr(a[1]).text())
	}}
	functions[165] = function{"MPI_Comm_size", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "size")
		r1, err := mpiCommSize(comms.get(Handle(a[0])))
		if err == nil {
			Ints{Addr(a[1]), false}.set(r1)
		}
		return err
	}}
	functions[166] = function{"MPI_Comm_split", owner{commKind, 0, false}, func(a *Args) error {
		need(a[3], "newcomm")
		r3, err := mpiCommSplit(comms.get(Handle(a[0])), a[1], a[2])
		*at[Handle](Addr(a[3])) = comms.handleOf(r3)
		return err
	}}
	functions[167] = function{"MPI_Comm_split_type", owner{commKind, 0, false}, func(a *Args) error {
		need(a[4], "newcomm")
		r4, err := mpiCommSplitType(comms.get(Handle(a[0])), a[1], a[2], infoOrNil(Handle(a[3])))
		*at[Handle](Addr(a[4])) = comms.handleOf(r4)
		return err
	}}
	functions[168] = function{"MPI_Comm_test_inter", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "flag")
		r1, err := mpiCommTestInter(comms.get(Handle(a[0])))
		if err == nil {
			*at[int32](Addr(a[1])) = flag(r1)
		}
		return err
	}}
	functions[169] = function{"MPI_Intercomm_create", owner{commKind, 0, false}, func(a *Args) error {
		need(a[5], "newintercomm")
		r5, err := mpiIntercommCreate(comms.get(Handle(a[0])), a[1], Handle(a[2]), a[3], a[4])
		*at[Handle](Addr(a[5])) = comms.handleOf(r5)
		return err
	}}
	functions[170] = function{"MPI_Intercomm_merge", owner{commKind, 0, false}, func(a *Args) error {
		need(a[2], "newintracomm")
		r2, err := mpiIntercommMerge(comms.get(Handle(a[0])), a[1] != 0)
		*at[Handle](Addr(a[2])) = comms.handleOf(r2)
		return err
	}}
	functions[171] = function{"MPI_Comm_create_from_group", owner{errhandlerKind, 3, false}, func(a *Args) error {
		need(a[4], "newcomm")
		r4, err := mpiCommCreateFromGroup(groups.get(Handle(a[0])), Addr(a[1]).text(), infoOrNil(Handle(a[2])), errhandlers.get(Handle(a[3])))
		*at[Handle](Addr(a[4])) = comms.handleOf(r4)
		return err
	}}
	functions[172] = function{"MPI_Intercomm_create_from_groups", owner{errhandlerKind, 6, false}, func(a *Args) error {
		need(a[7], "newintercomm")
		r7, err := mpiIntercommCreateFromGroups(groups.get(Handle(a[0])), a[1], groups.get(Handle(a[2])), a[3], Addr(a[4]).text(), infoOrNil(Handle(a[5])), errhandlers.get(Handle(a[6])))
		*at[Handle](Addr(a[7])) = comms.handleOf(r7)
		return err
	}}
}

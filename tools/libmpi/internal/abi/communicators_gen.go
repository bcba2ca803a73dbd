// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[149] = function{"MPI_Comm_compare", owner{commKind, 0, false}, unsupported}
	functions[150] = function{"MPI_Comm_create", owner{commKind, 0, false}, unsupported}
	functions[151] = function{"MPI_Comm_create_group", owner{commKind, 0, false}, unsupported}
	functions[152] = function{"MPI_Comm_dup", owner{commKind, 0, false}, unsupported}
	functions[153] = function{"MPI_Comm_dup_with_info", owner{commKind, 0, false}, unsupported}
	functions[154] = function{"MPI_Comm_free", owner{commKind, 0, true}, unsupported}
	functions[155] = function{"MPI_Comm_get_info", owner{commKind, 0, false}, unsupported}
	functions[156] = function{"MPI_Comm_get_name", owner{commKind, 0, false}, unsupported}
	functions[157] = function{"MPI_Comm_group", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "group")
		r1, err := mpiCommGroup(comms.get(Handle(a[0])))
		if err == nil {
			*at[Handle](Addr(a[1])) = newGroup(r1)
		}
		return err
	}}
	functions[158] = function{"MPI_Comm_idup", owner{commKind, 0, false}, unsupported}
	functions[159] = function{"MPI_Comm_idup_with_info", owner{commKind, 0, false}, unsupported}
	functions[160] = function{"MPI_Comm_rank", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "rank")
		r1, err := mpiCommRank(comms.get(Handle(a[0])))
		if err == nil {
			Ints{Addr(a[1]), false}.set(r1)
		}
		return err
	}}
	functions[161] = function{"MPI_Comm_remote_group", owner{commKind, 0, false}, unsupported}
	functions[162] = function{"MPI_Comm_remote_size", owner{commKind, 0, false}, unsupported}
	functions[163] = function{"MPI_Comm_set_info", owner{commKind, 0, false}, unsupported}
	functions[164] = function{"MPI_Comm_set_name", owner{commKind, 0, false}, unsupported}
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
	functions[167] = function{"MPI_Comm_split_type", owner{commKind, 0, false}, unsupported}
	functions[168] = function{"MPI_Comm_test_inter", owner{commKind, 0, false}, unsupported}
	functions[169] = function{"MPI_Intercomm_create", owner{commKind, 0, false}, unsupported}
	functions[170] = function{"MPI_Intercomm_merge", owner{commKind, 0, false}, unsupported}
}

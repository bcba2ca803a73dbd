// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[0] = function{"MPI_Attr_delete", owner{commKind, 0, false}, func(a *Args) error {
		return mpiCommDeleteAttr(comms.get(Handle(a[0])), a[1])
	}}
	functions[1] = function{"MPI_Attr_get", owner{commKind, 0, false}, func(a *Args) error {
		need(a[3], "flag")
		r3 := mpiCommGetAttr(comms.get(Handle(a[0])), a[1], Addr(a[2]))
		*at[int32](Addr(a[3])) = flag(r3)
		return nil
	}}
	functions[2] = function{"MPI_Attr_put", owner{commKind, 0, false}, func(a *Args) error {
		return mpiCommSetAttr(comms.get(Handle(a[0])), a[1], Addr(a[2]))
	}}
	functions[3] = function{"MPI_Comm_create_keyval", owner{}, func(a *Args) error {
		mpiCommCreateKeyval(Addr(a[0]), Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]))
		return nil
	}}
	functions[4] = function{"MPI_Comm_delete_attr", owner{commKind, 0, false}, func(a *Args) error {
		return mpiCommDeleteAttr(comms.get(Handle(a[0])), a[1])
	}}
	functions[5] = function{"MPI_Comm_free_keyval", owner{}, func(a *Args) error {
		mpiCommFreeKeyval(Ints{Addr(a[0]), false})
		return nil
	}}
	functions[6] = function{"MPI_Comm_get_attr", owner{commKind, 0, false}, func(a *Args) error {
		need(a[3], "flag")
		r3 := mpiCommGetAttr(comms.get(Handle(a[0])), a[1], Addr(a[2]))
		*at[int32](Addr(a[3])) = flag(r3)
		return nil
	}}
	functions[7] = function{"MPI_Comm_set_attr", owner{commKind, 0, false}, func(a *Args) error {
		return mpiCommSetAttr(comms.get(Handle(a[0])), a[1], Addr(a[2]))
	}}
	functions[8] = function{"MPI_Keyval_create", owner{}, func(a *Args) error {
		mpiCommCreateKeyval(Addr(a[0]), Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]))
		return nil
	}}
	functions[9] = function{"MPI_Keyval_free", owner{}, func(a *Args) error {
		mpiCommFreeKeyval(Ints{Addr(a[0]), false})
		return nil
	}}
	functions[10] = function{"MPI_Type_create_keyval", owner{}, func(a *Args) error {
		mpiTypeCreateKeyval(Addr(a[0]), Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]))
		return nil
	}}
	functions[11] = function{"MPI_Type_delete_attr", owner{}, func(a *Args) error {
		return mpiTypeDeleteAttr(datatypes.get(Handle(a[0])), a[1])
	}}
	functions[12] = function{"MPI_Type_free_keyval", owner{}, func(a *Args) error {
		mpiTypeFreeKeyval(Ints{Addr(a[0]), false})
		return nil
	}}
	functions[13] = function{"MPI_Type_get_attr", owner{}, func(a *Args) error {
		need(a[3], "flag")
		r3 := mpiTypeGetAttr(datatypes.get(Handle(a[0])), a[1], Addr(a[2]))
		*at[int32](Addr(a[3])) = flag(r3)
		return nil
	}}
	functions[14] = function{"MPI_Type_set_attr", owner{}, func(a *Args) error {
		return mpiTypeSetAttr(datatypes.get(Handle(a[0])), a[1], Addr(a[2]))
	}}
	functions[15] = function{"MPI_Win_create_keyval", owner{}, func(a *Args) error {
		mpiWinCreateKeyval(Addr(a[0]), Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]))
		return nil
	}}
	functions[16] = function{"MPI_Win_delete_attr", owner{winKind, 0, false}, func(a *Args) error {
		return mpiWinDeleteAttr(wins.get(Handle(a[0])), a[1])
	}}
	functions[17] = function{"MPI_Win_free_keyval", owner{}, func(a *Args) error {
		mpiWinFreeKeyval(Ints{Addr(a[0]), false})
		return nil
	}}
	functions[18] = function{"MPI_Win_get_attr", owner{winKind, 0, false}, func(a *Args) error {
		need(a[3], "flag")
		r3 := mpiWinGetAttr(wins.get(Handle(a[0])), a[1], Addr(a[2]))
		*at[int32](Addr(a[3])) = flag(r3)
		return nil
	}}
	functions[19] = function{"MPI_Win_set_attr", owner{winKind, 0, false}, func(a *Args) error {
		return mpiWinSetAttr(wins.get(Handle(a[0])), a[1], Addr(a[2]))
	}}
}

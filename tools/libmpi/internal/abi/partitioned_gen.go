// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[498] = function{"MPI_Parrived", owner{}, func(a *Args) error {
		need(a[2], "flag")
		r2, err := mpiParrived(Handle(a[0]), a[1])
		if err == nil {
			*at[int32](Addr(a[2])) = flag(r2)
		}
		return err
	}}
	functions[499] = function{"MPI_Pready", owner{}, func(a *Args) error {
		return mpiPready(a[0], Handle(a[1]))
	}}
	functions[500] = function{"MPI_Pready_list", owner{}, func(a *Args) error {
		return mpiPreadyList(a[0], Ints{Addr(a[1]), false}, Handle(a[2]))
	}}
	functions[501] = function{"MPI_Pready_range", owner{}, func(a *Args) error {
		return mpiPreadyRange(a[0], a[1], Handle(a[2]))
	}}
	functions[502] = function{"MPI_Precv_init", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := mpiPrecvInit(Addr(a[0]), a[1], a[2], Handle(a[3]), a[4], a[5], comms.get(Handle(a[6])), infoOrNil(Handle(a[7])))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[503] = function{"MPI_Precv_init_c", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := mpiPrecvInit(Addr(a[0]), a[1], a[2], Handle(a[3]), a[4], a[5], comms.get(Handle(a[6])), infoOrNil(Handle(a[7])))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[504] = function{"MPI_Psend_init", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := mpiPsendInit(Addr(a[0]), a[1], a[2], Handle(a[3]), a[4], a[5], comms.get(Handle(a[6])), infoOrNil(Handle(a[7])))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[505] = function{"MPI_Psend_init_c", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := mpiPsendInit(Addr(a[0]), a[1], a[2], Handle(a[3]), a[4], a[5], comms.get(Handle(a[6])), infoOrNil(Handle(a[7])))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
}

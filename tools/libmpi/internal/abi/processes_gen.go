// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[506] = function{"MPI_Close_port", owner{}, func(a *Args) error {
		return mpiClosePort(Addr(a[0]).text())
	}}
	functions[507] = function{"MPI_Comm_accept", owner{commKind, 3, false}, func(a *Args) error {
		return mpiCommAccept(Addr(a[0]), Handle(a[1]), a[2], comms.get(Handle(a[3])), required[Handle](a[4]))
	}}
	functions[508] = function{"MPI_Comm_connect", owner{commKind, 3, false}, func(a *Args) error {
		return mpiCommConnect(Addr(a[0]), Handle(a[1]), a[2], comms.get(Handle(a[3])), required[Handle](a[4]))
	}}
	functions[509] = function{"MPI_Comm_disconnect", owner{commKind, 0, true}, func(a *Args) error {
		return mpiCommDisconnect(required[Handle](a[0]))
	}}
	functions[510] = function{"MPI_Comm_get_parent", owner{}, func(a *Args) error {
		need(a[0], "parent")
		r0 := mpiCommGetParent()
		*at[Handle](Addr(a[0])) = comms.handleOf(r0)
		return nil
	}}
	functions[511] = function{"MPI_Comm_join", owner{}, func(a *Args) error {
		need(a[1], "intercomm")
		r1, err := mpiCommJoin(a[0])
		*at[Handle](Addr(a[1])) = comms.handleOf(r1)
		return err
	}}
	functions[512] = function{"MPI_Comm_spawn", owner{commKind, 5, false}, func(a *Args) error {
		return mpiCommSpawn(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), a[4], comms.get(Handle(a[5])), required[Handle](a[6]), Addr(a[7]))
	}}
	functions[513] = function{"MPI_Comm_spawn_multiple", owner{commKind, 6, false}, func(a *Args) error {
		return mpiCommSpawnMultiple(a[0], Addr(a[1]), Addr(a[2]), Addr(a[3]), Addr(a[4]), a[5], comms.get(Handle(a[6])), required[Handle](a[7]), Addr(a[8]))
	}}
	functions[514] = function{"MPI_Lookup_name", owner{}, func(a *Args) error {
		mpiLookupName(Addr(a[0]).text(), infoOrNil(Handle(a[1])), Addr(a[2]))
		return nil
	}}
	functions[515] = function{"MPI_Open_port", owner{}, func(a *Args) error {
		mpiOpenPort(infoOrNil(Handle(a[0])), Addr(a[1]))
		return nil
	}}
	functions[516] = function{"MPI_Publish_name", owner{}, func(a *Args) error {
		return mpiPublishName(Addr(a[0]).text(), infoOrNil(Handle(a[1])), Addr(a[2]).text())
	}}
	functions[517] = function{"MPI_Unpublish_name", owner{}, func(a *Args) error {
		return mpiUnpublishName(Addr(a[0]).text(), infoOrNil(Handle(a[1])), Addr(a[2]).text())
	}}
}

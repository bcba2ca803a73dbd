// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[423] = function{"MPI_Info_create", owner{}, func(a *Args) error {
		need(a[0], "info")
		r0 := mpiInfoCreate()
		*at[Handle](Addr(a[0])) = infos.handleOf(r0)
		return nil
	}}
	functions[424] = function{"MPI_Info_create_env", owner{}, func(a *Args) error {
		need(a[2], "info")
		r2 := mpiInfoCreateEnv(a[0], Addr(a[1]))
		*at[Handle](Addr(a[2])) = infos.handleOf(r2)
		return nil
	}}
	functions[425] = function{"MPI_Info_delete", owner{}, func(a *Args) error {
		return mpiInfoDelete(Handle(a[0]), Addr(a[1]).text())
	}}
	functions[426] = function{"MPI_Info_dup", owner{}, func(a *Args) error {
		need(a[1], "newinfo")
		r1 := mpiInfoDup(Handle(a[0]))
		*at[Handle](Addr(a[1])) = infos.handleOf(r1)
		return nil
	}}
	functions[427] = function{"MPI_Info_free", owner{}, func(a *Args) error {
		mpiInfoFree(required[Handle](a[0]))
		return nil
	}}
	functions[428] = function{"MPI_Info_get", owner{}, func(a *Args) error {
		need(a[4], "flag")
		r4 := mpiInfoGet(Handle(a[0]), Addr(a[1]).text(), a[2], Addr(a[3]))
		*at[int32](Addr(a[4])) = flag(r4)
		return nil
	}}
	functions[429] = function{"MPI_Info_get_nkeys", owner{}, func(a *Args) error {
		need(a[1], "nkeys")
		r1 := mpiInfoGetNkeys(Handle(a[0]))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[430] = function{"MPI_Info_get_nthkey", owner{}, func(a *Args) error {
		mpiInfoGetNthkey(Handle(a[0]), a[1], Addr(a[2]))
		return nil
	}}
	functions[431] = function{"MPI_Info_get_string", owner{}, func(a *Args) error {
		need(a[4], "flag")
		r4 := mpiInfoGetString(Handle(a[0]), Addr(a[1]).text(), Ints{Addr(a[2]), false}, Addr(a[3]))
		*at[int32](Addr(a[4])) = flag(r4)
		return nil
	}}
	functions[432] = function{"MPI_Info_get_valuelen", owner{}, func(a *Args) error {
		need(a[3], "flag")
		r3 := mpiInfoGetValuelen(Handle(a[0]), Addr(a[1]).text(), Ints{Addr(a[2]), false})
		*at[int32](Addr(a[3])) = flag(r3)
		return nil
	}}
	functions[433] = function{"MPI_Info_set", owner{}, func(a *Args) error {
		mpiInfoSet(Handle(a[0]), Addr(a[1]).text(), Addr(a[2]).text())
		return nil
	}}
}

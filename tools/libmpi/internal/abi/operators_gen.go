// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[464] = function{"MPI_Op_commutative", owner{}, func(a *Args) error {
		need(a[1], "commute")
		r1 := mpiOpCommutative(ops.get(Handle(a[0])))
		*at[int32](Addr(a[1])) = flag(r1)
		return nil
	}}
	functions[465] = function{"MPI_Op_create", owner{}, func(a *Args) error {
		need(a[2], "op")
		r2 := mpiOpCreate(Addr(a[0]), a[1] != 0)
		*at[Handle](Addr(a[2])) = ops.handleOf(r2)
		return nil
	}}
	functions[466] = function{"MPI_Op_create_c", owner{}, func(a *Args) error {
		need(a[2], "op")
		r2 := mpiOpCreate(Addr(a[0]), a[1] != 0)
		*at[Handle](Addr(a[2])) = ops.handleOf(r2)
		return nil
	}}
	functions[467] = function{"MPI_Op_free", owner{}, func(a *Args) error {
		mpiOpFree(required[Handle](a[0]))
		return nil
	}}
	functions[468] = function{"MPI_Reduce_local", owner{}, func(a *Args) error {
		return mpiReduceLocal(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), ops.get(Handle(a[4])))
	}}
	functions[469] = function{"MPI_Reduce_local_c", owner{}, func(a *Args) error {
		return mpiReduceLocal(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), ops.get(Handle(a[4])))
	}}
}

// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[492] = function{"MPI_Op_commutative", owner{}, func(a *Args) error {
		need(a[1], "commute")
		r1 := mpiOpCommutative(ops.get(Handle(a[0])))
		*at[int32](Addr(a[1])) = flag(r1)
		return nil
	}}
	functions[493] = function{"MPI_Op_create", owner{}, func(a *Args) error {
		need(a[2], "op")
		r2 := mpiOpCreate(Addr(a[0]), a[1] != 0)
		*at[Handle](Addr(a[2])) = ops.handleOf(r2)
		return nil
	}}
	functions[494] = function{"MPI_Op_create_c", owner{}, func(a *Args) error {
		need(a[2], "op")
		r2 := mpiOpCreate(Addr(a[0]), a[1] != 0)
		*at[Handle](Addr(a[2])) = ops.handleOf(r2)
		return nil
	}}
	functions[495] = function{"MPI_Op_free", owner{}, func(a *Args) error {
		mpiOpFree(required[Handle](a[0]))
		return nil
	}}
	functions[496] = function{"MPI_Reduce_local", owner{}, func(a *Args) error {
		return mpiReduceLocal(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), ops.get(Handle(a[4])))
	}}
	functions[497] = function{"MPI_Reduce_local_c", owner{}, func(a *Args) error {
		return mpiReduceLocal(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), ops.get(Handle(a[4])))
	}}
}

// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[411] = function{"MPI_Group_compare", owner{}, func(a *Args) error {
		need(a[2], "result")
		r2 := mpiGroupCompare(groups.get(Handle(a[0])), groups.get(Handle(a[1])))
		Ints{Addr(a[2]), false}.set(int(r2))
		return nil
	}}
	functions[412] = function{"MPI_Group_difference", owner{}, func(a *Args) error {
		need(a[2], "newgroup")
		r2 := mpiGroupDifference(groups.get(Handle(a[0])), groups.get(Handle(a[1])))
		*at[Handle](Addr(a[2])) = groups.handleOf(r2)
		return nil
	}}
	functions[413] = function{"MPI_Group_excl", owner{}, func(a *Args) error {
		need(a[3], "newgroup")
		r3 := mpiGroupExcl(groups.get(Handle(a[0])), a[1], Ints{Addr(a[2]), false})
		*at[Handle](Addr(a[3])) = groups.handleOf(r3)
		return nil
	}}
	functions[414] = function{"MPI_Group_free", owner{}, func(a *Args) error {
		mpiGroupFree(required[Handle](a[0]))
		return nil
	}}
	functions[415] = function{"MPI_Group_incl", owner{}, func(a *Args) error {
		need(a[3], "newgroup")
		r3 := mpiGroupIncl(groups.get(Handle(a[0])), a[1], Ints{Addr(a[2]), false})
		*at[Handle](Addr(a[3])) = groups.handleOf(r3)
		return nil
	}}
	functions[416] = function{"MPI_Group_intersection", owner{}, func(a *Args) error {
		need(a[2], "newgroup")
		r2 := mpiGroupIntersection(groups.get(Handle(a[0])), groups.get(Handle(a[1])))
		*at[Handle](Addr(a[2])) = groups.handleOf(r2)
		return nil
	}}
	functions[417] = function{"MPI_Group_range_excl", owner{}, func(a *Args) error {
		need(a[3], "newgroup")
		r3 := mpiGroupRangeExcl(groups.get(Handle(a[0])), a[1], Addr(a[2]))
		*at[Handle](Addr(a[3])) = groups.handleOf(r3)
		return nil
	}}
	functions[418] = function{"MPI_Group_range_incl", owner{}, func(a *Args) error {
		need(a[3], "newgroup")
		r3 := mpiGroupRangeIncl(groups.get(Handle(a[0])), a[1], Addr(a[2]))
		*at[Handle](Addr(a[3])) = groups.handleOf(r3)
		return nil
	}}
	functions[419] = function{"MPI_Group_rank", owner{}, func(a *Args) error {
		need(a[1], "rank")
		r1 := mpiGroupRank(groups.get(Handle(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[420] = function{"MPI_Group_size", owner{}, func(a *Args) error {
		need(a[1], "size")
		r1 := mpiGroupSize(groups.get(Handle(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[421] = function{"MPI_Group_translate_ranks", owner{}, func(a *Args) error {
		mpiGroupTranslateRanks(groups.get(Handle(a[0])), a[1], Ints{Addr(a[2]), false}, groups.get(Handle(a[3])), Ints{Addr(a[4]), false})
		return nil
	}}
	functions[422] = function{"MPI_Group_union", owner{}, func(a *Args) error {
		need(a[2], "newgroup")
		r2 := mpiGroupUnion(groups.get(Handle(a[0])), groups.get(Handle(a[1])))
		*at[Handle](Addr(a[2])) = groups.handleOf(r2)
		return nil
	}}
}

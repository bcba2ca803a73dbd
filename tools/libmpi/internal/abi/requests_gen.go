// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[490] = function{"MPI_Cancel", owner{}, func(a *Args) error {
		return mpiCancel(required[Handle](a[0]))
	}}
	functions[491] = function{"MPI_Get_count", owner{}, func(a *Args) error {
		need(a[2], "count")
		r2 := mpiGetCount(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])))
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[492] = function{"MPI_Get_count_c", owner{}, func(a *Args) error {
		need(a[2], "count")
		r2 := mpiGetCount(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])))
		Ints{Addr(a[2]), true}.set(r2)
		return nil
	}}
	functions[493] = function{"MPI_Get_elements", owner{}, func(a *Args) error {
		need(a[2], "count")
		r2 := mpiGetElements(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])))
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[494] = function{"MPI_Get_elements_c", owner{}, func(a *Args) error {
		need(a[2], "count")
		r2 := mpiGetElements(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])))
		Ints{Addr(a[2]), true}.set(r2)
		return nil
	}}
	functions[495] = function{"MPI_Get_elements_x", owner{}, func(a *Args) error {
		need(a[2], "count")
		r2 := mpiGetElements(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])))
		Ints{Addr(a[2]), true}.set(r2)
		return nil
	}}
	functions[496] = function{"MPI_Grequest_complete", owner{}, func(a *Args) error {
		return mpiGrequestComplete(requests.get(Handle(a[0])))
	}}
	functions[497] = function{"MPI_Grequest_start", owner{}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiGrequestStart(Addr(a[0]), Addr(a[1]), Addr(a[2]), Addr(a[3]))
		*at[Handle](Addr(a[4])) = r4
		return nil
	}}
	functions[498] = function{"MPI_Request_free", owner{}, func(a *Args) error {
		return mpiRequestFree(required[Handle](a[0]))
	}}
	functions[499] = function{"MPI_Request_get_status", owner{}, func(a *Args) error {
		return mpiRequestGetStatus(Handle(a[0]), Ints{Addr(a[1]), false}, at[Status](Addr(a[2])))
	}}
	functions[500] = function{"MPI_Request_get_status_all", owner{}, func(a *Args) error {
		return mpiRequestGetStatusAll(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]))
	}}
	functions[501] = function{"MPI_Request_get_status_any", owner{}, func(a *Args) error {
		return mpiRequestGetStatusAny(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false}, at[Status](Addr(a[4])))
	}}
	functions[502] = function{"MPI_Request_get_status_some", owner{}, func(a *Args) error {
		return mpiRequestGetStatusSome(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]), Addr(a[4]))
	}}
	functions[503] = function{"MPI_Start", owner{}, func(a *Args) error {
		return mpiStart(required[Handle](a[0]))
	}}
	functions[504] = function{"MPI_Startall", owner{}, func(a *Args) error {
		mpiStartall(a[0], Addr(a[1]))
		return nil
	}}
	functions[505] = function{"MPI_Status_get_error", owner{}, func(a *Args) error {
		need(a[1], "error")
		r1 := mpiStatusGetError(at[Status](Addr(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[506] = function{"MPI_Status_get_source", owner{}, func(a *Args) error {
		need(a[1], "source")
		r1 := mpiStatusGetSource(at[Status](Addr(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[507] = function{"MPI_Status_get_tag", owner{}, func(a *Args) error {
		need(a[1], "tag")
		r1 := mpiStatusGetTag(at[Status](Addr(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[508] = function{"MPI_Status_set_cancelled", owner{}, func(a *Args) error {
		mpiStatusSetCancelled(at[Status](Addr(a[0])), a[1] != 0)
		return nil
	}}
	functions[509] = function{"MPI_Status_set_elements", owner{}, func(a *Args) error {
		mpiStatusSetElements(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])), a[2])
		return nil
	}}
	functions[510] = function{"MPI_Status_set_elements_c", owner{}, func(a *Args) error {
		mpiStatusSetElements(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])), a[2])
		return nil
	}}
	functions[511] = function{"MPI_Status_set_elements_x", owner{}, func(a *Args) error {
		mpiStatusSetElements(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])), a[2])
		return nil
	}}
	functions[512] = function{"MPI_Status_set_error", owner{}, func(a *Args) error {
		mpiStatusSetError(at[Status](Addr(a[0])), int32(a[1]))
		return nil
	}}
	functions[513] = function{"MPI_Status_set_source", owner{}, func(a *Args) error {
		mpiStatusSetSource(at[Status](Addr(a[0])), int32(a[1]))
		return nil
	}}
	functions[514] = function{"MPI_Status_set_tag", owner{}, func(a *Args) error {
		mpiStatusSetTag(at[Status](Addr(a[0])), int32(a[1]))
		return nil
	}}
	functions[515] = function{"MPI_Test", owner{}, func(a *Args) error {
		return mpiTest(required[Handle](a[0]), Ints{Addr(a[1]), false}, at[Status](Addr(a[2])))
	}}
	functions[516] = function{"MPI_Test_cancelled", owner{}, func(a *Args) error {
		need(a[1], "flag")
		r1 := mpiTestCancelled(at[Status](Addr(a[0])))
		*at[int32](Addr(a[1])) = flag(r1)
		return nil
	}}
	functions[517] = function{"MPI_Testall", owner{}, func(a *Args) error {
		return mpiTestall(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]))
	}}
	functions[518] = function{"MPI_Testany", owner{}, func(a *Args) error {
		return mpiTestany(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false}, at[Status](Addr(a[4])))
	}}
	functions[519] = function{"MPI_Testsome", owner{}, func(a *Args) error {
		return mpiTestsome(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]), Addr(a[4]))
	}}
	functions[520] = function{"MPI_Wait", owner{}, func(a *Args) error {
		return mpiWait(required[Handle](a[0]), at[Status](Addr(a[1])))
	}}
	functions[521] = function{"MPI_Waitall", owner{}, func(a *Args) error {
		return mpiWaitall(a[0], Addr(a[1]), Addr(a[2]))
	}}
	functions[522] = function{"MPI_Waitany", owner{}, func(a *Args) error {
		return mpiWaitany(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, at[Status](Addr(a[3])))
	}}
	functions[523] = function{"MPI_Waitsome", owner{}, func(a *Args) error {
		return mpiWaitsome(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]), Addr(a[4]))
	}}
}

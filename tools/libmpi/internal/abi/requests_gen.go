// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[518] = function{"MPI_Cancel", owner{}, func(a *Args) error {
		return mpiCancel(required[Handle](a[0]))
	}}
	functions[519] = function{"MPI_Get_count", owner{}, func(a *Args) error {
		need(a[2], "count")
		r2 := mpiGetCount(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])))
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[520] = function{"MPI_Get_count_c", owner{}, func(a *Args) error {
		need(a[2], "count")
		r2 := mpiGetCount(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])))
		Ints{Addr(a[2]), true}.set(r2)
		return nil
	}}
	functions[521] = function{"MPI_Get_elements", owner{}, func(a *Args) error {
		need(a[2], "count")
		r2 := mpiGetElements(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])))
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[522] = function{"MPI_Get_elements_c", owner{}, func(a *Args) error {
		need(a[2], "count")
		r2 := mpiGetElements(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])))
		Ints{Addr(a[2]), true}.set(r2)
		return nil
	}}
	functions[523] = function{"MPI_Get_elements_x", owner{}, func(a *Args) error {
		need(a[2], "count")
		r2 := mpiGetElements(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])))
		Ints{Addr(a[2]), true}.set(r2)
		return nil
	}}
	functions[524] = function{"MPI_Grequest_complete", owner{}, func(a *Args) error {
		return mpiGrequestComplete(requests.get(Handle(a[0])))
	}}
	functions[525] = function{"MPI_Grequest_start", owner{}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiGrequestStart(Addr(a[0]), Addr(a[1]), Addr(a[2]), Addr(a[3]))
		*at[Handle](Addr(a[4])) = r4
		return nil
	}}
	functions[526] = function{"MPI_Request_free", owner{}, func(a *Args) error {
		return mpiRequestFree(required[Handle](a[0]))
	}}
	functions[527] = function{"MPI_Request_get_status", owner{}, func(a *Args) error {
		return mpiRequestGetStatus(Handle(a[0]), Ints{Addr(a[1]), false}, at[Status](Addr(a[2])))
	}}
	functions[528] = function{"MPI_Request_get_status_all", owner{}, func(a *Args) error {
		return mpiRequestGetStatusAll(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]))
	}}
	functions[529] = function{"MPI_Request_get_status_any", owner{}, func(a *Args) error {
		return mpiRequestGetStatusAny(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false}, at[Status](Addr(a[4])))
	}}
	functions[530] = function{"MPI_Request_get_status_some", owner{}, func(a *Args) error {
		return mpiRequestGetStatusSome(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]), Addr(a[4]))
	}}
	functions[531] = function{"MPI_Start", owner{}, func(a *Args) error {
		return mpiStart(required[Handle](a[0]))
	}}
	functions[532] = function{"MPI_Startall", owner{}, func(a *Args) error {
		mpiStartall(a[0], Addr(a[1]))
		return nil
	}}
	functions[533] = function{"MPI_Status_get_error", owner{}, func(a *Args) error {
		need(a[1], "error")
		r1 := mpiStatusGetError(at[Status](Addr(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[534] = function{"MPI_Status_get_source", owner{}, func(a *Args) error {
		need(a[1], "source")
		r1 := mpiStatusGetSource(at[Status](Addr(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[535] = function{"MPI_Status_get_tag", owner{}, func(a *Args) error {
		need(a[1], "tag")
		r1 := mpiStatusGetTag(at[Status](Addr(a[0])))
		Ints{Addr(a[1]), false}.set(r1)
		return nil
	}}
	functions[536] = function{"MPI_Status_set_cancelled", owner{}, func(a *Args) error {
		mpiStatusSetCancelled(at[Status](Addr(a[0])), a[1] != 0)
		return nil
	}}
	functions[537] = function{"MPI_Status_set_elements", owner{}, func(a *Args) error {
		mpiStatusSetElements(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])), a[2])
		return nil
	}}
	functions[538] = function{"MPI_Status_set_elements_c", owner{}, func(a *Args) error {
		mpiStatusSetElements(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])), a[2])
		return nil
	}}
	functions[539] = function{"MPI_Status_set_elements_x", owner{}, func(a *Args) error {
		mpiStatusSetElements(at[Status](Addr(a[0])), datatypes.get(Handle(a[1])), a[2])
		return nil
	}}
	functions[540] = function{"MPI_Status_set_error", owner{}, func(a *Args) error {
		mpiStatusSetError(at[Status](Addr(a[0])), int32(a[1]))
		return nil
	}}
	functions[541] = function{"MPI_Status_set_source", owner{}, func(a *Args) error {
		mpiStatusSetSource(at[Status](Addr(a[0])), int32(a[1]))
		return nil
	}}
	functions[542] = function{"MPI_Status_set_tag", owner{}, func(a *Args) error {
		mpiStatusSetTag(at[Status](Addr(a[0])), int32(a[1]))
		return nil
	}}
	functions[543] = function{"MPI_Test", owner{}, func(a *Args) error {
		return mpiTest(required[Handle](a[0]), Ints{Addr(a[1]), false}, at[Status](Addr(a[2])))
	}}
	functions[544] = function{"MPI_Test_cancelled", owner{}, func(a *Args) error {
		need(a[1], "flag")
		r1 := mpiTestCancelled(at[Status](Addr(a[0])))
		*at[int32](Addr(a[1])) = flag(r1)
		return nil
	}}
	functions[545] = function{"MPI_Testall", owner{}, func(a *Args) error {
		return mpiTestall(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]))
	}}
	functions[546] = function{"MPI_Testany", owner{}, func(a *Args) error {
		return mpiTestany(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Ints{Addr(a[3]), false}, at[Status](Addr(a[4])))
	}}
	functions[547] = function{"MPI_Testsome", owner{}, func(a *Args) error {
		return mpiTestsome(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]), Addr(a[4]))
	}}
	functions[548] = function{"MPI_Wait", owner{}, func(a *Args) error {
		return mpiWait(required[Handle](a[0]), at[Status](Addr(a[1])))
	}}
	functions[549] = function{"MPI_Waitall", owner{}, func(a *Args) error {
		return mpiWaitall(a[0], Addr(a[1]), Addr(a[2]))
	}}
	functions[550] = function{"MPI_Waitany", owner{}, func(a *Args) error {
		return mpiWaitany(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, at[Status](Addr(a[3])))
	}}
	functions[551] = function{"MPI_Waitsome", owner{}, func(a *Args) error {
		return mpiWaitsome(a[0], Addr(a[1]), Ints{Addr(a[2]), false}, Addr(a[3]), Addr(a[4]))
	}}
}

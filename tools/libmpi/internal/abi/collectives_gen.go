// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[20] = function{"MPI_Allgather", owner{commKind, 6, false}, func(a *Args) error {
		return comms.get(Handle(a[6])).collective(collAllgather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
	}}
	functions[21] = function{"MPI_Allgather_c", owner{commKind, 6, false}, func(a *Args) error {
		return comms.get(Handle(a[6])).collective(collAllgather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
	}}
	functions[22] = function{"MPI_Allgather_init", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := comms.get(Handle(a[6])).collectiveInit(collAllgather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[23] = function{"MPI_Allgather_init_c", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := comms.get(Handle(a[6])).collectiveInit(collAllgather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[24] = function{"MPI_Allgatherv", owner{commKind, 7, false}, func(a *Args) error {
		return comms.get(Handle(a[7])).collective(collAllgatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), false}, Ints{Addr(a[5]), false}, Handle(a[6]), comms.get(Handle(a[7]))))
	}}
	functions[25] = function{"MPI_Allgatherv_c", owner{commKind, 7, false}, func(a *Args) error {
		return comms.get(Handle(a[7])).collective(collAllgatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), true}, Ints{Addr(a[5]), true}, Handle(a[6]), comms.get(Handle(a[7]))))
	}}
	functions[26] = function{"MPI_Allgatherv_init", owner{commKind, 7, false}, func(a *Args) error {
		need(a[9], "request")
		r9, err := comms.get(Handle(a[7])).collectiveInit(collAllgatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), false}, Ints{Addr(a[5]), false}, Handle(a[6]), comms.get(Handle(a[7]))))
		if err == nil {
			*at[Handle](Addr(a[9])) = persistent(r9, owner{commKind, 7, false}.site(a))
		}
		return err
	}}
	functions[27] = function{"MPI_Allgatherv_init_c", owner{commKind, 7, false}, func(a *Args) error {
		need(a[9], "request")
		r9, err := comms.get(Handle(a[7])).collectiveInit(collAllgatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), true}, Ints{Addr(a[5]), true}, Handle(a[6]), comms.get(Handle(a[7]))))
		if err == nil {
			*at[Handle](Addr(a[9])) = persistent(r9, owner{commKind, 7, false}.site(a))
		}
		return err
	}}
	functions[28] = function{"MPI_Allreduce", owner{commKind, 5, false}, func(a *Args) error {
		return comms.get(Handle(a[5])).collective(collAllreduce(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
	}}
	functions[29] = function{"MPI_Allreduce_c", owner{commKind, 5, false}, func(a *Args) error {
		return comms.get(Handle(a[5])).collective(collAllreduce(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
	}}
	functions[30] = function{"MPI_Allreduce_init", owner{commKind, 5, false}, func(a *Args) error {
		need(a[7], "request")
		r7, err := comms.get(Handle(a[5])).collectiveInit(collAllreduce(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		if err == nil {
			*at[Handle](Addr(a[7])) = persistent(r7, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[31] = function{"MPI_Allreduce_init_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[7], "request")
		r7, err := comms.get(Handle(a[5])).collectiveInit(collAllreduce(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		if err == nil {
			*at[Handle](Addr(a[7])) = persistent(r7, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[32] = function{"MPI_Alltoall", owner{commKind, 6, false}, func(a *Args) error {
		return comms.get(Handle(a[6])).collective(collAlltoall(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
	}}
	functions[33] = function{"MPI_Alltoall_c", owner{commKind, 6, false}, func(a *Args) error {
		return comms.get(Handle(a[6])).collective(collAlltoall(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
	}}
	functions[34] = function{"MPI_Alltoall_init", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := comms.get(Handle(a[6])).collectiveInit(collAlltoall(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[35] = function{"MPI_Alltoall_init_c", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := comms.get(Handle(a[6])).collectiveInit(collAlltoall(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[36] = function{"MPI_Alltoallv", owner{commKind, 8, false}, func(a *Args) error {
		return comms.get(Handle(a[8])).collective(collAlltoallv(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Handle(a[3]), Addr(a[4]), Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false}, Handle(a[7]), comms.get(Handle(a[8]))))
	}}
	functions[37] = function{"MPI_Alltoallv_c", owner{commKind, 8, false}, func(a *Args) error {
		return comms.get(Handle(a[8])).collective(collAlltoallv(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Handle(a[3]), Addr(a[4]), Ints{Addr(a[5]), true}, Ints{Addr(a[6]), true}, Handle(a[7]), comms.get(Handle(a[8]))))
	}}
	functions[38] = function{"MPI_Alltoallv_init", owner{commKind, 8, false}, func(a *Args) error {
		need(a[10], "request")
		r10, err := comms.get(Handle(a[8])).collectiveInit(collAlltoallv(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Handle(a[3]), Addr(a[4]), Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false}, Handle(a[7]), comms.get(Handle(a[8]))))
		if err == nil {
			*at[Handle](Addr(a[10])) = persistent(r10, owner{commKind, 8, false}.site(a))
		}
		return err
	}}
	functions[39] = function{"MPI_Alltoallv_init_c", owner{commKind, 8, false}, func(a *Args) error {
		need(a[10], "request")
		r10, err := comms.get(Handle(a[8])).collectiveInit(collAlltoallv(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Handle(a[3]), Addr(a[4]), Ints{Addr(a[5]), true}, Ints{Addr(a[6]), true}, Handle(a[7]), comms.get(Handle(a[8]))))
		if err == nil {
			*at[Handle](Addr(a[10])) = persistent(r10, owner{commKind, 8, false}.site(a))
		}
		return err
	}}
	functions[40] = function{"MPI_Alltoallw", owner{commKind, 8, false}, func(a *Args) error {
		return comms.get(Handle(a[8])).collective(collAlltoallw(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Addr(a[3]), Addr(a[4]), Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false}, Addr(a[7]), comms.get(Handle(a[8]))))
	}}
	functions[41] = function{"MPI_Alltoallw_c", owner{commKind, 8, false}, func(a *Args) error {
		return comms.get(Handle(a[8])).collective(collAlltoallw(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Addr(a[3]), Addr(a[4]), Ints{Addr(a[5]), true}, Ints{Addr(a[6]), true}, Addr(a[7]), comms.get(Handle(a[8]))))
	}}
	functions[42] = function{"MPI_Alltoallw_init", owner{commKind, 8, false}, func(a *Args) error {
		need(a[10], "request")
		r10, err := comms.get(Handle(a[8])).collectiveInit(collAlltoallw(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Addr(a[3]), Addr(a[4]), Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false}, Addr(a[7]), comms.get(Handle(a[8]))))
		if err == nil {
			*at[Handle](Addr(a[10])) = persistent(r10, owner{commKind, 8, false}.site(a))
		}
		return err
	}}
	functions[43] = function{"MPI_Alltoallw_init_c", owner{commKind, 8, false}, func(a *Args) error {
		need(a[10], "request")
		r10, err := comms.get(Handle(a[8])).collectiveInit(collAlltoallw(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Addr(a[3]), Addr(a[4]), Ints{Addr(a[5]), true}, Ints{Addr(a[6]), true}, Addr(a[7]), comms.get(Handle(a[8]))))
		if err == nil {
			*at[Handle](Addr(a[10])) = persistent(r10, owner{commKind, 8, false}.site(a))
		}
		return err
	}}
	functions[44] = function{"MPI_Barrier", owner{commKind, 0, false}, func(a *Args) error {
		return comms.get(Handle(a[0])).collective(collBarrier())
	}}
	functions[45] = function{"MPI_Barrier_init", owner{commKind, 0, false}, func(a *Args) error {
		need(a[2], "request")
		r2, err := comms.get(Handle(a[0])).collectiveInit(collBarrier())
		if err == nil {
			*at[Handle](Addr(a[2])) = persistent(r2, owner{commKind, 0, false}.site(a))
		}
		return err
	}}
	functions[46] = function{"MPI_Bcast", owner{commKind, 4, false}, func(a *Args) error {
		return comms.get(Handle(a[4])).collective(collBcast(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], comms.get(Handle(a[4]))))
	}}
	functions[47] = function{"MPI_Bcast_c", owner{commKind, 4, false}, func(a *Args) error {
		return comms.get(Handle(a[4])).collective(collBcast(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], comms.get(Handle(a[4]))))
	}}
	functions[48] = function{"MPI_Bcast_init", owner{commKind, 4, false}, func(a *Args) error {
		need(a[6], "request")
		r6, err := comms.get(Handle(a[4])).collectiveInit(collBcast(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], comms.get(Handle(a[4]))))
		if err == nil {
			*at[Handle](Addr(a[6])) = persistent(r6, owner{commKind, 4, false}.site(a))
		}
		return err
	}}
	functions[49] = function{"MPI_Bcast_init_c", owner{commKind, 4, false}, func(a *Args) error {
		need(a[6], "request")
		r6, err := comms.get(Handle(a[4])).collectiveInit(collBcast(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], comms.get(Handle(a[4]))))
		if err == nil {
			*at[Handle](Addr(a[6])) = persistent(r6, owner{commKind, 4, false}.site(a))
		}
		return err
	}}
	functions[50] = function{"MPI_Exscan", owner{commKind, 5, false}, func(a *Args) error {
		return comms.get(Handle(a[5])).collective(collExscan(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
	}}
	functions[51] = function{"MPI_Exscan_c", owner{commKind, 5, false}, func(a *Args) error {
		return comms.get(Handle(a[5])).collective(collExscan(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
	}}
	functions[52] = function{"MPI_Exscan_init", owner{commKind, 5, false}, func(a *Args) error {
		need(a[7], "request")
		r7, err := comms.get(Handle(a[5])).collectiveInit(collExscan(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		if err == nil {
			*at[Handle](Addr(a[7])) = persistent(r7, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[53] = function{"MPI_Exscan_init_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[7], "request")
		r7, err := comms.get(Handle(a[5])).collectiveInit(collExscan(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		if err == nil {
			*at[Handle](Addr(a[7])) = persistent(r7, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[54] = function{"MPI_Gather", owner{commKind, 7, false}, func(a *Args) error {
		return comms.get(Handle(a[7])).collective(collGather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], comms.get(Handle(a[7]))))
	}}
	functions[55] = function{"MPI_Gather_c", owner{commKind, 7, false}, func(a *Args) error {
		return comms.get(Handle(a[7])).collective(collGather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], comms.get(Handle(a[7]))))
	}}
	functions[56] = function{"MPI_Gather_init", owner{commKind, 7, false}, func(a *Args) error {
		need(a[9], "request")
		r9, err := comms.get(Handle(a[7])).collectiveInit(collGather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], comms.get(Handle(a[7]))))
		if err == nil {
			*at[Handle](Addr(a[9])) = persistent(r9, owner{commKind, 7, false}.site(a))
		}
		return err
	}}
	functions[57] = function{"MPI_Gather_init_c", owner{commKind, 7, false}, func(a *Args) error {
		need(a[9], "request")
		r9, err := comms.get(Handle(a[7])).collectiveInit(collGather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], comms.get(Handle(a[7]))))
		if err == nil {
			*at[Handle](Addr(a[9])) = persistent(r9, owner{commKind, 7, false}.site(a))
		}
		return err
	}}
	functions[58] = function{"MPI_Gatherv", owner{commKind, 8, false}, func(a *Args) error {
		return comms.get(Handle(a[8])).collective(collGatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), false}, Ints{Addr(a[5]), false}, Handle(a[6]), a[7], comms.get(Handle(a[8]))))
	}}
	functions[59] = function{"MPI_Gatherv_c", owner{commKind, 8, false}, func(a *Args) error {
		return comms.get(Handle(a[8])).collective(collGatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), true}, Ints{Addr(a[5]), true}, Handle(a[6]), a[7], comms.get(Handle(a[8]))))
	}}
	functions[60] = function{"MPI_Gatherv_init", owner{commKind, 8, false}, func(a *Args) error {
		need(a[10], "request")
		r10, err := comms.get(Handle(a[8])).collectiveInit(collGatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), false}, Ints{Addr(a[5]), false}, Handle(a[6]), a[7], comms.get(Handle(a[8]))))
		if err == nil {
			*at[Handle](Addr(a[10])) = persistent(r10, owner{commKind, 8, false}.site(a))
		}
		return err
	}}
	functions[61] = function{"MPI_Gatherv_init_c", owner{commKind, 8, false}, func(a *Args) error {
		need(a[10], "request")
		r10, err := comms.get(Handle(a[8])).collectiveInit(collGatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), true}, Ints{Addr(a[5]), true}, Handle(a[6]), a[7], comms.get(Handle(a[8]))))
		if err == nil {
			*at[Handle](Addr(a[10])) = persistent(r10, owner{commKind, 8, false}.site(a))
		}
		return err
	}}
	functions[62] = function{"MPI_Iallgather", owner{commKind, 6, false}, func(a *Args) error {
		need(a[7], "request")
		r7 := comms.get(Handle(a[6])).startCollective(collAllgather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		*at[Handle](Addr(a[7])) = started(r7, owner{commKind, 6, false}.site(a))
		return nil
	}}
	functions[63] = function{"MPI_Iallgather_c", owner{commKind, 6, false}, func(a *Args) error {
		need(a[7], "request")
		r7 := comms.get(Handle(a[6])).startCollective(collAllgather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		*at[Handle](Addr(a[7])) = started(r7, owner{commKind, 6, false}.site(a))
		return nil
	}}
	functions[64] = function{"MPI_Iallgatherv", owner{commKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8 := comms.get(Handle(a[7])).startCollective(collAllgatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), false}, Ints{Addr(a[5]), false}, Handle(a[6]), comms.get(Handle(a[7]))))
		*at[Handle](Addr(a[8])) = started(r8, owner{commKind, 7, false}.site(a))
		return nil
	}}
	functions[65] = function{"MPI_Iallgatherv_c", owner{commKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8 := comms.get(Handle(a[7])).startCollective(collAllgatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), true}, Ints{Addr(a[5]), true}, Handle(a[6]), comms.get(Handle(a[7]))))
		*at[Handle](Addr(a[8])) = started(r8, owner{commKind, 7, false}.site(a))
		return nil
	}}
	functions[66] = function{"MPI_Iallreduce", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := comms.get(Handle(a[5])).startCollective(collAllreduce(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		*at[Handle](Addr(a[6])) = started(r6, owner{commKind, 5, false}.site(a))
		return nil
	}}
	functions[67] = function{"MPI_Iallreduce_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := comms.get(Handle(a[5])).startCollective(collAllreduce(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		*at[Handle](Addr(a[6])) = started(r6, owner{commKind, 5, false}.site(a))
		return nil
	}}
	functions[68] = function{"MPI_Ialltoall", owner{commKind, 6, false}, func(a *Args) error {
		need(a[7], "request")
		r7 := comms.get(Handle(a[6])).startCollective(collAlltoall(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		*at[Handle](Addr(a[7])) = started(r7, owner{commKind, 6, false}.site(a))
		return nil
	}}
	functions[69] = function{"MPI_Ialltoall_c", owner{commKind, 6, false}, func(a *Args) error {
		need(a[7], "request")
		r7 := comms.get(Handle(a[6])).startCollective(collAlltoall(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		*at[Handle](Addr(a[7])) = started(r7, owner{commKind, 6, false}.site(a))
		return nil
	}}
	functions[70] = function{"MPI_Ialltoallv", owner{commKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9 := comms.get(Handle(a[8])).startCollective(collAlltoallv(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Handle(a[3]), Addr(a[4]), Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false}, Handle(a[7]), comms.get(Handle(a[8]))))
		*at[Handle](Addr(a[9])) = started(r9, owner{commKind, 8, false}.site(a))
		return nil
	}}
	functions[71] = function{"MPI_Ialltoallv_c", owner{commKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9 := comms.get(Handle(a[8])).startCollective(collAlltoallv(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Handle(a[3]), Addr(a[4]), Ints{Addr(a[5]), true}, Ints{Addr(a[6]), true}, Handle(a[7]), comms.get(Handle(a[8]))))
		*at[Handle](Addr(a[9])) = started(r9, owner{commKind, 8, false}.site(a))
		return nil
	}}
	functions[72] = function{"MPI_Ialltoallw", owner{commKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9 := comms.get(Handle(a[8])).startCollective(collAlltoallw(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Addr(a[3]), Addr(a[4]), Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false}, Addr(a[7]), comms.get(Handle(a[8]))))
		*at[Handle](Addr(a[9])) = started(r9, owner{commKind, 8, false}.site(a))
		return nil
	}}
	functions[73] = function{"MPI_Ialltoallw_c", owner{commKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9 := comms.get(Handle(a[8])).startCollective(collAlltoallw(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Addr(a[3]), Addr(a[4]), Ints{Addr(a[5]), true}, Ints{Addr(a[6]), true}, Addr(a[7]), comms.get(Handle(a[8]))))
		*at[Handle](Addr(a[9])) = started(r9, owner{commKind, 8, false}.site(a))
		return nil
	}}
	functions[74] = function{"MPI_Ibarrier", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "request")
		r1 := comms.get(Handle(a[0])).startCollective(collBarrier())
		*at[Handle](Addr(a[1])) = started(r1, owner{commKind, 0, false}.site(a))
		return nil
	}}
	functions[75] = function{"MPI_Ibcast", owner{commKind, 4, false}, func(a *Args) error {
		need(a[5], "request")
		r5 := comms.get(Handle(a[4])).startCollective(collBcast(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], comms.get(Handle(a[4]))))
		*at[Handle](Addr(a[5])) = started(r5, owner{commKind, 4, false}.site(a))
		return nil
	}}
	functions[76] = function{"MPI_Ibcast_c", owner{commKind, 4, false}, func(a *Args) error {
		need(a[5], "request")
		r5 := comms.get(Handle(a[4])).startCollective(collBcast(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], comms.get(Handle(a[4]))))
		*at[Handle](Addr(a[5])) = started(r5, owner{commKind, 4, false}.site(a))
		return nil
	}}
	functions[77] = function{"MPI_Iexscan", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := comms.get(Handle(a[5])).startCollective(collExscan(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		*at[Handle](Addr(a[6])) = started(r6, owner{commKind, 5, false}.site(a))
		return nil
	}}
	functions[78] = function{"MPI_Iexscan_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := comms.get(Handle(a[5])).startCollective(collExscan(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		*at[Handle](Addr(a[6])) = started(r6, owner{commKind, 5, false}.site(a))
		return nil
	}}
	functions[79] = function{"MPI_Igather", owner{commKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8 := comms.get(Handle(a[7])).startCollective(collGather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], comms.get(Handle(a[7]))))
		*at[Handle](Addr(a[8])) = started(r8, owner{commKind, 7, false}.site(a))
		return nil
	}}
	functions[80] = function{"MPI_Igather_c", owner{commKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8 := comms.get(Handle(a[7])).startCollective(collGather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], comms.get(Handle(a[7]))))
		*at[Handle](Addr(a[8])) = started(r8, owner{commKind, 7, false}.site(a))
		return nil
	}}
	functions[81] = function{"MPI_Igatherv", owner{commKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9 := comms.get(Handle(a[8])).startCollective(collGatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), false}, Ints{Addr(a[5]), false}, Handle(a[6]), a[7], comms.get(Handle(a[8]))))
		*at[Handle](Addr(a[9])) = started(r9, owner{commKind, 8, false}.site(a))
		return nil
	}}
	functions[82] = function{"MPI_Igatherv_c", owner{commKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9 := comms.get(Handle(a[8])).startCollective(collGatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), true}, Ints{Addr(a[5]), true}, Handle(a[6]), a[7], comms.get(Handle(a[8]))))
		*at[Handle](Addr(a[9])) = started(r9, owner{commKind, 8, false}.site(a))
		return nil
	}}
	functions[83] = function{"MPI_Ineighbor_allgather", owner{commKind, 6, false}, func(a *Args) error {
		need(a[7], "request")
		r7 := comms.get(Handle(a[6])).startCollective(collNeighborAllgather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		*at[Handle](Addr(a[7])) = started(r7, owner{commKind, 6, false}.site(a))
		return nil
	}}
	functions[84] = function{"MPI_Ineighbor_allgather_c", owner{commKind, 6, false}, func(a *Args) error {
		need(a[7], "request")
		r7 := comms.get(Handle(a[6])).startCollective(collNeighborAllgather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		*at[Handle](Addr(a[7])) = started(r7, owner{commKind, 6, false}.site(a))
		return nil
	}}
	functions[85] = function{"MPI_Ineighbor_allgatherv", owner{commKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8 := comms.get(Handle(a[7])).startCollective(collNeighborAllgatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), false}, Ints{Addr(a[5]), false}, Handle(a[6]), comms.get(Handle(a[7]))))
		*at[Handle](Addr(a[8])) = started(r8, owner{commKind, 7, false}.site(a))
		return nil
	}}
	functions[86] = function{"MPI_Ineighbor_allgatherv_c", owner{commKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8 := comms.get(Handle(a[7])).startCollective(collNeighborAllgatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), true}, Ints{Addr(a[5]), true}, Handle(a[6]), comms.get(Handle(a[7]))))
		*at[Handle](Addr(a[8])) = started(r8, owner{commKind, 7, false}.site(a))
		return nil
	}}
	functions[87] = function{"MPI_Ineighbor_alltoall", owner{commKind, 6, false}, func(a *Args) error {
		need(a[7], "request")
		r7 := comms.get(Handle(a[6])).startCollective(collNeighborAlltoall(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		*at[Handle](Addr(a[7])) = started(r7, owner{commKind, 6, false}.site(a))
		return nil
	}}
	functions[88] = function{"MPI_Ineighbor_alltoall_c", owner{commKind, 6, false}, func(a *Args) error {
		need(a[7], "request")
		r7 := comms.get(Handle(a[6])).startCollective(collNeighborAlltoall(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		*at[Handle](Addr(a[7])) = started(r7, owner{commKind, 6, false}.site(a))
		return nil
	}}
	functions[89] = function{"MPI_Ineighbor_alltoallv", owner{commKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9 := comms.get(Handle(a[8])).startCollective(collNeighborAlltoallv(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Handle(a[3]), Addr(a[4]), Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false}, Handle(a[7]), comms.get(Handle(a[8]))))
		*at[Handle](Addr(a[9])) = started(r9, owner{commKind, 8, false}.site(a))
		return nil
	}}
	functions[90] = function{"MPI_Ineighbor_alltoallv_c", owner{commKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9 := comms.get(Handle(a[8])).startCollective(collNeighborAlltoallv(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Handle(a[3]), Addr(a[4]), Ints{Addr(a[5]), true}, Ints{Addr(a[6]), true}, Handle(a[7]), comms.get(Handle(a[8]))))
		*at[Handle](Addr(a[9])) = started(r9, owner{commKind, 8, false}.site(a))
		return nil
	}}
	functions[91] = function{"MPI_Ineighbor_alltoallw", owner{commKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9 := comms.get(Handle(a[8])).startCollective(collNeighborAlltoallw(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), true}, Addr(a[3]), Addr(a[4]), Ints{Addr(a[5]), false}, Ints{Addr(a[6]), true}, Addr(a[7]), comms.get(Handle(a[8]))))
		*at[Handle](Addr(a[9])) = started(r9, owner{commKind, 8, false}.site(a))
		return nil
	}}
	functions[92] = function{"MPI_Ineighbor_alltoallw_c", owner{commKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9 := comms.get(Handle(a[8])).startCollective(collNeighborAlltoallw(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Addr(a[3]), Addr(a[4]), Ints{Addr(a[5]), true}, Ints{Addr(a[6]), true}, Addr(a[7]), comms.get(Handle(a[8]))))
		*at[Handle](Addr(a[9])) = started(r9, owner{commKind, 8, false}.site(a))
		return nil
	}}
	functions[93] = function{"MPI_Ireduce", owner{commKind, 6, false}, func(a *Args) error {
		need(a[7], "request")
		r7 := comms.get(Handle(a[6])).startCollective(collReduce(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), a[5], comms.get(Handle(a[6]))))
		*at[Handle](Addr(a[7])) = started(r7, owner{commKind, 6, false}.site(a))
		return nil
	}}
	functions[94] = function{"MPI_Ireduce_c", owner{commKind, 6, false}, func(a *Args) error {
		need(a[7], "request")
		r7 := comms.get(Handle(a[6])).startCollective(collReduce(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), a[5], comms.get(Handle(a[6]))))
		*at[Handle](Addr(a[7])) = started(r7, owner{commKind, 6, false}.site(a))
		return nil
	}}
	functions[95] = function{"MPI_Ireduce_scatter", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := comms.get(Handle(a[5])).startCollective(collReduceScatter(Addr(a[0]), Addr(a[1]), Ints{Addr(a[2]), false}, Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		*at[Handle](Addr(a[6])) = started(r6, owner{commKind, 5, false}.site(a))
		return nil
	}}
	functions[96] = function{"MPI_Ireduce_scatter_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := comms.get(Handle(a[5])).startCollective(collReduceScatter(Addr(a[0]), Addr(a[1]), Ints{Addr(a[2]), true}, Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		*at[Handle](Addr(a[6])) = started(r6, owner{commKind, 5, false}.site(a))
		return nil
	}}
	functions[97] = function{"MPI_Ireduce_scatter_block", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := comms.get(Handle(a[5])).startCollective(collReduceScatterBlock(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		*at[Handle](Addr(a[6])) = started(r6, owner{commKind, 5, false}.site(a))
		return nil
	}}
	functions[98] = function{"MPI_Ireduce_scatter_block_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := comms.get(Handle(a[5])).startCollective(collReduceScatterBlock(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		*at[Handle](Addr(a[6])) = started(r6, owner{commKind, 5, false}.site(a))
		return nil
	}}
	functions[99] = function{"MPI_Iscan", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := comms.get(Handle(a[5])).startCollective(collScan(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		*at[Handle](Addr(a[6])) = started(r6, owner{commKind, 5, false}.site(a))
		return nil
	}}
	functions[100] = function{"MPI_Iscan_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := comms.get(Handle(a[5])).startCollective(collScan(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		*at[Handle](Addr(a[6])) = started(r6, owner{commKind, 5, false}.site(a))
		return nil
	}}
	functions[101] = function{"MPI_Iscatter", owner{commKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8 := comms.get(Handle(a[7])).startCollective(collScatter(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], comms.get(Handle(a[7]))))
		*at[Handle](Addr(a[8])) = started(r8, owner{commKind, 7, false}.site(a))
		return nil
	}}
	functions[102] = function{"MPI_Iscatter_c", owner{commKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8 := comms.get(Handle(a[7])).startCollective(collScatter(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], comms.get(Handle(a[7]))))
		*at[Handle](Addr(a[8])) = started(r8, owner{commKind, 7, false}.site(a))
		return nil
	}}
	functions[103] = function{"MPI_Iscatterv", owner{commKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9 := comms.get(Handle(a[8])).startCollective(collScatterv(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Handle(a[3]), Region{Addr(a[4]), a[5], Handle(a[6])}, a[7], comms.get(Handle(a[8]))))
		*at[Handle](Addr(a[9])) = started(r9, owner{commKind, 8, false}.site(a))
		return nil
	}}
	functions[104] = function{"MPI_Iscatterv_c", owner{commKind, 8, false}, func(a *Args) error {
		need(a[9], "request")
		r9 := comms.get(Handle(a[8])).startCollective(collScatterv(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Handle(a[3]), Region{Addr(a[4]), a[5], Handle(a[6])}, a[7], comms.get(Handle(a[8]))))
		*at[Handle](Addr(a[9])) = started(r9, owner{commKind, 8, false}.site(a))
		return nil
	}}
	functions[105] = function{"MPI_Neighbor_allgather", owner{commKind, 6, false}, func(a *Args) error {
		return comms.get(Handle(a[6])).collective(collNeighborAllgather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
	}}
	functions[106] = function{"MPI_Neighbor_allgather_c", owner{commKind, 6, false}, func(a *Args) error {
		return comms.get(Handle(a[6])).collective(collNeighborAllgather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
	}}
	functions[107] = function{"MPI_Neighbor_allgather_init", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := comms.get(Handle(a[6])).collectiveInit(collNeighborAllgather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[108] = function{"MPI_Neighbor_allgather_init_c", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := comms.get(Handle(a[6])).collectiveInit(collNeighborAllgather(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[109] = function{"MPI_Neighbor_allgatherv", owner{commKind, 7, false}, func(a *Args) error {
		return comms.get(Handle(a[7])).collective(collNeighborAllgatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), false}, Ints{Addr(a[5]), false}, Handle(a[6]), comms.get(Handle(a[7]))))
	}}
	functions[110] = function{"MPI_Neighbor_allgatherv_c", owner{commKind, 7, false}, func(a *Args) error {
		return comms.get(Handle(a[7])).collective(collNeighborAllgatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), true}, Ints{Addr(a[5]), true}, Handle(a[6]), comms.get(Handle(a[7]))))
	}}
	functions[111] = function{"MPI_Neighbor_allgatherv_init", owner{commKind, 7, false}, func(a *Args) error {
		need(a[9], "request")
		r9, err := comms.get(Handle(a[7])).collectiveInit(collNeighborAllgatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), false}, Ints{Addr(a[5]), false}, Handle(a[6]), comms.get(Handle(a[7]))))
		if err == nil {
			*at[Handle](Addr(a[9])) = persistent(r9, owner{commKind, 7, false}.site(a))
		}
		return err
	}}
	functions[112] = function{"MPI_Neighbor_allgatherv_init_c", owner{commKind, 7, false}, func(a *Args) error {
		need(a[9], "request")
		r9, err := comms.get(Handle(a[7])).collectiveInit(collNeighborAllgatherv(Region{Addr(a[0]), a[1], Handle(a[2])}, Addr(a[3]), Ints{Addr(a[4]), true}, Ints{Addr(a[5]), true}, Handle(a[6]), comms.get(Handle(a[7]))))
		if err == nil {
			*at[Handle](Addr(a[9])) = persistent(r9, owner{commKind, 7, false}.site(a))
		}
		return err
	}}
	functions[113] = function{"MPI_Neighbor_alltoall", owner{commKind, 6, false}, func(a *Args) error {
		return comms.get(Handle(a[6])).collective(collNeighborAlltoall(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
	}}
	functions[114] = function{"MPI_Neighbor_alltoall_c", owner{commKind, 6, false}, func(a *Args) error {
		return comms.get(Handle(a[6])).collective(collNeighborAlltoall(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
	}}
	functions[115] = function{"MPI_Neighbor_alltoall_init", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := comms.get(Handle(a[6])).collectiveInit(collNeighborAlltoall(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[116] = function{"MPI_Neighbor_alltoall_init_c", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := comms.get(Handle(a[6])).collectiveInit(collNeighborAlltoall(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, comms.get(Handle(a[6]))))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[117] = function{"MPI_Neighbor_alltoallv", owner{commKind, 8, false}, func(a *Args) error {
		return comms.get(Handle(a[8])).collective(collNeighborAlltoallv(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Handle(a[3]), Addr(a[4]), Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false}, Handle(a[7]), comms.get(Handle(a[8]))))
	}}
	functions[118] = function{"MPI_Neighbor_alltoallv_c", owner{commKind, 8, false}, func(a *Args) error {
		return comms.get(Handle(a[8])).collective(collNeighborAlltoallv(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Handle(a[3]), Addr(a[4]), Ints{Addr(a[5]), true}, Ints{Addr(a[6]), true}, Handle(a[7]), comms.get(Handle(a[8]))))
	}}
	functions[119] = function{"MPI_Neighbor_alltoallv_init", owner{commKind, 8, false}, func(a *Args) error {
		need(a[10], "request")
		r10, err := comms.get(Handle(a[8])).collectiveInit(collNeighborAlltoallv(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Handle(a[3]), Addr(a[4]), Ints{Addr(a[5]), false}, Ints{Addr(a[6]), false}, Handle(a[7]), comms.get(Handle(a[8]))))
		if err == nil {
			*at[Handle](Addr(a[10])) = persistent(r10, owner{commKind, 8, false}.site(a))
		}
		return err
	}}
	functions[120] = function{"MPI_Neighbor_alltoallv_init_c", owner{commKind, 8, false}, func(a *Args) error {
		need(a[10], "request")
		r10, err := comms.get(Handle(a[8])).collectiveInit(collNeighborAlltoallv(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Handle(a[3]), Addr(a[4]), Ints{Addr(a[5]), true}, Ints{Addr(a[6]), true}, Handle(a[7]), comms.get(Handle(a[8]))))
		if err == nil {
			*at[Handle](Addr(a[10])) = persistent(r10, owner{commKind, 8, false}.site(a))
		}
		return err
	}}
	functions[121] = function{"MPI_Neighbor_alltoallw", owner{commKind, 8, false}, func(a *Args) error {
		return comms.get(Handle(a[8])).collective(collNeighborAlltoallw(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), true}, Addr(a[3]), Addr(a[4]), Ints{Addr(a[5]), false}, Ints{Addr(a[6]), true}, Addr(a[7]), comms.get(Handle(a[8]))))
	}}
	functions[122] = function{"MPI_Neighbor_alltoallw_c", owner{commKind, 8, false}, func(a *Args) error {
		return comms.get(Handle(a[8])).collective(collNeighborAlltoallw(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Addr(a[3]), Addr(a[4]), Ints{Addr(a[5]), true}, Ints{Addr(a[6]), true}, Addr(a[7]), comms.get(Handle(a[8]))))
	}}
	functions[123] = function{"MPI_Neighbor_alltoallw_init", owner{commKind, 8, false}, func(a *Args) error {
		need(a[10], "request")
		r10, err := comms.get(Handle(a[8])).collectiveInit(collNeighborAlltoallw(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), true}, Addr(a[3]), Addr(a[4]), Ints{Addr(a[5]), false}, Ints{Addr(a[6]), true}, Addr(a[7]), comms.get(Handle(a[8]))))
		if err == nil {
			*at[Handle](Addr(a[10])) = persistent(r10, owner{commKind, 8, false}.site(a))
		}
		return err
	}}
	functions[124] = function{"MPI_Neighbor_alltoallw_init_c", owner{commKind, 8, false}, func(a *Args) error {
		need(a[10], "request")
		r10, err := comms.get(Handle(a[8])).collectiveInit(collNeighborAlltoallw(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Addr(a[3]), Addr(a[4]), Ints{Addr(a[5]), true}, Ints{Addr(a[6]), true}, Addr(a[7]), comms.get(Handle(a[8]))))
		if err == nil {
			*at[Handle](Addr(a[10])) = persistent(r10, owner{commKind, 8, false}.site(a))
		}
		return err
	}}
	functions[125] = function{"MPI_Reduce", owner{commKind, 6, false}, func(a *Args) error {
		return comms.get(Handle(a[6])).collective(collReduce(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), a[5], comms.get(Handle(a[6]))))
	}}
	functions[126] = function{"MPI_Reduce_c", owner{commKind, 6, false}, func(a *Args) error {
		return comms.get(Handle(a[6])).collective(collReduce(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), a[5], comms.get(Handle(a[6]))))
	}}
	functions[127] = function{"MPI_Reduce_init", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := comms.get(Handle(a[6])).collectiveInit(collReduce(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), a[5], comms.get(Handle(a[6]))))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[128] = function{"MPI_Reduce_init_c", owner{commKind, 6, false}, func(a *Args) error {
		need(a[8], "request")
		r8, err := comms.get(Handle(a[6])).collectiveInit(collReduce(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), a[5], comms.get(Handle(a[6]))))
		if err == nil {
			*at[Handle](Addr(a[8])) = persistent(r8, owner{commKind, 6, false}.site(a))
		}
		return err
	}}
	functions[129] = function{"MPI_Reduce_scatter", owner{commKind, 5, false}, func(a *Args) error {
		return comms.get(Handle(a[5])).collective(collReduceScatter(Addr(a[0]), Addr(a[1]), Ints{Addr(a[2]), false}, Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
	}}
	functions[130] = function{"MPI_Reduce_scatter_c", owner{commKind, 5, false}, func(a *Args) error {
		return comms.get(Handle(a[5])).collective(collReduceScatter(Addr(a[0]), Addr(a[1]), Ints{Addr(a[2]), true}, Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
	}}
	functions[131] = function{"MPI_Reduce_scatter_block", owner{commKind, 5, false}, func(a *Args) error {
		return comms.get(Handle(a[5])).collective(collReduceScatterBlock(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
	}}
	functions[132] = function{"MPI_Reduce_scatter_block_c", owner{commKind, 5, false}, func(a *Args) error {
		return comms.get(Handle(a[5])).collective(collReduceScatterBlock(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
	}}
	functions[133] = function{"MPI_Reduce_scatter_block_init", owner{commKind, 5, false}, func(a *Args) error {
		need(a[7], "request")
		r7, err := comms.get(Handle(a[5])).collectiveInit(collReduceScatterBlock(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		if err == nil {
			*at[Handle](Addr(a[7])) = persistent(r7, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[134] = function{"MPI_Reduce_scatter_block_init_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[7], "request")
		r7, err := comms.get(Handle(a[5])).collectiveInit(collReduceScatterBlock(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		if err == nil {
			*at[Handle](Addr(a[7])) = persistent(r7, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[135] = function{"MPI_Reduce_scatter_init", owner{commKind, 5, false}, func(a *Args) error {
		need(a[7], "request")
		r7, err := comms.get(Handle(a[5])).collectiveInit(collReduceScatter(Addr(a[0]), Addr(a[1]), Ints{Addr(a[2]), false}, Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		if err == nil {
			*at[Handle](Addr(a[7])) = persistent(r7, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[136] = function{"MPI_Reduce_scatter_init_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[7], "request")
		r7, err := comms.get(Handle(a[5])).collectiveInit(collReduceScatter(Addr(a[0]), Addr(a[1]), Ints{Addr(a[2]), true}, Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		if err == nil {
			*at[Handle](Addr(a[7])) = persistent(r7, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[137] = function{"MPI_Scan", owner{commKind, 5, false}, func(a *Args) error {
		return comms.get(Handle(a[5])).collective(collScan(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
	}}
	functions[138] = function{"MPI_Scan_c", owner{commKind, 5, false}, func(a *Args) error {
		return comms.get(Handle(a[5])).collective(collScan(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
	}}
	functions[139] = function{"MPI_Scan_init", owner{commKind, 5, false}, func(a *Args) error {
		need(a[7], "request")
		r7, err := comms.get(Handle(a[5])).collectiveInit(collScan(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		if err == nil {
			*at[Handle](Addr(a[7])) = persistent(r7, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[140] = function{"MPI_Scan_init_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[7], "request")
		r7, err := comms.get(Handle(a[5])).collectiveInit(collScan(Addr(a[0]), Addr(a[1]), a[2], Handle(a[3]), Handle(a[4]), comms.get(Handle(a[5]))))
		if err == nil {
			*at[Handle](Addr(a[7])) = persistent(r7, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[141] = function{"MPI_Scatter", owner{commKind, 7, false}, func(a *Args) error {
		return comms.get(Handle(a[7])).collective(collScatter(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], comms.get(Handle(a[7]))))
	}}
	functions[142] = function{"MPI_Scatter_c", owner{commKind, 7, false}, func(a *Args) error {
		return comms.get(Handle(a[7])).collective(collScatter(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], comms.get(Handle(a[7]))))
	}}
	functions[143] = function{"MPI_Scatter_init", owner{commKind, 7, false}, func(a *Args) error {
		need(a[9], "request")
		r9, err := comms.get(Handle(a[7])).collectiveInit(collScatter(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], comms.get(Handle(a[7]))))
		if err == nil {
			*at[Handle](Addr(a[9])) = persistent(r9, owner{commKind, 7, false}.site(a))
		}
		return err
	}}
	functions[144] = function{"MPI_Scatter_init_c", owner{commKind, 7, false}, func(a *Args) error {
		need(a[9], "request")
		r9, err := comms.get(Handle(a[7])).collectiveInit(collScatter(Region{Addr(a[0]), a[1], Handle(a[2])}, Region{Addr(a[3]), a[4], Handle(a[5])}, a[6], comms.get(Handle(a[7]))))
		if err == nil {
			*at[Handle](Addr(a[9])) = persistent(r9, owner{commKind, 7, false}.site(a))
		}
		return err
	}}
	functions[145] = function{"MPI_Scatterv", owner{commKind, 8, false}, func(a *Args) error {
		return comms.get(Handle(a[8])).collective(collScatterv(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Handle(a[3]), Region{Addr(a[4]), a[5], Handle(a[6])}, a[7], comms.get(Handle(a[8]))))
	}}
	functions[146] = function{"MPI_Scatterv_c", owner{commKind, 8, false}, func(a *Args) error {
		return comms.get(Handle(a[8])).collective(collScatterv(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Handle(a[3]), Region{Addr(a[4]), a[5], Handle(a[6])}, a[7], comms.get(Handle(a[8]))))
	}}
	functions[147] = function{"MPI_Scatterv_init", owner{commKind, 8, false}, func(a *Args) error {
		need(a[10], "request")
		r10, err := comms.get(Handle(a[8])).collectiveInit(collScatterv(Addr(a[0]), Ints{Addr(a[1]), false}, Ints{Addr(a[2]), false}, Handle(a[3]), Region{Addr(a[4]), a[5], Handle(a[6])}, a[7], comms.get(Handle(a[8]))))
		if err == nil {
			*at[Handle](Addr(a[10])) = persistent(r10, owner{commKind, 8, false}.site(a))
		}
		return err
	}}
	functions[148] = function{"MPI_Scatterv_init_c", owner{commKind, 8, false}, func(a *Args) error {
		need(a[10], "request")
		r10, err := comms.get(Handle(a[8])).collectiveInit(collScatterv(Addr(a[0]), Ints{Addr(a[1]), true}, Ints{Addr(a[2]), true}, Handle(a[3]), Region{Addr(a[4]), a[5], Handle(a[6])}, a[7], comms.get(Handle(a[8]))))
		if err == nil {
			*at[Handle](Addr(a[10])) = persistent(r10, owner{commKind, 8, false}.site(a))
		}
		return err
	}}
}

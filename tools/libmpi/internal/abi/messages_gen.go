// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[434] = function{"MPI_Bsend", owner{commKind, 5, false}, func(a *Args) error {
		return mpiBsend(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
	}}
	functions[435] = function{"MPI_Bsend_c", owner{commKind, 5, false}, func(a *Args) error {
		return mpiBsend(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
	}}
	functions[436] = function{"MPI_Bsend_init", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6, err := mpiBsendInit(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
		if err == nil {
			*at[Handle](Addr(a[6])) = persistent(r6, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[437] = function{"MPI_Bsend_init_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6, err := mpiBsendInit(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
		if err == nil {
			*at[Handle](Addr(a[6])) = persistent(r6, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[438] = function{"MPI_Buffer_attach", owner{}, func(a *Args) error {
		mpiBufferAttach(Addr(a[0]), a[1])
		return nil
	}}
	functions[439] = function{"MPI_Buffer_attach_c", owner{}, func(a *Args) error {
		mpiBufferAttach(Addr(a[0]), a[1])
		return nil
	}}
	functions[440] = function{"MPI_Buffer_detach", owner{}, func(a *Args) error {
		need(a[0], "buffer_addr")
		need(a[1], "size")
		r0, r1, err := mpiBufferDetach()
		if err == nil {
			*at[Addr](Addr(a[0])) = r0
			Ints{Addr(a[1]), false}.set(r1)
		}
		return err
	}}
	functions[441] = function{"MPI_Buffer_detach_c", owner{}, func(a *Args) error {
		need(a[0], "buffer_addr")
		need(a[1], "size")
		r0, r1, err := mpiBufferDetach()
		if err == nil {
			*at[Addr](Addr(a[0])) = r0
			Ints{Addr(a[1]), true}.set(r1)
		}
		return err
	}}
	functions[442] = function{"MPI_Buffer_flush", owner{}, func(a *Args) error {
		return mpiBufferFlush()
	}}
	functions[443] = function{"MPI_Buffer_iflush", owner{}, func(a *Args) error {
		need(a[0], "request")
		r0 := mpiBufferIflush()
		*at[Handle](Addr(a[0])) = started(r0, owner{}.site(a))
		return nil
	}}
	functions[444] = function{"MPI_Comm_attach_buffer", owner{commKind, 0, false}, func(a *Args) error {
		mpiCommAttachBuffer(comms.get(Handle(a[0])), Addr(a[1]), a[2])
		return nil
	}}
	functions[445] = function{"MPI_Comm_attach_buffer_c", owner{commKind, 0, false}, func(a *Args) error {
		mpiCommAttachBuffer(comms.get(Handle(a[0])), Addr(a[1]), a[2])
		return nil
	}}
	functions[446] = function{"MPI_Comm_detach_buffer", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "buffer_addr")
		need(a[2], "size")
		r1, r2, err := mpiCommDetachBuffer(comms.get(Handle(a[0])))
		if err == nil {
			*at[Addr](Addr(a[1])) = r1
			Ints{Addr(a[2]), false}.set(r2)
		}
		return err
	}}
	functions[447] = function{"MPI_Comm_detach_buffer_c", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "buffer_addr")
		need(a[2], "size")
		r1, r2, err := mpiCommDetachBuffer(comms.get(Handle(a[0])))
		if err == nil {
			*at[Addr](Addr(a[1])) = r1
			Ints{Addr(a[2]), true}.set(r2)
		}
		return err
	}}
	functions[448] = function{"MPI_Comm_flush_buffer", owner{commKind, 0, false}, func(a *Args) error {
		return mpiCommFlushBuffer(comms.get(Handle(a[0])))
	}}
	functions[449] = function{"MPI_Comm_iflush_buffer", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "request")
		r1 := mpiCommIflushBuffer(comms.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = started(r1, owner{commKind, 0, false}.site(a))
		return nil
	}}
	functions[450] = function{"MPI_Ibsend", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := mpiIbsend(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
		*at[Handle](Addr(a[6])) = started(r6, owner{commKind, 5, false}.site(a))
		return nil
	}}
	functions[451] = function{"MPI_Ibsend_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := mpiIbsend(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
		*at[Handle](Addr(a[6])) = started(r6, owner{commKind, 5, false}.site(a))
		return nil
	}}
	functions[452] = function{"MPI_Improbe", owner{commKind, 2, false}, func(a *Args) error {
		return mpiImprobe(a[0], a[1], comms.get(Handle(a[2])), Ints{Addr(a[3]), false}, required[Handle](a[4]), at[Status](Addr(a[5])))
	}}
	functions[453] = function{"MPI_Imrecv", owner{}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiImrecv(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), required[Handle](a[3]))
		*at[Handle](Addr(a[4])) = r4
		return nil
	}}
	functions[454] = function{"MPI_Imrecv_c", owner{}, func(a *Args) error {
		need(a[4], "request")
		r4 := mpiImrecv(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), required[Handle](a[3]))
		*at[Handle](Addr(a[4])) = r4
		return nil
	}}
	functions[455] = function{"MPI_Iprobe", owner{commKind, 2, false}, func(a *Args) error {
		return mpiIprobe(a[0], a[1], comms.get(Handle(a[2])), Ints{Addr(a[3]), false}, at[Status](Addr(a[4])))
	}}
	functions[456] = function{"MPI_Irecv", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := mpiIrecv(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
		*at[Handle](Addr(a[6])) = r6
		return nil
	}}
	functions[457] = function{"MPI_Irecv_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := mpiIrecv(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
		*at[Handle](Addr(a[6])) = r6
		return nil
	}}
	functions[458] = function{"MPI_Irsend", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := mpiIsend(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
		*at[Handle](Addr(a[6])) = r6
		return nil
	}}
	functions[459] = function{"MPI_Irsend_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := mpiIsend(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
		*at[Handle](Addr(a[6])) = r6
		return nil
	}}
	functions[460] = function{"MPI_Isend", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := mpiIsend(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
		*at[Handle](Addr(a[6])) = r6
		return nil
	}}
	functions[461] = function{"MPI_Isend_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := mpiIsend(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
		*at[Handle](Addr(a[6])) = r6
		return nil
	}}
	functions[462] = function{"MPI_Isendrecv", owner{commKind, 10, false}, func(a *Args) error {
		need(a[11], "request")
		r11 := mpiIsendrecv(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], Region{Addr(a[5]), a[6], Handle(a[7])}.buffer(), a[8], a[9], comms.get(Handle(a[10])))
		*at[Handle](Addr(a[11])) = started(r11, owner{commKind, 10, false}.site(a))
		return nil
	}}
	functions[463] = function{"MPI_Isendrecv_c", owner{commKind, 10, false}, func(a *Args) error {
		need(a[11], "request")
		r11 := mpiIsendrecv(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], Region{Addr(a[5]), a[6], Handle(a[7])}.buffer(), a[8], a[9], comms.get(Handle(a[10])))
		*at[Handle](Addr(a[11])) = started(r11, owner{commKind, 10, false}.site(a))
		return nil
	}}
	functions[464] = function{"MPI_Isendrecv_replace", owner{commKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8 := mpiIsendrecvReplace(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], a[5], a[6], comms.get(Handle(a[7])))
		*at[Handle](Addr(a[8])) = started(r8, owner{commKind, 7, false}.site(a))
		return nil
	}}
	functions[465] = function{"MPI_Isendrecv_replace_c", owner{commKind, 7, false}, func(a *Args) error {
		need(a[8], "request")
		r8 := mpiIsendrecvReplace(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], a[5], a[6], comms.get(Handle(a[7])))
		*at[Handle](Addr(a[8])) = started(r8, owner{commKind, 7, false}.site(a))
		return nil
	}}
	functions[466] = function{"MPI_Issend", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := mpiIssend(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
		*at[Handle](Addr(a[6])) = r6
		return nil
	}}
	functions[467] = function{"MPI_Issend_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6 := mpiIssend(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
		*at[Handle](Addr(a[6])) = r6
		return nil
	}}
	functions[468] = function{"MPI_Mprobe", owner{commKind, 2, false}, func(a *Args) error {
		need(a[3], "message")
		r3, r4 := mpiMprobe(a[0], a[1], comms.get(Handle(a[2])))
		at[Status](Addr(a[4])).set(r4)
		*at[Handle](Addr(a[3])) = r3
		return nil
	}}
	functions[469] = function{"MPI_Mrecv", owner{}, func(a *Args) error {
		return mpiMrecv(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), required[Handle](a[3]), at[Status](Addr(a[4])))
	}}
	functions[470] = function{"MPI_Mrecv_c", owner{}, func(a *Args) error {
		return mpiMrecv(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), required[Handle](a[3]), at[Status](Addr(a[4])))
	}}
	functions[471] = function{"MPI_Probe", owner{commKind, 2, false}, func(a *Args) error {
		r3, err := mpiProbe(a[0], a[1], comms.get(Handle(a[2])))
		at[Status](Addr(a[3])).set(r3)
		return err
	}}
	functions[472] = function{"MPI_Recv", owner{commKind, 5, false}, func(a *Args) error {
		r6, err := mpiRecv(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
		at[Status](Addr(a[6])).set(r6)
		return err
	}}
	functions[473] = function{"MPI_Recv_c", owner{commKind, 5, false}, func(a *Args) error {
		r6, err := mpiRecv(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
		at[Status](Addr(a[6])).set(r6)
		return err
	}}
	functions[474] = function{"MPI_Recv_init", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6, err := mpiRecvInit(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
		if err == nil {
			*at[Handle](Addr(a[6])) = persistent(r6, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[475] = function{"MPI_Recv_init_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6, err := mpiRecvInit(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
		if err == nil {
			*at[Handle](Addr(a[6])) = persistent(r6, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[476] = function{"MPI_Rsend", owner{commKind, 5, false}, func(a *Args) error {
		return mpiSend(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
	}}
	functions[477] = function{"MPI_Rsend_c", owner{commKind, 5, false}, func(a *Args) error {
		return mpiSend(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
	}}
	functions[478] = function{"MPI_Rsend_init", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6, err := mpiSendInit(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
		if err == nil {
			*at[Handle](Addr(a[6])) = persistent(r6, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[479] = function{"MPI_Rsend_init_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6, err := mpiSendInit(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
		if err == nil {
			*at[Handle](Addr(a[6])) = persistent(r6, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[480] = function{"MPI_Send", owner{commKind, 5, false}, func(a *Args) error {
		return mpiSend(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
	}}
	functions[481] = function{"MPI_Send_c", owner{commKind, 5, false}, func(a *Args) error {
		return mpiSend(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
	}}
	functions[482] = function{"MPI_Send_init", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6, err := mpiSendInit(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
		if err == nil {
			*at[Handle](Addr(a[6])) = persistent(r6, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[483] = function{"MPI_Send_init_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6, err := mpiSendInit(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
		if err == nil {
			*at[Handle](Addr(a[6])) = persistent(r6, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[484] = function{"MPI_Sendrecv", owner{commKind, 10, false}, func(a *Args) error {
		r11, err := mpiSendrecv(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], Region{Addr(a[5]), a[6], Handle(a[7])}.buffer(), a[8], a[9], comms.get(Handle(a[10])))
		at[Status](Addr(a[11])).set(r11)
		return err
	}}
	functions[485] = function{"MPI_Sendrecv_c", owner{commKind, 10, false}, func(a *Args) error {
		r11, err := mpiSendrecv(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], Region{Addr(a[5]), a[6], Handle(a[7])}.buffer(), a[8], a[9], comms.get(Handle(a[10])))
		at[Status](Addr(a[11])).set(r11)
		return err
	}}
	functions[486] = function{"MPI_Sendrecv_replace", owner{commKind, 7, false}, func(a *Args) error {
		r8, err := mpiSendrecvReplace(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], a[5], a[6], comms.get(Handle(a[7])))
		at[Status](Addr(a[8])).set(r8)
		return err
	}}
	functions[487] = function{"MPI_Sendrecv_replace_c", owner{commKind, 7, false}, func(a *Args) error {
		r8, err := mpiSendrecvReplace(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], a[5], a[6], comms.get(Handle(a[7])))
		at[Status](Addr(a[8])).set(r8)
		return err
	}}
	functions[488] = function{"MPI_Ssend", owner{commKind, 5, false}, func(a *Args) error {
		return mpiSsend(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
	}}
	functions[489] = function{"MPI_Ssend_c", owner{commKind, 5, false}, func(a *Args) error {
		return mpiSsend(Region{Addr(a[0]), a[1], Handle(a[2])}, a[3], a[4], comms.get(Handle(a[5])))
	}}
	functions[490] = function{"MPI_Ssend_init", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6, err := mpiSsendInit(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
		if err == nil {
			*at[Handle](Addr(a[6])) = persistent(r6, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
	functions[491] = function{"MPI_Ssend_init_c", owner{commKind, 5, false}, func(a *Args) error {
		need(a[6], "request")
		r6, err := mpiSsendInit(Region{Addr(a[0]), a[1], Handle(a[2])}.buffer(), a[3], a[4], comms.get(Handle(a[5])))
		if err == nil {
			*at[Handle](Addr(a[6])) = persistent(r6, owner{commKind, 5, false}.site(a))
		}
		return err
	}}
}

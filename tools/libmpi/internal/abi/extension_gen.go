// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[692] = function{"MPIX_Comm_ack_failed", owner{commKind, 0, false}, func(a *Args) error {
		need(a[2], "num_acked")
		r2 := mpiCommAckFailed(comms.get(Handle(a[0])), a[1])
		Ints{Addr(a[2]), false}.set(r2)
		return nil
	}}
	functions[693] = function{"MPIX_Comm_agree", owner{commKind, 0, false}, func(a *Args) error {
		return mpiCommAgree(comms.get(Handle(a[0])), Addr(a[1]))
	}}
	functions[694] = function{"MPIX_Comm_failure_ack", owner{commKind, 0, false}, func(a *Args) error {
		mpiCommFailureAck(comms.get(Handle(a[0])))
		return nil
	}}
	functions[695] = function{"MPIX_Comm_failure_get_acked", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "failedgrp")
		r1, err := mpiCommFailureGetAcked(comms.get(Handle(a[0])))
		if err == nil {
			*at[Handle](Addr(a[1])) = newGroup(r1)
		}
		return err
	}}
	functions[696] = function{"MPIX_Comm_get_failed", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "failedgrp")
		r1, err := mpiCommGetFailed(comms.get(Handle(a[0])))
		if err == nil {
			*at[Handle](Addr(a[1])) = newGroup(r1)
		}
		return err
	}}
	functions[697] = function{"MPIX_Comm_iagree", owner{commKind, 0, false}, func(a *Args) error {
		need(a[2], "request")
		r2 := mpiCommIagree(comms.get(Handle(a[0])), Addr(a[1]))
		*at[Handle](Addr(a[2])) = started(r2, owner{commKind, 0, false}.site(a))
		return nil
	}}
	functions[698] = function{"MPIX_Comm_is_revoked", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "flag")
		r1, err := mpiCommIsRevoked(comms.get(Handle(a[0])))
		if err == nil {
			*at[int32](Addr(a[1])) = flag(r1)
		}
		return err
	}}
	functions[699] = function{"MPIX_Comm_ishrink", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "newcomm")
		need(a[2], "request")
		r1, r2 := mpiCommIshrink(comms.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = comms.handleOf(r1)
		*at[Handle](Addr(a[2])) = started(r2, owner{commKind, 0, false}.site(a))
		return nil
	}}
	functions[700] = function{"MPIX_Comm_revoke", owner{commKind, 0, false}, func(a *Args) error {
		return mpiCommRevoke(comms.get(Handle(a[0])))
	}}
	functions[701] = function{"MPIX_Comm_shrink", owner{commKind, 0, false}, func(a *Args) error {
		need(a[1], "newcomm")
		r1, err := mpiCommShrink(comms.get(Handle(a[0])))
		*at[Handle](Addr(a[1])) = comms.handleOf(r1)
		return err
	}}
	functions[702] = function{"MPIX_Region_begin", owner{}, func(a *Args) error {
		mpiRegionBegin(Addr(a[0]).text())
		return nil
	}}
	functions[703] = function{"MPIX_Region_end", owner{}, func(a *Args) error {
		mpiRegionEnd()
		return nil
	}}
}

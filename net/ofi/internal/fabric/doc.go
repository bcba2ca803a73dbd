// Package fabric is as much of libfabric as the ofi transport needs: one reliable,
// unconnected endpoint, with its buffers. The library is loaded at run time, without cgo.
//
// Providers differ in what they demand of their callers. This package meets all such
// demands all the time, so that every provider runs the same code:
//
//	FI_MR_LOCAL              every buffer is registered, and comes with its descriptor
//	FI_MR_VIRT_ADDR          Region.Remote gives an address or an offset
//	FI_MR_ALLOCATED          only mapped memory is registered, and no stale region is used
//	FI_MR_PROV_KEY           a key is read back from its region; one that we choose is random
//	FI_MR_ENDPOINT           a region is bound and enabled, and closed before the endpoint
//	FI_CONTEXT, FI_CONTEXT2  each slot has a context of the larger size, outside Go's heap
//	FI_RX_CQ_DATA            no operation carries remote completion data
//	FI_ASYNC_IOV, iov_limit  every operation has one segment
//	FI_THREAD_DOMAIN         one mutex covers every call
//	FI_PROGRESS_MANUAL       Poll and Rest make progress
//	sizes and depths         slots are no larger and no more than the provider allows
//
// Completions may come in any order.
//
// FI_MSG_PREFIX is not offered. Only datagram endpoints need it, but efa takes it up when it
// can, and then skips a prefix in the buffers of reads and writes too, which have none.
package fabric

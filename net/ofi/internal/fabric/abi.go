package fabric

import "structs"

// These are the parts of libfabric's ABI that we use, under its own names, which
// TestLayouts holds against the installed headers. The library only ever appends to a
// struct. Those that it allocates stop here at the last field that we need, and those
// that we allocate end in spare zeros.

// A function is a pointer to one in C.
type function uintptr

// An Address names a peer to one Endpoint.
type Address uint64

// Capabilities, and flags of operations.
const (
	fiMsg              = 1 << 1
	fiRMA              = 1 << 2
	fiRead             = 1 << 8
	fiWrite            = 1 << 9
	fiRecv             = 1 << 10
	fiSend             = 1 << 11
	fiRemoteRead       = 1 << 12
	fiRemoteWrite      = 1 << 13
	fiCompletion       = 1 << 24
	fiTransmitComplete = 1 << 27
	fiDeliveryComplete = 1 << 28
	fiLocalComm        = 1 << 51
	fiRemoteComm       = 1 << 52
)

// Modes.
const (
	fiContext2 = 1 << 52
	fiRxCQData = 1 << 56
	fiAsyncIOV = 1 << 57
	fiContext  = 1 << 59
)

// Modes of registration.
const (
	fiMRBasic     = 1 << 0
	fiMRLocal     = 1 << 2
	fiMRVirtAddr  = 1 << 4
	fiMRAllocated = 1 << 5
	fiMRProvKey   = 1 << 6
	fiMREndpoint  = 1 << 9
)

// Values of enumerations.
const (
	fiSockaddr       = 1
	fiSockaddrIn     = 2
	fiSockaddrIn6    = 3
	fiEpRDM          = 3
	fiThreadDomain   = 3
	fiProgressManual = 2
	fiRMEnabled      = 2
	fiOrderSAS       = 1 << 8
	fiCQFormatMsg    = 2
	fiWaitNone       = 0
	fiWaitFD         = 3
	fiGetwait        = 5
	fiEnable         = 6
	fiEavail         = 259
	fiEnokey         = 266
	fiAddrUnspec     = 1<<64 - 1
	fiKeyNotavail    = 1<<64 - 1
)

type fiInfo struct {
	_                       structs.HostLayout
	next                    *fiInfo
	caps, mode              uint64
	addrFormat              uint32
	srcAddrlen, destAddrlen uintptr
	srcAddr, destAddr       *byte
	handle                  uintptr
	txAttr                  *fiTxAttr
	rxAttr                  *fiRxAttr
	epAttr                  *fiEpAttr
	domainAttr              *fiDomainAttr
	fabricAttr              *fiFabricAttr
}

type fiTxAttr struct {
	_                                        structs.HostLayout
	caps, mode, opFlags, msgOrder, compOrder uint64
	injectSize, size                         uintptr
}

type fiRxAttr struct {
	_                                        structs.HostLayout
	caps, mode, opFlags, msgOrder, compOrder uint64
	totalBufferedRecv, size                  uintptr
}

type fiEpAttr struct {
	_                         structs.HostLayout
	kind                      uint32
	protocol, protocolVersion uint32
	maxMsgSize                uintptr
}

type fiDomainAttr struct {
	_                                        structs.HostLayout
	domain                                   uintptr
	name                                     *byte
	threading, controlProgress, dataProgress uint32
	resourceMgmt, avType, mrMode             uint32
	mrKeySize                                uintptr
}

type fiFabricAttr struct {
	_              structs.HostLayout
	fabric         uintptr
	name, provName *byte
}

type fiAvAttr struct {
	_         structs.HostLayout
	kind      uint32
	rxCtxBits int32
	count     uintptr
	_         [12]uint64
}

type fiCqAttr struct {
	_               structs.HostLayout
	size            uintptr
	flags           uint64
	format, waitObj uint32
	_               [12]uint64
}

type fiCqMsgEntry struct {
	_         structs.HostLayout
	opContext uintptr
	flags     uint64
	len       uintptr
}

type fiCqErrEntry struct {
	_              structs.HostLayout
	opContext      uintptr
	flags          uint64
	len, buf       uintptr
	data, tag      uint64
	olen           uintptr
	err, provErrno int32
	_              [12]uint64
}

type iovec struct {
	_               structs.HostLayout
	iovBase, iovLen uintptr
}

type fiRmaIov struct {
	_    structs.HostLayout
	addr uint64
	len  uintptr
	key  uint64
}

type fiMsgSend struct {
	_        structs.HostLayout
	msgIov   *iovec
	desc     *uintptr
	iovCount uintptr
	addr     Address
	context  uintptr
	data     uint64
}

type fiMsgRma struct {
	_           structs.HostLayout
	msgIov      *iovec
	desc        *uintptr
	iovCount    uintptr
	addr        Address
	rmaIov      *fiRmaIov
	rmaIovCount uintptr
	context     uintptr
	data        uint64
}

// Objects, each with its tables of methods.

type fid struct {
	_               structs.HostLayout
	fclass, context uintptr
	ops             *fiOps
}

type fiOps struct {
	_                    structs.HostLayout
	size                 uintptr
	close, bind, control function
}

type fidFabric struct {
	fid //nolint:unused // it places the rest
	ops *fiOpsFabric
}

type fiOpsFabric struct {
	_                                            structs.HostLayout
	size                                         uintptr
	domain, passiveEp, eqOpen, waitOpen, trywait function
}

type fidDomain struct {
	fid //nolint:unused // likewise
	ops *fiOpsDomain
	mr  *fiOpsMr
}

type fiOpsDomain struct {
	_                        structs.HostLayout
	size                     uintptr
	avOpen, cqOpen, endpoint function
}

type fiOpsMr struct {
	_    structs.HostLayout
	size uintptr
	reg  function
}

type fidMr struct {
	fid
	memDesc uintptr
	key     uint64
}

type fidAv struct {
	fid //nolint:unused // it places ops
	ops *fiOpsAv
}

type fiOpsAv struct {
	_      structs.HostLayout
	size   uintptr
	insert function
}

type fidCq struct {
	fid
	ops *fiOpsCq
}

type fiOpsCq struct {
	_                       structs.HostLayout
	size                    uintptr
	read, readfrom, readerr function
}

type fidEp struct {
	fid
	ops *fiOpsEp
	cm  *fiOpsCm
	msg *fiOpsMsg
	rma *fiOpsRma
}

type fiOpsEp struct {
	_      structs.HostLayout
	size   uintptr
	cancel function
}

type fiOpsCm struct {
	_                structs.HostLayout
	size             uintptr
	setname, getname function
}

type fiOpsMsg struct {
	_                                                  structs.HostLayout
	size                                               uintptr
	recv, recvv, recvmsg, send, sendv, sendmsg, inject function
}

type fiOpsRma struct {
	_                                             structs.HostLayout
	size                                          uintptr
	read, readv, readmsg, write, writev, writemsg function
}

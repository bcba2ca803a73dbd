package fabric

import (
	"net/netip"
	"slices"

	"golang.org/x/sys/unix"
)

// A Want narrows the offers of a library.
type Want struct {
	Provider string // or "" for any
	// These ask for peers on other nodes, and on this one. With neither, the provider decides.
	Remote, Local bool
}

// An Offer is a provider's device on which an Endpoint can be opened.
type Offer struct {
	Provider string // as in "verbs;ofi_rxm"
	Domain   string
	IP       netip.Addr // if the provider's addresses have one

	info *fiInfo
}

// Offers calls use with what the library has for w, best first. The offers can be
// opened until use returns.
func (l *Library) Offers(w Want, use func([]Offer) error) error {
	defer guardSignals()()
	list, err := l.search(w)
	if err != nil {
		return err
	}
	defer new(caller).call(l.freeinfo, at(list))
	var offers []Offer
	for info := list; info != nil; info = info.next {
		offers = append(offers, Offer{Provider: unix.BytePtrToString(info.fabricAttr.provName),
			Domain: unix.BytePtrToString(info.domainAttr.name), IP: info.ip(), info: info})
	}
	return use(offers)
}

// search returns a list for fi_freeinfo, which may be empty.
func (l *Library) search(w Want) (*fiInfo, error) {
	var c caller
	defer c.pinner.Unpin()
	hints := pointer[fiInfo](c.word(l.dupinfo, 0))
	if hints == nil {
		return nil, unix.ENOMEM
	}
	defer c.call(l.freeinfo, at(hints))
	if hints.caps = fiMsg | fiRMA; w.Remote {
		hints.caps |= fiRemoteComm
	}
	if w.Local {
		hints.caps |= fiLocalComm
	}
	hints.mode = fiContext | fiContext2 | fiRxCQData | fiAsyncIOV
	hints.epAttr.kind = fiEpRDM
	hints.txAttr.opFlags = fiDeliveryComplete
	hints.txAttr.msgOrder, hints.rxAttr.msgOrder = fiOrderSAS, fiOrderSAS
	d := hints.domainAttr
	d.mrMode = fiMRLocal | fiMRVirtAddr | fiMRAllocated | fiMRProvKey | fiMREndpoint
	d.threading, d.dataProgress, d.resourceMgmt = fiThreadDomain, fiProgressManual, fiRMEnabled
	if w.Provider != "" {
		name, err := unix.BytePtrFromString(w.Provider)
		if err != nil {
			return nil, err
		}
		c.pinner.Pin(name)
		hints.fabricAttr.provName = name
		defer func() { hints.fabricAttr.provName = nil }() // it is not for C to free
	}
	var list *fiInfo
	result := c.call(l.getinfo, min(l.version, newestAPI), 0, 0, 0, at(hints), lend(&c, &list))
	if result == -int(unix.ENODATA) {
		return nil, nil
	}
	return list, l.failure("fi_getinfo", result)
}

// sockaddrIP is the format FI_SOCKADDR_IP, which came with libfabric 2.
const sockaddrIP = 17

func (info *fiInfo) ip() netip.Addr {
	if !slices.Contains([]uint32{fiSockaddr, fiSockaddrIn, fiSockaddrIn6, sockaddrIP}, info.addrFormat) {
		return netip.Addr{}
	}
	switch a := bytesAt(info.srcAddr, info.srcAddrlen); {
	case len(a) == 0: // it would listen everywhere
		return netip.IPv4Unspecified()
	case len(a) >= unix.SizeofSockaddrInet4 && a[0] == unix.AF_INET:
		return netip.AddrFrom4([4]byte(a[4:]))
	case len(a) >= unix.SizeofSockaddrInet6 && a[0] == unix.AF_INET6:
		return netip.AddrFrom16([16]byte(a[8:]))
	}
	return netip.Addr{}
}

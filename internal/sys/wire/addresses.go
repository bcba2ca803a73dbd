package wire

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"path"
	"slices"
	"strings"
)

// maxAddrs bounds what a process advertises, and what a dialler tries.
const maxAddrs = 16

// Address is one address of a local interface, with the length of its subnet.
type Address struct {
	Interface string
	Prefix    netip.Prefix
}

// Table lists the addresses of a node.
type Table []Address

// LocalTable returns the addresses of this node's interfaces that are up.
func LocalTable() (Table, error) {
	interfaces, err := net.Interfaces()
	if err != nil {
		return nil, err
	}
	var table Table
	for _, ifc := range interfaces {
		if ifc.Flags&net.FlagUp == 0 {
			continue
		}
		addrs, err := ifc.Addrs()
		if err != nil {
			return nil, err
		}
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				table = append(table, Address{ifc.Name, prefix})
			}
		}
	}
	return table, nil
}

// String lists the table for an error message.
func (t Table) String() string {
	entries := make([]string, len(t))
	for i, a := range t {
		entries[i] = a.Interface + " " + a.Prefix.String()
	}
	return strings.Join(entries, ", ")
}

// Patterns selects addresses. Each is an interface's name, which may hold
// wildcards as in "ib*", a subnet in CIDR notation, or one address.
type Patterns []string

// ParsePatterns reads a comma-separated list of patterns.
func ParsePatterns(text string) (Patterns, error) {
	patterns := Patterns(strings.Fields(strings.ReplaceAll(text, ",", " ")))
	for _, pattern := range patterns {
		_, err := path.Match(pattern, "")
		if strings.Contains(pattern, "/") {
			_, err = netip.ParsePrefix(pattern)
		}
		if err != nil {
			return nil, fmt.Errorf("%q is neither an interface, such as eth0 or ib*, nor a subnet, such as 10.1.0.0/16", pattern)
		}
	}
	return patterns, nil
}

// index returns the position of the first pattern that matches, or -1.
func (p Patterns) index(a Address) int {
	return slices.IndexFunc(p, func(pattern string) bool {
		if subnet, err := netip.ParsePrefix(pattern); err == nil {
			return subnet.Contains(a.Prefix.Addr())
		}
		if addr, err := netip.ParseAddr(pattern); err == nil {
			return addr == a.Prefix.Addr()
		}
		named, _ := path.Match(pattern, a.Interface)
		return named
	})
}

// Network says where a process may listen.
type Network struct {
	Include Patterns // if not empty, only these, best first
	Exclude Patterns // never these
	Ports   PortRange
}

// Choose returns the addresses of t to listen on, best first.
//
// A job on a single node gets one loopback address whatever the patterns say;
// they only choose which. Other jobs get loopback only if Include asks for it
// or nothing else is there. Link-local IPv6 addresses are never chosen: they
// mean nothing to a peer without a zone of its own.
func (n Network) Choose(t Table, singleNode bool) ([]netip.Addr, error) {
	allowed := slices.DeleteFunc(slices.Clone(t), func(a Address) bool {
		addr := a.Prefix.Addr()
		return addr.Is6() && addr.IsLinkLocalUnicast() ||
			n.Exclude.index(a) >= 0 || len(n.Include) > 0 && n.Include.index(a) < 0
	})
	slices.SortStableFunc(allowed, func(a, b Address) int {
		return cmp.Or(
			cmp.Compare(n.Include.index(a), n.Include.index(b)),
			cmp.Compare(a.Prefix.Addr().BitLen(), b.Prefix.Addr().BitLen()))
	})
	isLoopback := func(a Address) bool { return a.Prefix.Addr().IsLoopback() }
	if singleNode {
		candidates := slices.Concat(allowed, t)
		if i := slices.IndexFunc(candidates, isLoopback); i >= 0 {
			return []netip.Addr{candidates[i].Prefix.Addr()}, nil
		}
		return nil, fmt.Errorf("no loopback interface is up; this node has: %v", t)
	}
	if routed := slices.DeleteFunc(slices.Clone(allowed), isLoopback); len(n.Include) == 0 && len(routed) > 0 {
		allowed = routed
	}
	if len(allowed) == 0 {
		return nil, fmt.Errorf("the interfaces to include (%q) and to exclude (%q) leave no usable address; this node has: %v",
			strings.Join(n.Include, ","), strings.Join(n.Exclude, ","), t)
	}
	var addrs []netip.Addr
	for _, a := range allowed {
		if addr := a.Prefix.Addr(); len(addrs) < maxAddrs && !slices.Contains(addrs, addr) {
			addrs = append(addrs, addr)
		}
	}
	return addrs, nil
}

// Listen listens on the addresses that Choose picks of this node's.
func (n Network) Listen(self Identity, singleNode bool) (*Listener, error) {
	table, err := LocalTable()
	if err != nil {
		return nil, err
	}
	addrs, err := n.Choose(table, singleNode)
	if err != nil {
		return nil, err
	}
	return Listen(self, addrs, n.Ports)
}

// Prefer orders a peer's addresses for dialling from the node that t describes:
// those on one of its subnets first, and last those that it has itself, as
// every node has the same container bridge. Ties keep the peer's order.
func (t Table) Prefer(addrs []netip.AddrPort) []netip.AddrPort {
	const neighbour, routed, own = 0, 1, 2
	distance := func(addr netip.AddrPort) int {
		d := routed
		for _, a := range t {
			if a.Prefix.Addr() == addr.Addr() {
				return own
			}
			if a.Prefix.Contains(addr.Addr()) {
				d = neighbour
			}
		}
		return d
	}
	return slices.SortedStableFunc(slices.Values(addrs), func(a, b netip.AddrPort) int {
		return cmp.Compare(distance(a), distance(b))
	})
}

// FormatAddrs writes addresses as one word, for ParseAddrs.
func FormatAddrs(addrs []netip.AddrPort) string {
	words := make([]string, len(addrs))
	for i, addr := range addrs {
		words[i] = addr.String()
	}
	return strings.Join(words, ",")
}

// ParseAddrs reads what FormatAddrs wrote.
func ParseAddrs(text string) ([]netip.AddrPort, error) {
	var addrs []netip.AddrPort
	for word := range strings.SplitSeq(text, ",") {
		if len(addrs) == maxAddrs {
			return nil, fmt.Errorf("a list of addresses holds more than %d", maxAddrs)
		}
		addr, err := netip.ParseAddrPort(word)
		if err != nil {
			return nil, fmt.Errorf("bad address %q: %w", word, err)
		}
		addrs = append(addrs, addr)
	}
	return addrs, nil
}

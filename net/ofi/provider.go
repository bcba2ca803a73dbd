package ofi

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/network"
	"github.com/tandem-mpi/tandem/net/ofi/internal/fabric"
)

// openEndpoint opens the best offer that the job's settings allow.
func openEndpoint(job transport.Job, site *network.Site) (e *fabric.Endpoint, provider string, err error) {
	library, err := fabric.Load(param.OFILibrary.Get(job.Settings))
	if err != nil {
		return nil, "", err
	}
	want := fabric.Want{Provider: strings.ToLower(param.OFIProvider.Get(job.Settings)), Remote: job.Nodes.Count() > 1}
	allowed := site.Addrs
	if want.Remote {
		// Without Local, tcp leaves out loopback, and efa its own shared memory, with which it cannot sleep.
		want.Local = allowed[0].IsLoopback() || !param.Btl.Get(job.Settings).Has(param.SM)
	} else { // loopback comes first, but a device has none
		others, _ := param.Network(job.Settings).Choose(site.Table, false)
		allowed = slices.Concat(allowed, others)
	}
	err = library.Offers(want, func(offers []fabric.Offer) error {
		if len(offers) == 0 {
			return fmt.Errorf("libfabric %s has no provider%s that suits this job; choose one that tandem info lists, and check FI_PROVIDER",
				library.Version(), strings.TrimSuffix(" "+want.Provider, " "))
		}
		best, err := choose(offers, param.OFIDomain.Get(job.Settings), allowed)
		if err != nil {
			return err
		}
		provider = best.Provider
		if e, err = library.Open(best, job.Nodes.Len()); err != nil {
			return fmt.Errorf("opening %s of provider %s: %w; FI_LOG_LEVEL=warn has libfabric say more", best.Domain, provider, err)
		}
		return nil
	})
	return e, provider, err
}

// choose takes the first provider that has the domain, unless that is "", and an allowed
// address or none of IP. Among its offers it takes the earliest of those addresses.
func choose(offers []fabric.Offer, domain string, allowed []netip.Addr) (fabric.Offer, error) {
	place := func(o fabric.Offer) int {
		return slices.IndexFunc(allowed, func(a netip.Addr) bool { return a == o.IP || !o.IP.IsValid() })
	}
	fit := slices.DeleteFunc(slices.Clone(offers), func(o fabric.Offer) bool { return domain != "" && o.Domain != domain || place(o) < 0 })
	if len(fit) == 0 {
		var names []string
		for _, o := range offers {
			if o.IP.IsValid() {
				o.Domain += " at " + o.IP.String()
			}
			names = append(names, o.Domain)
		}
		slices.Sort(names)
		return fabric.Offer{}, fmt.Errorf("libfabric offers only %s; let ofi_domain, if_include and if_exclude allow one of them",
			strings.Join(slices.Compact(names), ", "))
	}
	first := fit[0].Provider
	fit = slices.DeleteFunc(fit, func(o fabric.Offer) bool { return o.Provider != first })
	return slices.MinFunc(fit, func(a, b fabric.Offer) int { return cmp.Compare(place(a), place(b)) }), nil
}

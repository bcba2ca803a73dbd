package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/internal/boot/pmix/proxy"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// probeOFI only asks libfabric, since a device has no loopback to try.
func probeOFI(settings *param.Values) feature {
	version, offers, err := askLibfabric(param.OFILibrary.Get(settings))
	if err != nil {
		return feature{Reason: "cannot load libfabric: " + err.Error(), Remedy: "install it, or put the path of libfabric.so.1 into the setting ofi_library"}
	}
	providers := usableProviders(offers)
	if len(providers) == 0 {
		return feature{Reason: fmt.Sprintf("libfabric %s has no provider of reliable endpoints with RMA", version), Remedy: "check FI_PROVIDER, and the devices' drivers"}
	}
	f := working("libfabric %s has the providers %s", version, strings.Join(providers, ", "))
	if !param.Btl.Get(settings).Has(param.OFI) {
		f.Detail += ", but the setting btl leaves it out"
	}
	return f
}

// askLibfabric returns its description of each offer. The library runs in a helper
// process, so this command can be static, and outlives a driver that crashes or hangs.
func askLibfabric(file string) (version string, offers []string, err error) {
	helper, err := proxy.Start("tandem-info", proxy.Loader)
	if err != nil {
		return "", nil, err
	}
	closeHelper := sync.OnceFunc(helper.Close)
	defer closeHelper()
	defer time.AfterFunc(probeTimeout, closeHelper).Stop()
	var missing error
	err = helper.First.Do(func(f *proxy.Frame) {
		library := f.Open(file)
		call := func(name string, args ...proxy.Word) proxy.Word {
			if function := f.Symbol(library, name); function != 0 {
				return f.Call(function, args...)
			}
			missing = fmt.Errorf("%s has no function %s", file, name)
			return 0
		}
		api, list := uint32(call("fi_version")), f.New(proxy.Word(0))
		version = fmt.Sprintf("%d.%d", api>>16, api&0xffff)
		call("fi_getinfo", proxy.Word(api), 0, 0, 0, 0, list) // a failure leaves the list empty
		// Each offer begins with the address of the next.
		for offer := proxy.Load[proxy.Word](f, list); offer != 0; offer = proxy.Load[proxy.Word](f, offer) {
			const typeInfo = 0
			offers = append(offers, f.String(call("fi_tostr", offer, typeInfo)))
		}
	})
	return version, offers, cmp.Or(err, missing)
}

// usableProviders keeps libfabric's order, which is best first.
func usableProviders(offers []string) (providers []string) {
	usable := regexp.MustCompile(`(?s)caps: [^\n]*\bFI_RMA\b.*type: FI_EP_RDM\b.*prov_name: (\S+)`)
	for _, offer := range offers {
		if match := usable.FindStringSubmatch(offer); match != nil && !slices.Contains(providers, match[1]) {
			providers = append(providers, match[1])
		}
	}
	return providers
}

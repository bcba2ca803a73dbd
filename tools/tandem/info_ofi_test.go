package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func probeLibrary(t *testing.T, file string) feature {
	settings, err := param.Load(nil, map[string]string{"ofi_library": file})
	assert.NoError(t, err)
	return probeOFI(settings)
}

func TestInfoListsLibfabricsProviders(t *testing.T) {
	t.Setenv("FI_PROVIDER", "tcp,shm")
	t.Setenv("FI_TCP_IFACE", "lo")
	f := probeLibrary(t, "libfabric.so.1")
	if strings.HasPrefix(f.Reason, "cannot load") {
		testenv.Missing(t, "%s", f.Reason)
	}
	assert.Regexp(t, `^libfabric \d+\.\d+ has the providers tcp\b.*, shm, but the setting btl`, f.Detail)

	t.Setenv("FI_PROVIDER", "absent")
	assert.Contains(t, probeLibrary(t, "libfabric.so.1").Reason, "has no provider")
	assert.Contains(t, probeLibrary(t, "libc.so.6").Reason, "has no function fi_")
	assert.Contains(t, probeLibrary(t, "absent.so").Remedy, "ofi_library")
}

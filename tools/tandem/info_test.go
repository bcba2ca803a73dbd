package main

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
	"github.com/tandem-mpi/tandem/shm"
)

func infoJSON(t *testing.T, status int, env ...string) (r infoReport, features map[string]feature) {
	stdout, _ := tandemOutput(t, status, env, "info", "--json")
	require.NoError(t, json.Unmarshal([]byte(stdout), &r))
	features = map[string]feature{}
	for _, f := range r.Features {
		features[f.Name] = f
		require.Equal(t, f.Works, f.Detail != "", f.Name)
		require.Equal(t, !f.Works, f.Reason != "" && f.Remedy != "", f.Name)
	}
	return r, features
}

func TestInfoShowsTransportsSettingsAndMemory(t *testing.T) {
	t.Parallel()
	segment, err := shm.Create(1<<20, shm.Options{})
	require.NoError(t, err)
	defer segment.Close()

	r, features := infoJSON(t, 0, "TANDEM_BTL=sm,tcp", "OMPI_MCA_mpi_leave_pinned=0")
	for _, name := range []string{"sm", "tcp", "rdma"} {
		require.True(t, features[name].Works, features[name])
	}
	require.Contains(t, features["rdma"].Detail, "btl leaves it out")
	require.NotContains(t, features["tcp"].Detail, "leaves it out")
	require.True(t, slices.ContainsFunc(r.SharedMemory, func(h shmfile.Holding) bool {
		return h.Bytes >= 1<<20 && slices.Contains(h.PIDs, os.Getpid())
	}), r.SharedMemory)
	sources := map[string]string{}
	for _, s := range r.Settings {
		sources[s.Name] = s.Source
	}
	require.Subset(t, sources, map[string]string{"btl": "TANDEM_BTL", "leave_pinned": "OMPI_MCA_mpi_leave_pinned", "cma": param.SourceDefault})
}

func TestInfoExplainsWhatAFilterForbids(t *testing.T) {
	t.Parallel()
	for name, call := range map[string]int{"cma": unix.SYS_PROCESS_VM_READV, "numa_policy": unix.SYS_GET_MEMPOLICY} {
		_, features := infoJSON(t, 0, fmt.Sprint(denyCall, "=", call))
		require.False(t, features[name].Works, name)
		require.True(t, features["sm"].Works, "shared memory does without %s", name)
	}
}

func TestInfoExplainsATransportThatCannotListen(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	_, features := infoJSON(t, 0, fmt.Sprintf("TANDEM_PORT_RANGE=%d-%[1]d", taken.Addr().(*net.TCPAddr).Port))
	require.False(t, features["tcp"].Works)
	require.Contains(t, features["tcp"].Reason, "port")
	require.True(t, features["sm"].Works)
}

func TestInfoText(t *testing.T) {
	t.Parallel()
	stdout, _ := tandemOutput(t, 0, []string{"TANDEM_SECRET=a-long-and-random-secret-text", "TANDEM_LAUNCH_AGENT=a\x1b[2Jb"}, "info")
	require.Regexp(t, `(?m)^  tcp +yes `, stdout)
	require.Regexp(t, `(?m)^  secret +\(hidden\) +TANDEM_SECRET$`, stdout)
	require.Contains(t, stdout, `"a\x1b[2Jb"`)
	require.NotContains(t, stdout, "random-secret")

	stdout, _ = tandemOutput(t, 0, nil, "help", "info")
	require.Contains(t, stdout, "Examples:")
	tandemOutput(t, statusUsage, nil, "info", "all")
}

func TestInfoNamesABadSetting(t *testing.T) {
	t.Parallel()
	r, _ := infoJSON(t, 1, "TANDEM_HUGEPAGE=off")
	require.Len(t, r.Errors, 1)
	require.Contains(t, r.Errors[0], "TANDEM_HUGEPAGES")
	require.NotEmpty(t, r.Settings)
}

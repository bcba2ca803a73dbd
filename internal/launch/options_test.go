package launch

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/launch/place"
)

func TestAScriptNeedsNoFirstLine(t *testing.T) {
	hereAndThere(t, func(t *testing.T, hosts []string) {
		dir := t.TempDir()
		writeProgram(t, dir+"/cat", `echo "mine $1"`)
		tr := script(t, 1, "").on(hosts...)
		tr.Programs[0].Args, tr.Programs[0].FirstPath = []string{"cat", "a b"}, "/no/such:"+dir
		require.Zero(t, Run(tr.Job), tr.err.String())
		assert.Equal(t, "mine a b\n", tr.out.String())
	})
}

func TestInheritance(t *testing.T) {
	t.Setenv("OURS", "ours")
	t.Setenv("TANDEM_INTERNAL_WORD", "setting")
	for _, c := range []struct {
		host         string
		job, program Inheritance
		want         string
	}{
		{"localhost", 0, 0, "ours"},
		{"localhost", InheritNone, 0, ""},
		{"localhost", InheritNone, InheritAll, "ours"},
		{"a", 0, 0, ""},
		{"a", InheritAll, 0, "ours"},
		{"a", InheritAll, InheritNone, ""},
	} {
		tr := script(t, 1, `printf %s "$OURS,$NAMED,$TANDEM_INTERNAL_WORD"`).on(c.host)
		tr.Inherit, tr.Programs[0].Inherit, tr.Env = c.job, c.program, []string{"NAMED=named", "GORACE=" + os.Getenv("GORACE")}
		require.Zero(t, Run(tr.Job), tr.err.String())
		assert.Equal(t, c.want+",named,setting", tr.out.String(), c)
	}
}

func TestCopiesOfTheOutput(t *testing.T) {
	t.Parallel()
	stem := t.TempDir() + "/log"
	for noCopy, want := range map[bool]string{false: "out\nout\n", true: ""} {
		tr := script(t, 2, `echo out; echo err $TANDEM_RANK >&2`)
		tr.Output.Stem, tr.Output.NoCopy = stem, noCopy
		require.Zero(t, Run(tr.Job), tr.err.String())
		assert.Equal(t, want, tr.out.String())
		assert.Equal(t, "out\nerr 1\n", fileText(t, stem+".0.out")+fileText(t, stem+".1.err"))
	}
}

func TestAllocationAndUniverse(t *testing.T) {
	t.Parallel()
	for universe, want := range map[int]string{0: ",3\n", 9: "9,9\n", UniverseSlots: "3,3\n", UniverseInfinite: "-1,3\n"} {
		tr := script(t, 1, `echo $MPIEXEC_UNIVERSE_SIZE,$OMPI_UNIVERSE_SIZE`)
		tr.Hosts = []place.Host{{Name: "localhost", Slots: 1}, {Name: "idle", Slots: 2}}
		tr.Universe, tr.ReportAllocation = universe, true
		require.Zero(t, Run(tr.Job), tr.err.String())
		assert.Equal(t, want, tr.out.String())
		assert.Equal(t, "tandem: host localhost: 1 slot, 1 rank\ntandem: host idle: 2 slots, 0 ranks\n", tr.err.String())
	}
}

func TestTheAgentGetsThePort(t *testing.T) {
	t.Parallel()
	tr := script(t, 1, "true").on("a")
	tr.Hosts[0].Port, tr.Hosts[0].User, tr.Settings["launch_agent"] = 2222, "ann", `sh -c 'echo "$*"; shift 3; exec sh -c "$*"' agent`
	require.Zero(t, Run(tr.Job), tr.err.String())
	assert.Contains(t, tr.err.String(), "a: -p 2222 ann@a ")
}

func TestTheUsersOptionsForSrunDoNotReachTheHelpers(t *testing.T) {
	tr, dir := script(t, 1, `echo "$SLURM_JOB_ID,$SLURM_EXACT,$SLURM_LABELIO"`).on("a"), t.TempDir()
	writeProgram(t, dir+"/srun", "#!/bin/sh\nshift $(($#-2)); exec \"$@\"\n")
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	for _, name := range []string{"SLURM_JOB_ID", "SLURM_EXACT", "SLURM_LABELIO"} {
		t.Setenv(name, "1")
	}
	delete(tr.Settings, "launch_agent")
	require.Zero(t, Run(tr.Job), tr.err.String())
	assert.Equal(t, "1,,\n", tr.out.String())
}

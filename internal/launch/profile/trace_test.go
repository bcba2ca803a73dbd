package profile_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/launch/profile"
	"github.com/tandem-mpi/tandem/internal/launch/profile/profiletest"
	"github.com/tandem-mpi/tandem/internal/sys/callsite"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// The receiver's clock is an hour behind, and its short message overtakes a long one.
func TestArrowsPointFromSendsToTheirReceives(t *testing.T) {
	files := profile.Files{Trace: filepath.Join(t.TempDir(), "t.json")}
	require.NoError(t, files.Prepare())
	for rank, calls := range [][]string{{"long", "short"}, {"short", "long"}} {
		epoch := time.Now().Add(time.Duration(rank-1) * time.Hour)
		r, err := recorder.New(files.LivePart(rank), recorder.Job{Rank: rank, Size: 2}, epoch, 4096)
		require.NoError(t, err)
		for _, call := range calls {
			track := r.Track()
			track.Begin(r.Number(recorder.Name{Site: callsite.Site{Call: call}}), r.Now())
			r.Message([]recorder.Kind{recorder.Sent, recorder.Received}[rank], 1, 1-rank, 0, map[string]int{"long": 1 << 20}[call])
			time.Sleep(time.Microsecond)
			track.End(r.Now())
		}
	}
	assert.Contains(t, files.Conclude(), "the trace is in")
	events, arrows := profiletest.LoadTrace(t, files.Trace)
	assert.Len(t, arrows, 2)
	var received []int
	for _, e := range events {
		if e.Name == "received" {
			received = append(received, e.Args.Bytes)
		}
	}
	assert.Equal(t, []int{1 << 20, 0}, received, "each is moved to just after its own send")
}

// traceOfRegions returns the file of a rank that has begun these regions, and ended none.
func traceOfRegions(t *testing.T, names ...string) string {
	files := profile.Files{Trace: filepath.Join(t.TempDir(), "t.json")}
	require.NoError(t, files.Prepare())
	r, err := recorder.New(files.LivePart(0), recorder.Job{Size: 1}, time.Now().Add(-time.Second), 1<<16)
	require.NoError(t, err)
	r.Start()
	for _, name := range names {
		recorder.BeginRegion(name)
	}
	r.Stop()
	require.Contains(t, files.Conclude(), "the trace is in")
	return files.Trace
}

func TestNamesAreWrittenAsPerfettoCanReadThem(t *testing.T) {
	names := []string{"a<b> & c", `C:\`, `\"quoted" \\u003c`, "100%d\n\x7f", "größe"}
	file := traceOfRegions(t, names...)
	events, _ := profiletest.LoadTrace(t, file)
	var got []string
	for _, e := range events {
		if e.Cat == "region" {
			got = append(got, e.Name)
		}
	}
	assert.Equal(t, names, got)
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Contains(t, string(text), names[0])
	assert.NotContains(t, string(text), `\\"`)
	assert.NotContains(t, string(text), "\x7f")
}

func TestRegionsTooDeepForPerfettoLeaveTheirTrack(t *testing.T) {
	const count = 600
	events, _ := profiletest.LoadTrace(t, traceOfRegions(t, slices.Repeat([]string{"recursion"}, count)...))
	phases := map[string]int{}
	for _, e := range events {
		phases[e.Ph]++
	}
	assert.Equal(t, count, phases["X"]+phases["b"])
	assert.Equal(t, phases["b"], phases["e"])
}

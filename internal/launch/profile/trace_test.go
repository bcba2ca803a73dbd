package profile_test

import (
	"path/filepath"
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

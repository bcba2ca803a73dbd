package coll

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

func sampleNotice() *notice {
	n := &notice{
		header: header{ID: channelID{7, byNumber}, Number: 3, Count: 5, Hash: 1 << 63, Kind: reply, State: refused, Excused: true},
		runs: []digest.Run{
			{First: 3, Summary: digest.Summary{Name: digest.NameOf("Bcast"), Size: 8, Root: 1}},
			{First: 1, Summary: digest.Summary{Name: digest.NameOf("Barrier"), Size: digest.Unknown, Root: digest.Unknown}},
		},
	}
	n.setError(mpierr.Root.Errorf("no such root"))
	return n
}

func TestNoticeRoundTrip(t *testing.T) {
	sent := sampleNotice()
	var got notice
	require.True(t, got.decode(sent.append(nil)))
	require.Equal(t, *sent, got)
	require.Equal(t, mpierr.Root, mpierr.ClassOf(got.err()))
	require.ErrorContains(t, got.err(), "no such root")
}

func TestNoticeCutBeforeItsTextIsRefused(t *testing.T) {
	n := sampleNotice()
	message := n.append(nil)
	for length := range message {
		ok := new(notice).decode(message[:length])
		require.Equal(t, length >= len(message)-len(n.text), ok, "%d bytes", length)
	}
}

func TestNoticeBoundsItsText(t *testing.T) {
	var n notice
	n.setError(mpierr.Arg.Errorf("%s", strings.Repeat("x", 2*maxText)))
	require.Len(t, n.text, maxText)
}

func FuzzDecodeNotice(f *testing.F) {
	f.Add([]byte{})
	f.Add(new(notice).append(nil))
	f.Add(sampleNotice().append(nil))
	f.Add(bytes.Repeat([]byte{0xff}, 100))
	ours := sampleNotice().runs
	f.Fuzz(func(t *testing.T, message []byte) {
		n := sampleNotice() // of which nothing may be left
		if !n.decode(message) {
			return
		}
		require.Equal(t, message, n.append(nil))
		require.Contains(t, n.err().Error(), n.text)
		if m := digest.FirstMismatch(ours, n.runs, n.Number); m.Theirs != nil {
			require.NotEmpty(t, m.Theirs.Describe(func(int32) string { return "rank 0" }))
		}
	})
}

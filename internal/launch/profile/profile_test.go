package profile

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/callsite"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// stored is a file of version 1, which every later release must read.
const stored = `{"format":"tandem-profile","version":1,"command":"./solver","size":2,"resolution":0.001,
"sites":[{"call":"Allreduce","function":"main.solve","file":"/src/solve.go","line":88}],"ranks":[
{"rank":0,"host":"a","elapsed":2,"finished":true,"calls":[{"site":0,"count":5,"time":1.75,"longest":1,"waited":1.7,"bytes":40}],
 "waits":[{"site":0,"for":1,"time":1.7}],"sent":[{"peer":1,"count":1,"bytes":8}],"sizes":[{"bits":4,"count":5,"bytes":40}]},
{"rank":1,"host":"a","elapsed":2,"finished":true,"regions":[{"name":"solve","count":1,"time":1.9}]}]}`

func TestVersion1IsRead(t *testing.T) {
	p, err := Read(strings.NewReader("\ufeff" + strings.ReplaceAll(stored, "\n", "\r\n")))
	require.NoError(t, err)
	for _, want := range []string{
		"44% of the time was in MPI: 42% waiting for a late rank, 1.3% moving data",
		"rank 1 computed for 2 s, 1.78 times the mean, and rank 0 for 250 ms",
		"rank 0 waited 1.7 s in Allreduce at solve.go:88 for rank 1",
		"region solve, most on rank 1: 1.9 s",
	} {
		assert.Contains(t, p.Report(), want)
	}
}

func TestDamagedProfilesAreRefused(t *testing.T) {
	for _, c := range [][3]string{
		{`"version":1`, `"version":2`, "it has version 2"},
		{`"size":2`, `"size":2000000`, "1 to 1048576 ranks"},
		{`"for":1`, `"for":2`, "does not exist"},
		{`"peer":1`, `"peer":-1`, "does not exist"},
		{`[{"site":0,"count"`, `[{"site":1,"count"`, "does not exist"},
		{`"rank":1`, `"rank":0`, "out of order"},
		{`"bits":4`, `"bits":64`, "out of range"},
		{`"waited":1.7`, `"waited":1e300`, "out of range"},
		{`"ranks":[`, `"ranks":[{},`, "empty"},
		{`]}]}`, `]}`, "not a whole profile"},
	} {
		_, err := Read(strings.NewReader(strings.Replace(stored, c[0], c[1], 1)))
		assert.ErrorContains(t, err, c[2], c[1])
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(stored))
	f.Fuzz(func(t *testing.T, text []byte) {
		if p, err := Read(bytes.NewReader(text)); err == nil {
			assert.NotContains(t, p.Report(), "\x1b")
			var again bytes.Buffer
			require.NoError(t, p.Write(&again))
			_, err = Read(&again)
			require.NoError(t, err)
		}
	})
}

func FuzzPart(f *testing.F) {
	r, err := recorder.New(filepath.Join(f.TempDir(), "part"), recorder.Job{Size: 2}, time.Now(), 4096)
	require.NoError(f, err)
	track := r.Track()
	track.Begin(r.Number(recorder.Name{Site: callsite.Site{Call: "Barrier"}}), 1)
	track.Arrive(&recorder.Gate{Key: 1, Members: 2}, 1)
	track.Moved(recorder.Sent, 1, 8)
	r.Message(recorder.Sent, 0, 0, 0, 8)
	track.End(1e6)
	f.Add(r.Bytes())
	files := Files{Profile: filepath.Join(f.TempDir(), "p")}
	require.NoError(f, files.Prepare())
	f.Fuzz(func(t *testing.T, part []byte) {
		require.NoError(t, os.WriteFile(files.LivePart(0), part, 0o666))
		if r, err := files.Collect(); err == nil {
			assert.NotEmpty(t, r.Profile().Report())
			if err := r.WriteTrace(io.Discard); err != nil { // only this reads the events
				require.ErrorContains(t, err, "is damaged")
			}
		}
	})
}

func TestWaitsAreTracedToTheirCause(t *testing.T) {
	const end, gate = 100, 7
	type spans = []recorder.Span
	until := func(to int64, kind recorder.Kind, peer int32) recorder.Span {
		return recorder.Span{To: to, Need: recorder.Need{Kind: kind, Peer: peer}}
	}
	group := func(kind recorder.Kind, number, from, to int64) recorder.Span {
		return recorder.Span{From: from, To: to, Need: recorder.Need{Kind: kind, Peer: recorder.Everyone, Key: gate, Number: number}}
	}
	sender := func(peer int32) spans { return spans{until(end, recorder.ForSender, peer)} }
	for name, c := range map[string]struct {
		ranks []spans
		open  bool
		want  map[[2]int]int64 // by the waiting rank and the late one
	}{
		"a chain":            {ranks: []spans{sender(1), sender(2), nil}, want: map[[2]int]int64{{0, 2}: end, {1, 2}: end}},
		"messages under way": {ranks: []spans{sender(1), sender(0), sender(1)}, want: map[[2]int]int64{{2, 1}: end}},
		"a deadlock":         {ranks: []spans{sender(1), sender(0)}, open: true, want: map[[2]int]int64{{0, 1}: end, {1, 0}: end}},
		"a receiver that copies": {ranks: []spans{{until(end, recorder.ForReceiver, 1)}, {until(60, recorder.Call, recorder.Unknown)}},
			want: map[[2]int]int64{{0, 1}: 40}},
		"a sender that serves another": {ranks: []spans{sender(2), sender(2), {until(end, recorder.Call, 1)}}, want: map[[2]int]int64{{0, 2}: end}},
		"the last to arrive, and then data": {ranks: []spans{
			{group(recorder.ForGroup, 5, 0, end)},
			{group(recorder.Approach, 5, 0, 30), group(recorder.ForGroup, 5, 30, end)},
			{group(recorder.Approach, 5, 0, 70), group(recorder.ForGroup, 5, 70, end)},
		}, want: map[[2]int]int64{{0, 2}: 70, {1, 2}: 40}},
		"not those that are ahead, or were not needed": {ranks: []spans{
			{group(recorder.ForGroup, 5, 0, 50)}, {group(recorder.Approach, 5, 0, 40)}, {group(recorder.Approach, 6, 0, 45)}, {group(recorder.Approach, 5, 0, 90)},
		}, want: map[[2]int]int64{{0, 1}: 40}},
		"one that never comes": {ranks: []spans{{group(recorder.ForGroup, 1, 0, end)}, nil}, open: true, want: map[[2]int]int64{{0, 1}: end}},
	} {
		var parts []*recorder.Part
		for rank, spans := range c.ranks {
			p := &recorder.Part{Job: recorder.Job{Rank: rank, Size: len(c.ranks)}, State: recorder.State{Period: 1, Latest: recorder.Reading{Time: end}}}
			if parts = append(parts, p); c.open {
				p.Open = spans
			} else {
				p.Samples = spans
			}
		}
		waits, _ := attribute(parts)
		got := map[[2]int]int64{}
		for rank, blames := range waits {
			for b, time := range blames {
				got[[2]int{rank, b.late}] = time
			}
		}
		assert.Equal(t, c.want, got, name)
	}
}

// Two ranks take turns at being late, far more often than there is room for samples.
func TestALongJobKeepsItsProportions(t *testing.T) {
	const rounds = 200_000
	delays := [2]int64{100_003, 300_007}
	var parts []*recorder.Part
	for rank := range 2 {
		// With room for a trace, a count is a nanosecond.
		r, err := recorder.New(filepath.Join(t.TempDir(), "part"), recorder.Job{Rank: rank, Size: 2}, time.Now(), 4096)
		require.NoError(t, err)
		track, site, gate := r.Track(), r.Number(recorder.Name{Site: callsite.Site{Call: "Barrier"}}), recorder.Gate{Key: 1, Members: 2}
		now := int64(1)
		for round := range rounds {
			arrival := now + 500
			if now += delays[round%2]; round%2 == rank {
				arrival = now
			}
			track.Begin(site, arrival)
			track.Arrive(&gate, uint64(round+1))
			now += 700
			track.End(now)
		}
		data := r.Bytes()
		assert.Less(t, len(data), 2<<20)
		p := recorder.Decode(bytes.NewReader(data), int64(len(data)), false)
		p.Latest.Time, parts = now, append(parts, p)
	}
	for rank, r := range (&Recording{parts: parts}).Profile().Ranks {
		require.Len(t, r.Waits, 1)
		assert.Equal(t, 1-rank, r.Waits[0].For)
		assert.InEpsilon(t, seconds(rounds/2*delays[1-rank]), r.Waits[0].Time, 0.05)
		assert.EqualValues(t, rounds, r.Calls[0].Count)
	}
}

func TestTheLauncherConcludesASpawnedWorldThatFailed(t *testing.T) {
	dir := t.TempDir()
	first := Files{Profile: filepath.Join(dir, "p.json")}
	variable, err := first.Claim()
	require.NoError(t, err)
	t.Setenv(claimVariable, strings.TrimPrefix(variable, claimVariable+"="))
	first.OfWorld("concluded")
	for _, f := range []Files{first, first.OfWorld("a/b")} {
		require.NoError(t, f.Prepare())
		_, err := recorder.New(f.LivePart(0), recorder.Job{Size: 1}, time.Now(), 0)
		require.NoError(t, err)
	}
	assert.Equal(t, 2, strings.Count(first.Conclude(), "rank 0 had not finished"))
	left, err := fs.Glob(os.DirFS(dir), "*")
	require.NoError(t, err)
	assert.Equal(t, []string{"p.a_b.json", "p.json"}, left)
}

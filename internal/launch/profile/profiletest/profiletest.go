// Package profiletest checks profiles and traces against what programs have measured themselves.
package profiletest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/launch/profile"
)

// Load reads a profile.
func Load(t *testing.T, path string) *profile.Profile {
	t.Helper()
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	p, err := profile.Read(file)
	require.NoError(t, err)
	return p
}

// Count returns how often all ranks have made a call.
func Count(p *profile.Profile, call string) (count float64) {
	for _, l := range p.Summary().Lines {
		if l.Call == call {
			count += l.Count
		}
	}
	return count
}

// Waited returns how long a rank has waited for another in a call, and the site of most of that.
func Waited(p *profile.Profile, rank, late int, call string, line int) (seconds float64, site profile.Site) {
	for _, w := range p.Ranks[rank].Waits {
		if s := p.Sites[w.Site]; w.For == late && s.Call == call && (line == 0 || s.Line == line) {
			seconds, site = seconds+w.Time, s
		}
	}
	return seconds, site
}

// CheckDelays holds a profile against a program's lines of this form, of which there must be so many:
//
//	planted CALL LINE RANK LATE LEAST MOST
//
// LEAST is how many seconds after all others the late one came, and MOST how long the rank
// was in the call. They differ by what a busy machine has added. A rank cannot read the clock
// and enter a call in one step, so it counts as coming later by the time that it was kept from a CPU.
func CheckDelays(t *testing.T, p *profile.Profile, output, file string, count int) {
	t.Helper()
	for text := range strings.Lines(output) {
		var call string
		var line, rank, late int
		var least, most float64
		if n, _ := fmt.Sscanf(strings.TrimSpace(text), "planted %s %d %d %d %g %g", &call, &line, &rank, &late, &least, &most); n == 6 {
			count--
			waited, site := Waited(p, rank, late, call, line)
			if assert.True(t, 0.9*least <= waited && waited <= 1.1*most+2*p.Resolution, "%sthe profile has %g s\n%s", text, waited, p.Report()) && waited > 0 {
				assert.Equal(t, file, filepath.Base(site.File))
			}
		}
	}
	assert.Zero(t, count, "lines are missing: %s", output)
}

// An Event is one of a trace. Its times are in microseconds.
type Event struct {
	Ph, Name, Cat string
	Pid, Tid, ID  int
	Ts, Dur       float64
	Args          struct {
		Name, Source string
		Bytes        int
	}
}

func (e Event) from() int64 { return int64(math.Round(e.Ts * 1000)) }
func (e Event) to() int64   { return e.from() + int64(math.Round(e.Dur*1000)) }

// An Arrow is a message, from the slice that sent it to the one in which it came.
type Arrow struct {
	From, To Event
	Took     float64 // microseconds
}

// LoadTrace also checks what Perfetto needs: slices nest, and an arrow's tail comes before its
// head, as does the slice that it is bound to. That is the one that was begun last.
func LoadTrace(t *testing.T, path string) (events []Event, arrows []Arrow) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	var trace struct{ TraceEvents []Event }
	require.NoError(t, json.Unmarshal(text, &trace))
	events = trace.TraceEvents
	slices.SortStableFunc(events, func(a, b Event) int { return cmp.Compare(a.from(), b.from()) })
	stacks, flying := map[int][]Event{}, map[int]Arrow{}
	for _, e := range events {
		stack := stacks[e.Tid]
		require.GreaterOrEqual(t, e.Ts, 0.0)
		switch a, sent := flying[e.ID]; e.Ph {
		case "X":
			stack = slices.DeleteFunc(stack, func(open Event) bool { return open.to() <= e.from() })
			require.True(t, len(stack) == 0 || e.to() <= stack[len(stack)-1].to(), "%v overlaps %v", e, stack)
			require.Less(t, len(stack), 255, "%v lies too deep", e)
			stacks[e.Tid] = append(stack, e)
		case "s":
			require.True(t, len(stack) > 0 && !sent, "%v", e)
			flying[e.ID] = Arrow{From: stack[len(stack)-1], Took: -e.Ts}
		case "f":
			require.True(t, len(stack) > 0 && sent, "%v", e)
			require.LessOrEqual(t, a.From.Ts, stack[len(stack)-1].Ts, "the arrow %d would point backwards", e.ID)
			arrows = append(arrows, Arrow{a.From, stack[max(len(stack)-2, 0)], a.Took + e.Ts})
			delete(flying, e.ID)
		}
	}
	require.Empty(t, flying)
	return events, arrows
}

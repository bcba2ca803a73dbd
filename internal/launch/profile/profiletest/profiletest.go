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
	Args          struct{ Name, Source string }
}

func (e Event) from() int64 { return int64(math.Round(e.Ts * 1000)) }
func (e Event) to() int64   { return e.from() + int64(math.Round(e.Dur*1000)) }

// An Arrow is a message, and the slices that it joins.
type Arrow struct {
	From, To Event
	Took     float64 // microseconds
}

// LoadTrace also checks what Perfetto needs: slices nest, and each arrow has two ends, which lie in slices.
func LoadTrace(t *testing.T, path string) (events []Event, arrows []Arrow) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	var trace struct{ TraceEvents []Event }
	require.NoError(t, json.Unmarshal(text, &trace))
	events = trace.TraceEvents
	slices.SortStableFunc(events, func(a, b Event) int { return cmp.Compare(a.from(), b.from()) })
	stacks, byID := map[int][]Event{}, map[int]Arrow{}
	for _, e := range events {
		stack := slices.DeleteFunc(stacks[e.Tid], func(open Event) bool { return open.to() <= e.from() })
		switch a := byID[e.ID]; e.Ph {
		case "X":
			require.True(t, len(stack) == 0 || e.to() <= stack[len(stack)-1].to(), "%v overlaps %v", e, stack)
			stack = append(stack, e)
		case "s":
			require.True(t, len(stack) > 0 && a.From.Ph == "", "%v", e)
			byID[e.ID] = Arrow{stack[len(stack)-1], a.To, a.Took - e.Ts}
		case "f":
			require.True(t, len(stack) > 0 && a.To.Ph == "", "%v", e)
			byID[e.ID] = Arrow{a.From, stack[len(stack)-1], a.Took + e.Ts}
		}
		stacks[e.Tid] = stack
	}
	for _, a := range byID {
		require.True(t, a.From.Ph != "" && a.To.Ph != "", "%v", a)
		arrows = append(arrows, a)
	}
	return events, arrows
}

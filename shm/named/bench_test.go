package named

import (
	"crypto/rand"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

const (
	echoRole = "echo "
	// The queue and the bare lines take turns, with so many round trips each.
	batch = 200
)

// A pingPonger has a queue and a bare cache line in each direction.
type pingPonger struct {
	out       *Sender[uint32]
	in        *Receiver[uint32]
	lines     *Segment
	own, peer *atomic.Uint32
	trips     uint32
}

func newPingPonger(name string, leads bool) *pingPonger {
	p := &pingPonger{lines: must(OpenSegment(background, name, 512))}
	words := spin.Words32(p.lines.Bytes())
	if p.own, p.peer = &words[0], &words[64]; leads {
		p.out = must(OpenSender[uint32](background, name+"ping", 1024))
		p.in = must(OpenReceiver[uint32](background, name+"pong", 1024))
	} else {
		p.own, p.peer = p.peer, p.own
		p.in = must(OpenReceiver[uint32](background, name+"ping", 1024))
		p.out = must(OpenSender[uint32](background, name+"pong", 1024))
	}
	return p
}

func (p *pingPonger) awaitLine() {
	for p.peer.Load() != p.trips && p.lines.Err() == nil {
		spin.Pause()
	}
}

// TestMain serves as the benchmark's other process, which runs no test.
func TestMain(m *testing.M) {
	name, echo := strings.CutPrefix(testenv.Role(), echoRole)
	if !echo {
		os.Exit(m.Run())
	}
	for p := newPingPonger(name, false); ; {
		for range batch {
			if value, err := p.in.Recv(background); err != nil || p.out.Send(background, value) != nil {
				return
			}
		}
		for range batch {
			p.trips++
			p.awaitLine()
			p.own.Store(p.trips)
		}
	}
}

// BenchmarkPingPong needs two CPUs. It reports the medians of its batches.
func BenchmarkPingPong(b *testing.B) {
	name := rand.Text()
	testenv.Rerun(b, echoRole+name, nil)
	p := newPingPonger(name, true)
	defer p.lines.Close()
	defer p.out.Close()
	defer p.in.Close()
	var queue, bare []time.Duration
	for b.Loop() {
		start := time.Now()
		for i := range uint32(batch) {
			if err := p.out.Send(background, i); err != nil || must(p.in.Recv(background)) != i {
				b.Fatal("no echo: ", err)
			}
		}
		middle := time.Now()
		for range batch {
			p.trips++
			p.own.Store(p.trips)
			p.awaitLine()
		}
		queue, bare = append(queue, middle.Sub(start)), append(bare, time.Since(middle))
	}
	for unit, times := range map[string][]time.Duration{"ns/one-way": queue, "ns/bare-line": bare} {
		slices.Sort(times)
		b.ReportMetric(float64(times[len(times)/2])/(2*batch), unit)
	}
	b.ReportMetric(0, "ns/op")
}

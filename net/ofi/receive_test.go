package ofi

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/network"
	"github.com/tandem-mpi/tandem/internal/transport/transporttest"
)

const testCookie = 0x3030303030303030

// A listener is rank 0 of two, without a provider. It notes what it receives.
type listener struct {
	network.Discard
	*module
	from     *endpoint
	received []byte
}

func (l *listener) Deliver(_ int, _ transport.Header, size, offset int, part []byte) bool {
	if offset+len(part) > size || len(part) == 0 && size != 0 {
		panic("a part does not fit its message")
	}
	l.received = append(l.received, part...)
	return true
}

func listeners(t testing.TB) func() *listener {
	var site *network.Site
	transporttest.Open(t, transporttest.Config{Open: func(job transport.Job) (_ transport.Transport, err error) {
		if job.Rank == 0 {
			site, err = network.NewSite(job, "ofi")
		}
		return nil, err
	}}, 2)
	return func() *listener {
		l := &listener{module: &module{site: site, card: card{cookie: testCookie}, endpoints: map[int]*endpoint{}}}
		l.receiver, l.from = l, l.endpoint(1)
		l.from.called = true
		return l
	}
}

func fragmentOf(p preface, parts ...[]byte) []byte {
	f := make([]byte, prefaceSize)
	p.put(f)
	for _, part := range parts {
		f = append(f, part...)
	}
	return f
}

func headerOf(size int) []byte { return network.AppendHeader(nil, transport.Header{}, size) }

func TestFragmentsArePutInOrder(t *testing.T) {
	listen := listeners(t)
	rapid.Check(t, func(t *rapid.T) {
		l, first := listen(), uint32(math.MaxUint32-rapid.IntRange(0, 2*window).Draw(t, "before the numbers wrap"))
		l.from.taken, l.from.reported = first, first
		want := transporttest.Pattern(1, rapid.IntRange(1, window).Draw(t, "size"))
		fragments := [][]byte{
			fragmentOf(preface{testCookie, 1, opening, first, 0}, headerOf(len(want)), want[:1]),
			fragmentOf(preface{testCookie, 1, notice, first + 1, 0}),
			fragmentOf(preface{testCookie, 1, goodbye, first + uint32(len(want)), 0}),
		}
		for i := 1; i < len(want); i++ {
			fragments = append(fragments, fragmentOf(preface{testCookie, 1, continuation, first + uint32(i), 0}, want[i:i+1]))
		}
		for _, f := range rapid.Permutation(fragments).Draw(t, "order") {
			l.arrived(f)
			clear(f) // its slot is used again
		}
		require.Equal(t, want, l.received)
		require.True(t, l.from.goodbyeDue)
		require.Empty(t, l.events)
	})
}

func TestBadFragmentsLoseTheirSender(t *testing.T) {
	listen, some := listeners(t), []byte("bytes")
	for name, f := range map[string][]byte{
		"short header":         fragmentOf(preface{testCookie, 1, opening, 0, 0}, some),
		"longer than it says":  fragmentOf(preface{testCookie, 1, opening, 0, 0}, headerOf(1), some),
		"negative size":        fragmentOf(preface{testCookie, 1, opening, 0, 0}, headerOf(-1)),
		"continuation of none": fragmentOf(preface{testCookie, 1, continuation, 0, 0}, some),
		"unknown kind":         fragmentOf(preface{testCookie, 1, goodbye + 1, 0, 0}, some),
		"past the window":      fragmentOf(preface{testCookie, 1, opening, window + 1, 0}, headerOf(0)),
		"took what never went": fragmentOf(preface{testCookie, 1, notice, 0, 1}),
	} {
		l := listen()
		l.arrived(f)
		assert.True(t, l.from.ended && len(l.events) == 1, name)
		assert.Empty(t, l.received, name)
	}
}

func TestStrayFragmentsAreDropped(t *testing.T) {
	l := listeners(t)()
	for _, p := range []preface{{testCookie + 1, 1, opening, 0, 0}, {testCookie, 0, opening, 0, 0}, {testCookie, 2, opening, 0, 0}} {
		l.arrived(fragmentOf(p, headerOf(1), []byte{1}))
	}
	l.arrived([]byte("short"))
	assert.False(t, l.from.heard || l.from.ended)
	assert.Len(t, l.endpoints, 1)
	assert.Empty(t, l.received)
}

func TestHeartbeatsPastAGapAreNoSignOfLife(t *testing.T) {
	l := listeners(t)()
	l.from.missed = 2
	l.arrived(fragmentOf(preface{testCookie, 1, notice, 1, 0}))
	assert.Equal(t, 2, l.from.missed)
	l.arrived(fragmentOf(preface{testCookie, 1, notice, 0, 0}))
	assert.Zero(t, l.from.missed)
}

func FuzzFragments(f *testing.F) {
	listen := listeners(f)
	f.Add(fragmentOf(preface{testCookie, 1, continuation, 1, 0}, []byte{2}), fragmentOf(preface{testCookie, 1, opening, 0, 0}, headerOf(2), []byte{1}),
		fragmentOf(preface{testCookie, 1, goodbye, 2, 0}))
	f.Fuzz(func(t *testing.T, a, b, c []byte) {
		l := listen()
		l.arrived(a)
		l.arrived(b)
		l.arrived(c)
		require.LessOrEqual(t, len(l.received), len(a)+len(b)+len(c))
	})
}

package p2p

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func drawEnvelope(t *rapid.T, wild bool) Envelope {
	sources, tags := []int{0, 1, MaxRanks - 1}, []int{0, 1, MaxTag}
	if wild {
		sources, tags = append(sources, AnySource), append(tags, AnyTag)
	}
	return Envelope{
		Context: rapid.Uint64Range(0, 2).Draw(t, "context"),
		Source:  rapid.SampledFrom(sources).Draw(t, "source"),
		Tag:     rapid.SampledFrom(tags).Draw(t, "tag"),
	}
}

func plainMatch(pattern, message Envelope) bool {
	return pattern.Context == message.Context &&
		(pattern.Source == AnySource || pattern.Source == message.Source) &&
		(pattern.Tag == AnyTag || pattern.Tag == message.Tag)
}

// steps grows a queue well past scanLimit and empties it, twice, so that the
// index is built, used and dropped.
func steps(t *rapid.T, add, search, drop func()) {
	for i := range 400 {
		switch n := rapid.IntRange(0, 9).Draw(t, "step"); {
		case n < 7 && i/100%2 == 0 || n == 0:
			add()
		case n < 6 || n == 9:
			search()
		default:
			drop()
		}
	}
}

func TestPostedQueueAgreesWithAScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := Closed()
		var model []*request
		steps(t, func() {
			pattern := drawEnvelope(t, true)
			r := e.newRequest(posted)
			r.key = pattern.key()
			r.shape = r.key.shape()
			require.Equal(t, pattern, r.key.envelope())
			e.posted.push(r)
			model = append(model, r)
		}, func() {
			v := drawEnvelope(t, false)
			got := e.posted.take(v.key())
			if i := slices.IndexFunc(model, func(r *request) bool { return plainMatch(r.key.envelope(), v) }); i < 0 {
				require.Nil(t, got)
			} else {
				require.Same(t, model[i], got)
				model = slices.Delete(model, i, i+1)
			}
		}, func() {
			if len(model) != 0 {
				i := rapid.IntRange(0, len(model)-1).Draw(t, "cancelled")
				e.posted.remove(model[i])
				model = slices.Delete(model, i, i+1)
			}
			require.True(t, len(model) != 0 || e.posted.byKey.count == 0)
		})
	})
}

func TestUnexpectedQueueAgreesWithAScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e, from := Closed(), &peer{}
		var model []*message
		var sends uint64
		remove := func(i int) {
			e.unexpected.remove(model[i])
			e.discard(model[i])
			model = slices.Delete(model, i, i+1)
			require.True(t, len(model) != 0 || e.unexpected.byKey.count == 0 && e.store.used == 0)
		}
		steps(t, func() {
			m := e.keepEnvelope(from, drawEnvelope(t, false).key(), 0, 0)
			sends++
			m.rendezvous, m.rts.send = true, sends
			model = append(model, m)
		}, func() {
			pattern := drawEnvelope(t, true)
			got := e.unexpected.find(pattern.key())
			if i := slices.IndexFunc(model, func(m *message) bool { return plainMatch(pattern, m.key.envelope()) }); i < 0 {
				require.Nil(t, got)
			} else {
				require.Same(t, model[i], got)
				remove(i)
			}
		}, func() {
			if len(model) != 0 {
				i := rapid.IntRange(0, len(model)-1).Draw(t, "cancelled")
				m := model[i]
				require.Nil(t, e.unexpected.findRTS(m.key, from, 0))
				require.Same(t, m, e.unexpected.findRTS(m.key, from, m.rts.send))
				remove(i)
			}
		})
	})
}

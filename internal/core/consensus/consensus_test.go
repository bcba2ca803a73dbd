package consensus

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// A world runs services against each other, with one seeded choice for each step.
type world struct {
	*rand.Rand
	members   []int32
	services  []*Service
	wires     [][][][]byte // by sender and receiver
	dead      []bool
	told      [][]bool // whether a member has had the news of another's death
	voted     []bool
	decisions map[int]Vote
}

func newWorld(seed uint64, n int) *world {
	w := &world{Rand: rand.New(rand.NewPCG(seed, 0)), dead: make([]bool, n), voted: make([]bool, n), decisions: map[int]Vote{}}
	for me := range n {
		w.members, w.wires, w.told = append(w.members, int32(me)), append(w.wires, make([][][]byte, n)), append(w.told, make([]bool, n))
		w.services = append(w.services, New(me, func(to int, m []byte) { w.wires[me][to] = append(w.wires[me][to], m) }))
	}
	return w
}

func (w *world) vote(me int) {
	w.voted[me] = true
	v := Vote{Terms: Terms{Flags: [2]int64{^(1 << me)}, Context: uint64(me)}}
	w.services[me].Agree(ID{1, 1}, w.members, me, v, func(v Vote) { w.decisions[me] = v })
}

// kill loses any tail of what the member has sent to each other.
func (w *world) kill(me int) {
	w.dead[me] = true
	for to, wire := range w.wires[me] {
		w.wires[me][to] = wire[:w.IntN(len(wire)+1)]
	}
}

// step does one of the things that can happen, and reports whether there was any. The
// news of a death may overtake the dead member's messages.
func (w *world) step() bool {
	var steps []func()
	for me, s := range w.services {
		if w.dead[me] {
			continue
		}
		if !w.voted[me] {
			steps = append(steps, func() { w.vote(me) })
		}
		for from := range w.services {
			if wire := w.wires[from][me]; len(wire) != 0 {
				steps = append(steps, func() { w.wires[from][me] = wire[1:]; s.Receive(from, wire[0]) })
			}
			if w.dead[from] && !w.told[me][from] {
				steps = append(steps, func() { w.told[me][from] = true; s.Bury(from) })
			}
		}
	}
	if len(steps) != 0 {
		steps[w.IntN(len(steps))]()
	}
	return len(steps) != 0
}

func TestTheLivingDecideAlike(t *testing.T) {
	for seed := range uint64(5000) {
		n := 1 + int(seed%5)
		w := newWorld(seed, n)
		for w.step() {
			if w.IntN(8) == 0 {
				w.kill(w.IntN(1 + w.IntN(n))) // leaders above all
			}
		}
		var first *Vote
		for me := range n {
			if w.dead[me] {
				continue
			}
			v, ok := w.decisions[me]
			require.True(t, ok, "seed %d: member %d hangs", seed, me)
			if first == nil {
				first = &v
			}
			require.True(t, first.Terms == v.Terms && len(first.Failed) == len(v.Failed), "seed %d: %v and %v", seed, *first, v)
			require.Subset(t, first.Failed, v.Failed, "seed %d", seed)
			for other := range n {
				counted, failed := v.Flags[0]&(1<<other) == 0, v.Failed.Has(other)
				require.True(t, counted != failed && (w.dead[other] || counted), "seed %d: %v is wrong about member %d", seed, v, other)
			}
			for _, a := range w.services[me].agreements {
				require.Nil(t, a.members, "seed %d: member %d never forgets", seed, me)
			}
		}
	}
}

func TestAMemberLeavesWithoutVoting(t *testing.T) {
	for seed := range uint64(90) {
		w, absent := newWorld(seed, 3), int(seed%3)
		w.voted[absent] = true
		w.services[absent].Leave()
		for w.step() {
		}
		w.services[0].Remind(ID{1, 1})
		for w.step() {
		}
		require.Len(t, w.decisions, 2)
		for _, v := range w.decisions {
			require.EqualValues(t, absent+1, v.Absent)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add((&message{decided, ID{1, 2}, Vote{Terms{Context: 3}, Set{1, 4}, Set{4}}}).encode())
	f.Fuzz(func(t *testing.T, b []byte) {
		if m, ok := decode(b); ok {
			again, ok := decode(m.encode())
			require.True(t, ok)
			require.Equal(t, m.encode(), again.encode())
		}
	})
}

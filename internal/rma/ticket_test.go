package rma

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

func TestSharedLayout(t *testing.T) {
	require.Len(t, datatype.AsBytes(make([]control, 1)), controlSize)
	require.Len(t, datatype.AsBytes(make([]pair, 1)), pairSize)
	require.Len(t, datatype.AsBytes(make([]mailbox, 1)), mailboxSize)
}

// A ticket is admitted just when no earlier one that conflicts is still out,
// also where the counts wrap.
func TestTicketLockAdmitsInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var l ticketLock
		start := rapid.SampledFrom([]uint64{0, math.MaxUint32 - 2, math.MaxUint64 - 1<<33 - 2}).Draw(t, "start")
		l.taken.Store(start)
		l.returned.Store(start)
		var out []ticket
		due := func(i int) bool {
			return i == 0 || !slices.ContainsFunc(out[:i+1], func(other ticket) bool { return other.exclusive })
		}
		t.Repeat(map[string]func(*rapid.T){
			"take": func(t *rapid.T) { out = append(out, l.take(rapid.Bool().Draw(t, "exclusive"))) },
			"release": func(t *rapid.T) {
				if i := rapid.IntRange(0, 2).Draw(t, "holder"); i < len(out) && due(i) {
					l.release(out[i].exclusive)
					out = slices.Delete(out, i, i+1)
				}
			},
			"": func(t *rapid.T) {
				for i := range out {
					require.Equal(t, due(i), l.admits(out[i]))
				}
			},
		})
	})
}

// Otherwise a steady stream of exclusive locks would cost each LockAll its whole patience.
func TestGuestWaitsOnlyForEarlierExclusiveLocks(t *testing.T) {
	var l windowLock
	l.taken.Store(1<<32 - 1) // the count wraps meanwhile
	l.returned.Store(1<<32 - 1)
	require.True(t, l.enter(l.take(true), true))
	guest, later := newProxy(&l, 0, heldAsGuest), l.take(true)
	require.False(t, guest.enter(&l))

	l.exit(heldExclusive, true)
	require.True(t, guest.enter(&l))
	require.False(t, l.enter(later, true))
	l.exit(heldAsGuest, true)
	require.True(t, l.enter(later, true))
}

package transporttest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/transport"
)

// Admit makes two ranks of different worlds each other's guests, with those indices.
func Admit(t testing.TB, a *Rank, indexOfB int, b *Rank, indexOfA int) {
	hosts, indices := [2]transport.Host{a.Transport.(transport.Host), b.Transport.(transport.Host)}, [2]int{indexOfB, indexOfA}
	var cards [2]transport.Card
	var seats [2]int
	for i, host := range hosts {
		var err error
		seats[i], err = host.Invite(indices[i])
		require.NoError(t, err)
		cards[i], err = host.Card()
		require.NoError(t, err)
	}
	for i, host := range hosts {
		require.NoError(t, host.Admit(indices[i], cards[1-i], seats[1-i]))
	}
}

// Dismiss undoes Admit in good order.
func Dismiss(a *Rank, indexOfB int, b *Rank, indexOfA int) {
	indices := map[*Rank]int{a: indexOfB, b: indexOfA}
	Each([]*Rank{a, b}, func(r *Rank) {
		r.PollUntil("the guest is dismissed", func() bool { return r.Transport.(transport.Host).Dismiss(indices[r]) })
		r.Forget(indices[r])
	})
}

// Forget has a Host forget a guest.
func (r *Rank) Forget(guest int) {
	r.Transport.(transport.Host).Forget(guest)
	delete(r.endpoints, guest)
	assert.False(r.t, r.Transport.Reaches(guest))
}

// link makes r address its peers by other numbers, which ranks maps to their own.
func (r *Rank) link(size int, ranks map[int]int) *transport.Link {
	link := transport.NewLink(r.Transport, size, ranks, r.Fail)
	r.Transport = link
	return link
}

// startAsGuests is Start for a Host whose ranks are each a world of one.
func startAsGuests(t *testing.T, cfg Config, n int) (ranks []*Rank) {
	for i := range n {
		ranks = append(ranks, Start(t, cfg, 1)[0])
		for j := range i {
			Admit(t, ranks[i], 1+j, ranks[j], 1+i)
		}
	}
	for i, r := range ranks {
		indices := map[int]int{}
		for j := range n {
			indices[j] = 1 + j
		}
		r.Number = i
		r.link(1+n, indices).Start(r, r.Bell)
	}
	return ranks
}

// swap has two ranks send each other a message of each kind. Each knows the other by an index.
func swap(t *testing.T, number uint64, a *Rank, indexOfB int, b *Rank, indexOfA int) {
	indices := map[*Rank]int{a: indexOfB, b: indexOfA}
	Each([]*Rank{a, b}, func(r *Rank) {
		for _, size := range []int{8, 500, 20_000, 700_000} {
			r.Send(indices[r], transport.Header{A: number}, Pattern(number, size))
			m := r.Receive()
			assert.Equal(t, indices[r], m.From)
			Expect(t, m, number, size)
		}
	})
}

// guestsComeAndGo has more visits than any table has places. Every other guest is
// forgotten without a word, with messages unread in both directions.
func guestsComeAndGo(t *testing.T, cfg Config) {
	world := Start(t, cfg, 2)
	host := world[0]
	for visit := range 80 {
		guest, index := Start(t, cfg, 1)[0], 2+visit
		assert.False(t, host.Transport.Reaches(index))
		Admit(t, host, index, guest, 1)
		swap(t, uint64(visit), host, index, guest, 1)
		if visit%2 == 0 {
			Dismiss(host, index, guest, 1)
		} else {
			host.Send(index, transport.Header{}, make([]byte, 600_000))
			guest.Send(1, transport.Header{}, make([]byte, 8))
			host.Forget(index)
		}
		require.NoError(t, guest.Transport.Close())
	}
	swap(t, 1, host, 1, world[1], 0)
	assert.Empty(t, host.Failures)
	assert.Empty(t, host.Inbox)
}

// linksComeAndGo opens a network again beside the world's, and closes it.
func linksComeAndGo(t *testing.T, cfg Config) {
	world := Start(t, cfg, 2)
	assert.False(t, world[0].Transport.Reaches(2), "a guest is for another transport to reach")
	for visit := range 2 {
		t.Run("visit", func(t *testing.T) {
			pair := start(t, cfg, 2, func(r *Rank) { r.link(2, map[int]int{7 + r.Number: 1 - r.Number}) })
			swap(t, uint64(visit), pair[0], 7, pair[1], 8)
			assert.True(t, pair[0].Transport.(*transport.Link).Forget(7))
			assert.False(t, pair[0].Transport.Reaches(7))
		})
		swap(t, uint64(visit), world[0], 1, world[1], 0)
	}
	assert.Empty(t, world[0].Failures)
}

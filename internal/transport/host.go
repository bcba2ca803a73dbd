package transport

// A Card tells the processes of another world where a rank lies in shared memory.
type Card struct {
	Segment      string // the same for the ranks of a world on one node
	Handle       string // by which to attach to it
	Ranks, Local int    // how many they are, and which this one is
}

// A Host is a Shared transport that takes in guests: processes of other worlds on
// its node. Each of a pair calls Invite, and Admit with what the other got. Neither
// sends before both have returned.
type Host interface {
	Shared
	Burier
	Card() (Card, error)
	// Invite sets a seat aside for a guest, until Forget.
	Invite(peer int) (seat int, err error)
	// Admit makes the transport reach an invited guest, which has that card and
	// keeps that seat for this rank.
	Admit(peer int, card Card, seat int) error
	// Dismiss is called between polls until it reports true, once nothing more will
	// be sent to a guest. That takes the guest's own Dismiss. From then on, neither
	// touches the other's memory.
	Dismiss(peer int) (done bool)
	// Forget gives back all that a guest took, and ends the life of its Bell. It
	// follows Dismiss, or Bury, unless the guest has never sent.
	Forget(peer int)
}

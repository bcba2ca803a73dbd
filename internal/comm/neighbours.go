package comm

// Neighbours lists whom a neighbourhood collective receives from and sends to, as
// ranks or p2p.ProcNull.
type Neighbours struct {
	Sources, Destinations []int
	// Cartesian says that they come in pairs, one for each direction of a
	// dimension, so that what is sent to one side arrives from the other.
	Cartesian bool
	// Where two ranks are neighbours more than once, the block that one sends
	// with an occurrence is the one that the other receives with it. Sources are
	// counted in the order of their arrival, which in a grid swaps each pair.
	SourceOccurrences, DestinationOccurrences []int
	// MaxDegree is the most destinations that any rank has.
	MaxDegree int
	// Lopsided says that some rank lists an edge that its other end does not.
	Lopsided bool
}

// NewNeighbours keeps both lists.
func NewNeighbours(sources, destinations []int, cartesian bool, maxDegree int) *Neighbours {
	swap := 0
	if cartesian {
		swap = 1
	}
	return &Neighbours{
		Sources: sources, Destinations: destinations, Cartesian: cartesian, MaxDegree: maxDegree,
		SourceOccurrences: occurrences(sources, swap), DestinationOccurrences: occurrences(destinations, 0),
	}
}

func occurrences(ranks []int, swap int) []int {
	seen, all := map[int]int{}, make([]int, len(ranks))
	for i := range ranks {
		all[i] = seen[ranks[i^swap]]
		seen[ranks[i^swap]]++
	}
	return all
}

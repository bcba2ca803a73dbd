package worlds

import (
	"crypto/sha256"
	"fmt"
	"os"
	"sync"

	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// Nodes numbers the nodes of guests. All members of a communicator must divide it into
// nodes alike, so a node has a key that holds in all worlds.
type Nodes struct {
	store transport.Exchange
	host  func() string
	world nodemap.Map
	own   int

	mu      sync.Mutex
	key     string         // of this rank's; empty until Load
	numbers map[string]int // by key
}

// OfferNodes comes before a barrier of the world. host is
// equal for processes that may share memory.
func OfferNodes(store transport.Exchange, rank int, nodes nodemap.Map, host func() string) (*Nodes, error) {
	n := &Nodes{store: store, host: host, world: nodes, own: nodes.Node(rank)}
	if nodes.Count() > 1 && nodes.First(n.own) == rank {
		return n, store.Put(storeKey(rank), n.ownKey())
	}
	return n, nil
}

// storeKey takes the first rank of a node.
func storeKey(rank int) string { return fmt.Sprint("tandem.node.", rank) }

// ownKey includes what it takes to be handed a segment.
func (n *Nodes) ownKey() []byte {
	hash := sha256.Sum256(fmt.Append(nil, n.host(), " ", os.Geteuid(), namespace("net")))
	return fmt.Appendf(nil, "%x", hash[:12])
}

// Load returns the key of this rank's node. The first call reads those of the world's.
func (n *Nodes) Load() (own string, err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.key != "" {
		return n.key, nil
	}
	numbers, seen := map[string]int{}, map[string]int{}
	for node := range n.world.Count() {
		var stored []byte
		if n.world.Count() == 1 {
			stored = n.ownKey()
		} else if stored, err = n.store.Get(storeKey(n.world.First(node))); err != nil {
			return "", fmt.Errorf("looking up node %d: %w", node, err)
		}
		// A launcher may make several nodes of one machine.
		key := fmt.Sprint(string(stored), ".", seen[string(stored)])
		seen[string(stored)]++
		if numbers[key] = node; node == n.own {
			own = key
		}
	}
	n.key, n.numbers = own, numbers
	return own, nil
}

// number follows Load.
func (n *Nodes) number(key string) int {
	n.mu.Lock()
	defer n.mu.Unlock()
	if _, known := n.numbers[key]; !known {
		n.numbers[key] = len(n.numbers)
	}
	return n.numbers[key]
}

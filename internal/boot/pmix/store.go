package pmix

import (
	"encoding/hex"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/boot/pmix/proxy"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// A store keeps Get from waiting, which PMIx does for a key that may yet come. At each
// barrier a rank commits a record of its new puts, even if there are none, under that
// barrier's number. So the records that Get asks for all exist, and never change.
type store struct {
	mu       sync.Mutex // held through a barrier, after which a peer may call before this rank is out of it
	puts     []byte     // the next record: a line of PMI, with values in hexadecimal
	barriers int        // how many this rank has entered
	fetched  map[record]pmiwire.Message
}

type record struct{ rank, barrier int }

func recordKey(barrier int) string { return "tandem." + strconv.Itoa(barrier) }

// owner returns the rank that may put a key.
func owner(key string) int {
	rank, _ := strconv.Atoi(key[len(strings.TrimRight(key, "0123456789")):])
	return rank
}

// Put publishes a value, which Get sees after the next Barrier.
func (c *Client) Put(key string, data []byte) error {
	if owner(key) != c.Rank() {
		return fmt.Errorf("rank %d cannot put the key %q, which does not end in its number", c.Rank(), key)
	}
	c.store.mu.Lock()
	defer c.store.mu.Unlock()
	c.store.puts = fmt.Appendf(c.store.puts, "%s=%x ", key, data)
	return nil
}

// Barrier waits for every rank. Afterwards Get sees all that they have Put.
func (c *Client) Barrier() error {
	s := &c.store
	s.mu.Lock()
	defer s.mu.Unlock()
	line := append(s.puts, '\n') // never empty
	s.puts, s.barriers = nil, s.barriers+1
	return c.do(func(f *proxy.Frame) error {
		err := c.call(f, "Put", scopeGlobal, f.Text(recordKey(s.barriers)), f.New(value{Type: typeBytes, Data: f.New(line), Size: word(len(line))}))
		if err == nil {
			err = c.call(f, "Commit")
		}
		if err == nil {
			err = c.fence(f)
		}
		return err
	})
}

func (c *Client) fence(f *proxy.Frame) error {
	var directive, directives word
	if c.collects {
		directive, directives = f.New(info{Key: newKey(keyCollectData), Value: value{Type: typeBool, Data: 1}}), 1
	}
	return c.call(f, "Fence", f.New(proc{c.self.Namespace, rankWildcard}), 1, directive, directives)
}

// mustCollect reports whether fences must bring all records to each node's server, which
// otherwise asks another node when a rank needs one. Before PMIx 4, a server may never ask
// twice about one rank. And in Slurm 22.05 and 23.02, a fence without data waits only for
// its own node if there are fewer nodes than TreeWidth.
func mustCollect() bool {
	before4 := os.Getenv("PMIX_SERVER_URI4") == "" && os.Getenv("PMIX_SERVER_URI41") == ""
	return before4 || bySlurm()
}

func bySlurm() bool { return strings.HasPrefix(os.Getenv("PMIX_NAMESPACE"), SlurmPrefix) }

// Prefetch does nothing, since a barrier carries no values.
func (*Client) Prefetch(string) {}

// Get returns what its owner has put under key. It never waits for a put: the error
// for a missing key matches pmiwire.ErrNoKey.
func (c *Client) Get(key string) ([]byte, error) {
	if _, found := c.inherited[key]; found {
		return pmi.Join(key, c.inheritedText)
	}
	text, err := c.lookUp(owner(key), key)
	if err != nil {
		return nil, fmt.Errorf("looking up %s: %w", key, err)
	}
	return hex.DecodeString(text)
}

func (c *Client) inheritedText(key string) (string, error) {
	if c.inherited[key] == "" {
		return "", pmiwire.ErrNoKey
	}
	return c.inherited[key], nil
}

func (c *Client) lookUp(rank int, key string) (string, error) {
	s := &c.store
	s.mu.Lock()
	defer s.mu.Unlock()
	for r := (record{rank, s.barriers}); r.barrier > 0 && rank < c.size; r.barrier-- {
		if s.fetched[r] == nil {
			_, line, err := c.get(uint32(rank), recordKey(r.barrier))
			if err != nil {
				return "", err
			}
			s.fetched[r] = pmiwire.Parse(string(line))
		}
		if text, found := s.fetched[r][key]; found {
			return text, nil
		}
	}
	return "", pmiwire.ErrNoKey
}

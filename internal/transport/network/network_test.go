package network

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/transport"
)

type countingExchange struct {
	transport.Exchange
	gets int
}

func (c *countingExchange) Get(string) ([]byte, error) {
	c.gets++
	return []byte("address host"), nil
}

// By a second time the rank may be in a barrier, which holds up the launcher's answers.
func TestAPeerIsLookedUpOnce(t *testing.T) {
	exchange := new(countingExchange)
	site := &Site{job: transport.Job{Nodes: nodemap.Of([]int{0, 1}), Exchange: exchange}}
	for range 2 {
		address, err := site.Lookup(1)
		require.NoError(t, err)
		assert.Equal(t, "address", address)
	}
	assert.Equal(t, 1, exchange.gets)
	assert.Equal(t, "node 1 (host)", site.node(1))
}

package pmi_test

import (
	"bytes"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/boot/boottest"
	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
)

func TestValuesOfAnyLengthAndBytesArrive(t *testing.T) {
	for _, foreign := range []bool{true, false} {
		exchangeValues(t, foreign)
	}
}

func exchangeValues(t *testing.T, foreign bool) {
	const pieceBytes, maxKey = 420, 52
	lengths := []int{0, 1, pieceBytes - 1, pieceBytes, pieceBytes + 1, 2 * pieceBytes, 5000}
	key := func(rank, length int) string { return fmt.Sprintf("%0*d", maxKey, 10*length+rank) }
	value := func(rank, length int) []byte {
		return bytes.Repeat([]byte{0, ' ', '\n', '=', '\\', 0xff, byte(rank)}, length)[:length]
	}
	boottest.Run(t, pmiserver.Job{Name: strings.Repeat("j", 63), Size: 3}, foreign, func(c *pmi.Client) {
		assert.Equal(t, c.Rank()/2, c.AppNum())
		for _, length := range lengths {
			assert.NoError(t, c.Put(key(c.Rank(), length), value(c.Rank(), length)))
		}
		assert.NoError(t, c.Barrier())
		for _, length := range lengths {
			next := (c.Rank() + 1) % c.Size()
			got, err := c.Get(key(next, length))
			assert.NoError(t, err)
			assert.Equal(t, value(next, length), got)
		}
		_, err := c.Get("absent")
		assert.ErrorIs(t, err, pmiwire.ErrNoKey)
		for _, bad := range []string{"", "a b", "a=b", "a+1", strings.Repeat("k", maxKey+1)} {
			assert.ErrorContains(t, c.Put(bad, nil), "not a valid PMI key")
		}
	})
}

func TestShortPutsAndPrefetchedGetsTravelWithTheBarrier(t *testing.T) {
	const size = 4
	run := func(foreign bool, lengths ...int) int {
		return slices.Max(boottest.Run(t, pmiserver.Job{Name: "job", Size: size, Nodes: make([]int, size)}, foreign, func(c *pmi.Client) {
			nodes, err := c.Nodes()
			assert.NoError(t, err)
			assert.Equal(t, size, nodes.Len())
			next := (c.Rank() + 1) % size
			for round, length := range lengths {
				assert.NoError(t, c.Put(fmt.Sprint(round, "/", c.Rank()), bytes.Repeat([]byte{byte(c.Rank())}, length)))
				key, notYet := fmt.Sprint(round, "/", next), fmt.Sprint(round+1, "/", next)
				c.Prefetch(key)
				c.Prefetch(notYet)
				assert.NoError(t, c.Barrier())
				got, err := c.Get(key)
				assert.NoError(t, err)
				assert.Equal(t, bytes.Repeat([]byte{byte(next)}, length), got)
				_, err = c.Get(notYet)
				assert.ErrorIs(t, err, pmiwire.ErrNoKey)
			}
		}))
	}
	assert.Equal(t, 5, run(false, 0, 10, 100), "init, three barriers and finalize")
	assert.Greater(t, run(false, 10, 5000, 10), 5)
	assert.Greater(t, run(true, 0, 10, 100), 5)
}

func TestNodesComeFromTheLauncher(t *testing.T) {
	for _, given := range [][]int{{5, 2, 5, 3}, nil} {
		boottest.Run(t, pmiserver.Job{Name: "job", Size: 4, Nodes: given}, true, func(c *pmi.Client) {
			nodes, err := c.Nodes()
			assert.NoError(t, err)
			assert.Equal(t, nodemap.Of(given), nodes)
		})
	}
}

func TestAClosedDescriptorIsExplained(t *testing.T) {
	t.Setenv("PMI_FD", "999")
	t.Setenv("PMI_RANK", "0")
	t.Setenv("PMI_SIZE", "2")
	_, err := pmi.Connect()
	assert.ErrorContains(t, err, "must leave that descriptor open")
}

func TestAnEarlyInspectionIsNoReply(t *testing.T) {
	near, far := net.Pipe()
	defer far.Close()
	pmi.NewClient(near, 0, 1, "the test")
	fmt.Fprintln(far, "cmd=inspect")
	lines := pmiwire.NewScanner(far)
	require.True(t, lines.Scan())
	assert.Equal(t, "cmd=inspection value=", lines.Text())
}

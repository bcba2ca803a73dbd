package boot

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/boot/boottest"
	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// start does as Init does: it meets, passes three barriers, and fails on any error.
func start(c Client, settings *param.Values, failBefore int) error {
	j := &Job{Client: c}
	_, err := j.Meet(settings)
	for step := 1; step <= 3 && err == nil; step++ {
		if err = errors.New("planted"); step != failBefore {
			err = j.Barrier()
		}
	}
	if err != nil {
		return j.Fail(err)
	}
	return nil
}

func TestNodesComeFromTheLauncherOrTheHosts(t *testing.T) {
	for _, test := range []struct{ given, want []int }{{[]int{5, 2, 5, 3}, []int{0, 1, 0, 2}}, {nil, []int{0, 0, 0, 0}}} {
		boottest.Run(t, pmiserver.Job{Name: "job", Size: 4, Nodes: test.given}, true, func(c *pmi.Client) {
			nodes, err := (&Job{Client: c}).Meet(nil)
			assert.NoError(t, err)
			assert.Equal(t, test.want, nodes.Table())
		})
	}
}

func TestEverySetOfOddRanksFailsAll(t *testing.T) {
	const size = 4
	checked, err := param.Load(nil, map[string]string{"check": "on"})
	require.NoError(t, err)
	for odd := range 1 << size {
		boottest.Run(t, pmiserver.Job{Name: "job", Size: size}, true, func(c *pmi.Client) {
			err := start(c, []*param.Values{nil, checked}[odd>>c.Rank()&1], 0)
			if odd == 0 || odd == 1<<size-1 {
				assert.NoError(t, err)
			} else {
				assert.Regexp(t, `rank \d has the setting check=\w+, and rank \d has check=\w+`, err)
			}
		})
	}
}

func TestAFailureAtAnyStepReachesAll(t *testing.T) {
	for step := 1; step <= 3; step++ {
		boottest.Run(t, pmiserver.Job{Name: "job", Size: 3}, false, func(c *pmi.Client) {
			if c.Rank() == 1 {
				assert.EqualError(t, start(c, nil, step), "planted")
			} else {
				assert.EqualError(t, start(c, nil, 0), "Init failed on rank 1: planted")
			}
		})
	}
}

func TestAnotherProtocolIsRefused(t *testing.T) {
	for _, shown := range []string{"", fmt.Sprintf(`{"Version":%d,"New":[]}`, protocolVersion+1)} {
		boottest.Run(t, pmiserver.Job{Name: "job", Size: 3, Nodes: make([]int, 3)}, true, func(c *pmi.Client) {
			if c.Rank() != 1 {
				assert.ErrorContains(t, start(c, nil, 0), "ranks 1 and 2 speak different protocols")
				return
			}
			if shown != "" {
				assert.NoError(t, c.Put(Key(cardKey, 1), []byte(shown)))
			}
			assert.NoError(t, errors.Join(c.Barrier(), c.Barrier()))
		})
	}
}

func TestOnlyTheFirstRankAsksMoreInALargerJob(t *testing.T) {
	count := func(size int) []int {
		return boottest.Run(t, pmiserver.Job{Name: "job", Size: size}, true, func(c *pmi.Client) { assert.NoError(t, start(c, nil, 0)) })
	}
	small, large := count(4), count(40)
	assert.Equal(t, slices.Max(small[1:]), slices.Max(large[1:]))
	assert.Equal(t, small[0]+36, large[0])
}

func TestAllRanksLearnOneSecret(t *testing.T) {
	const size = 70 // two rounds, of which the second is not full
	for _, native := range []bool{true, false} {
		job, secrets := pmiserver.Job{Name: "job", Size: size, Secret: pmiserver.NewSecret()}, make([][]byte, size)
		boottest.Run(t, job, !native, func(c *pmi.Client) {
			secret, err := (&Job{Client: c}).Secret()
			assert.NoError(t, err)
			if secrets[c.Rank()] = secret; !native && c.Rank() > 0 {
				stored, err := c.Get(envelopeOf(c.Rank()))
				assert.NoError(t, err)
				assert.False(t, bytes.Contains(stored, secret), "the launcher's store shows the secret")
			}
		})
		assert.Len(t, secrets[0], len(job.Secret))
		assert.Equal(t, slices.Repeat(secrets[:1], size), secrets)
		assert.Equal(t, native, bytes.Equal(job.Secret, secrets[0]))
	}
}

func TestAFailureReachesRanksThatSpreadTheSecret(t *testing.T) {
	boottest.Run(t, pmiserver.Job{Name: "job", Size: 3}, true, func(c *pmi.Client) {
		j, err := &Job{Client: c}, errors.New("planted")
		if c.Rank() != 1 {
			_, err = j.Secret()
		}
		assert.ErrorContains(t, j.Fail(err), "planted")
	})
}

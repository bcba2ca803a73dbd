package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// across starts a job with one rank at each end of a cable. The launch agent
// copies all that passes through it into the files agent.in and agent.out of dir.
func across(t *testing.T, c *cable, dir string, args ...string) *process {
	agent := fmt.Sprintf(`sh -c 'shift; tee %[1]s/agent.in | %s sh -c "exec $*" | tee %[1]s/agent.out' agent`, dir, strings.Join(c.enter[1], " "))
	return start(t, slices.Concat(c.enter[0], []string{tandem, "run", "-H", "localhost,far", "--set", "if_include=eth0", "--set", "launch_agent=" + agent}, args)...)
}

// meet starts such a job without a launcher.
func meet(t *testing.T, c *cable, rank int, env ...string) *process {
	return start(t, slices.Concat(c.enter[rank], []string{"env", "TANDEM_IF_INCLUDE=eth0", "TANDEM_COORDINATOR=" + cableAddrs[0] + ":7000",
		"TANDEM_SECRET=known to the job", "TANDEM_SIZE=2", fmt.Sprint("TANDEM_RANK=", rank)}, env, []string{ranks, "confide"})...)
}

// Each run with encrypt=off is the control, which shows that the capture would find the text.
func TestNothingIsReadableBetweenHosts(t *testing.T) {
	t.Parallel()
	for _, encrypt := range []string{"", "off"} {
		for _, btl := range []string{"tcp", "rdma"} {
			t.Run("launcher/"+btl+"/"+encrypt, func(t *testing.T) {
				t.Parallel()
				c, dir := newCable(t, nil), t.TempDir()
				job := across(t, c, dir, "--set", "btl=sm,"+btl, "--set", "encrypt="+encrypt, "-x", "WORD=private value", ranks, "confide")
				assert.Equal(t, []string{"private output", "private output"}, job.result())
				agent := job.read(dir+"/agent.in") + job.read(dir+"/agent.out")
				assert.Less(t, len(agent), 1000, "the agent carries a key and an envelope")
				assert.NotContains(t, agent, "Secret")
				// The order is JSON, which holds bytes in base 64.
				for _, text := range []string{"private payload", "private output", "V09SRD1wcml2YXRlIHZhbHVl", `"Event"`} {
					assert.Equal(t, encrypt == "off", c.shows(text), text)
					assert.NotContains(t, agent, text)
				}
			})
		}
		t.Run("coordinator/"+encrypt, func(t *testing.T) {
			t.Parallel()
			c := newCable(t, nil)
			first, second := meet(t, c, 0, "TANDEM_ENCRYPT="+encrypt), meet(t, c, 1, "TANDEM_ENCRYPT="+encrypt)
			assert.Equal(t, first.result(), second.result())
			assert.Equal(t, encrypt == "off", c.shows("private payload"))
			assert.False(t, c.shows("cmd=barrier_in"), "the coordinator's connections are encrypted whatever the setting says")
			assert.False(t, c.shows("known to the job"))
		})
	}
}

func TestAChangedByteBetweenHostsEndsTheJob(t *testing.T) {
	t.Parallel()
	input := t.TempDir() + "/input"
	require.NoError(t, os.WriteFile(input, make([]byte, 100_000), 0o600))
	const far = 50_000 // only bulk data makes so long a stream
	for name, c := range map[string]struct {
		from int
		args []string
	}{
		"tcp":    {0, []string{"--set", "btl=sm,tcp", ranks, "confide"}},
		"rdma":   {1, []string{"--set", "btl=sm,rdma", ranks, "confide"}},
		"output": {1, []string{"cat", input}},
		"input":  {0, []string{"--stdin", "1", "sh", "-c", "cat >/dev/null"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cable := newCable(t, func(from, offset int, payload []byte) {
				if from == c.from && offset <= far && far < offset+len(payload) {
					payload[far-offset] ^= 1
				}
			})
			cable.enter[0] = append(cable.enter[0], "sh", "-c", `exec "$@" <`+input, "sh")
			// The delay is also the time that a helper has for its last words.
			job := across(t, cable, t.TempDir(), append([]string{"--set", "kill_delay=" + patience.String()}, c.args...)...)
			assert.NotZero(t, job.status())
			assert.Contains(t, job.messages(), "bytes were changed, dropped or replayed on the way")
			assert.NotContains(t, job.messages(), "damaged")
			assert.NotContains(t, job.read(job.stdout), "\x01")
		})
	}
}

func TestRanksMustAgreeOnEncryption(t *testing.T) {
	t.Parallel()
	for _, btl := range []string{"tcp", "rdma"} {
		job := startJob(t, "--set", "btl="+btl, "-n", "1", ranks, "ring", ":", "-n", "1", "env", "TANDEM_ENCRYPT=off", ranks, "ring")
		assert.NotZero(t, job.status())
		assert.Regexp(t, `encrypt=(auto.*off|off.*auto)`, job.messages())
	}
}

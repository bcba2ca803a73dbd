package pmi

import (
	"bytes"
	"fmt"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// foreign makes the server look like another launcher's, and holds the client
// to Slurm's rule that a request is one write of at most 1024 bytes.
type foreign struct {
	net.Conn
	t *testing.T
}

func (f foreign) Write(line []byte) (int, error) {
	assert.LessOrEqual(f.t, len(line), 1024)
	assert.Equal(f.t, len(line)-1, bytes.IndexByte(line, '\n'))
	return f.Conn.Write(line)
}

func (f foreign) Read(b []byte) (int, error) {
	n, err := f.Conn.Read(b)
	copy(b, bytes.ReplaceAll(b[:n], []byte("tandem=1"), []byte("others=1")))
	return n, err
}

// eachRank runs a job within the test's process.
func eachRank(t *testing.T, job Job, native bool, body func(*Client)) {
	var mu sync.Mutex
	var server *Server
	fence := NewFence(job.Size)
	server = NewServer(job, func(e Event) {
		mu.Lock()
		defer mu.Unlock()
		if e.Kind == Entered {
			if entries, complete := fence.Enter(e.Rank, e.Entries); complete {
				server.Release(entries)
			}
		}
	})
	var all sync.WaitGroup
	for rank := range job.Size {
		near, far := net.Pipe()
		if !native {
			near = foreign{near, t}
		}
		all.Go(func() { assert.NoError(t, server.Serve(far, rank, rank/2)) })
		all.Go(func() {
			client := newClient(near, rank, job.Size, "the test")
			assert.NoError(t, client.start())
			assert.Equal(t, rank/2, client.AppNum())
			body(client)
			assert.NoError(t, client.Finalize())
		})
	}
	all.Wait()
}

func TestValuesOfAnyLengthAndBytesArrive(t *testing.T) {
	lengths := []int{0, 1, pieceBytes - 1, pieceBytes, pieceBytes + 1, 2 * pieceBytes, 5000}
	key := func(rank, length int) string { return fmt.Sprintf("%0*d", maxKey, 10*length+rank) }
	value := func(rank, length int) []byte {
		return bytes.Repeat([]byte{0, ' ', '\n', '=', '\\', 0xff, byte(rank)}, length)[:length]
	}
	eachRank(t, Job{Name: strings.Repeat("j", 63), Size: 3}, false, func(c *Client) {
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
		assert.ErrorIs(t, err, errNotFound)
		for _, bad := range []string{"", "a b", "a=b", "a+1", strings.Repeat("k", maxKey+1)} {
			assert.ErrorContains(t, c.Put(bad, nil), "not a valid PMI key")
		}
	})
}

func TestAllRanksLearnOneSecret(t *testing.T) {
	for _, native := range []bool{true, false} {
		job, secrets := Job{Name: "job", Size: 3, Secret: NewSecret()}, make([][]byte, 3)
		eachRank(t, job, native, func(c *Client) {
			var err error
			secrets[c.Rank()], err = c.Secret()
			assert.NoError(t, err)
		})
		assert.Len(t, secrets[0], secretBytes)
		assert.Equal(t, [][]byte{secrets[0], secrets[0], secrets[0]}, secrets)
		assert.Equal(t, native, bytes.Equal(job.Secret, secrets[0]))
	}
}

func TestNodesComeFromTheLauncherOrTheHosts(t *testing.T) {
	for _, test := range []struct{ given, want []int }{{[]int{5, 2, 5, 3}, []int{0, 1, 0, 2}}, {nil, []int{0, 0, 0, 0}}} {
		eachRank(t, Job{Name: "job", Size: 4, Nodes: test.given}, false, func(c *Client) {
			nodes, err := c.Nodes()
			assert.NoError(t, err)
			assert.Equal(t, test.want, nodes)
		})
	}
}

func TestParseMapping(t *testing.T) {
	for text, want := range map[string][]int{
		"(vector,(0,2,2))":                   {0, 0, 1, 1},
		"(vector,(0,2,1))":                   {0, 1, 0, 1, 0},
		"(vector,(0,4,4))":                   {0, 0, 0, 0, 1},
		"(vector,(0,1,2),(1,2,1))":           {0, 0, 1, 2},
		"(vector,(1,3,1),0)":                 {1, 2, 3, 0},
		"(vector,[(0,3,1)]x2,7)":             {0, 1, 2, 0, 1, 2, 7},
		"(vector,[[0,1]x2,2]x2)":             {0, 1, 0, 1, 2, 0},
		"(vector,(0,4000000000,4000000000))": {0, 0},
	} {
		got, ok := parseMapping(text, len(want))
		assert.True(t, ok, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "(vector,)", "(vector,(0,0,0))", "(vector,(0,1))", "(vector,(0,1,1)", "(vector,[0]x)", "(vector,-1)", "(vector,0)x"} {
		_, ok := parseMapping(text, 4)
		assert.False(t, ok, text)
	}
}

func TestMappingsSurviveFormatting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes := rapid.SliceOfN(rapid.IntRange(0, 3), 1, 20).Draw(t, "nodes")
		got, _ := parseMapping(formatMapping(nodes), len(nodes))
		require.Equal(t, nodes, got)
	})
	assert.Equal(t, "(vector,(0,3,2))", formatMapping([]int{0, 0, 1, 1, 2, 2}))
}

func TestLaunchersWithoutPMIAreRefused(t *testing.T) {
	for variables, remedy := range map[string]string{
		"": "",
		"SLURM_JOB_ID=7 SLURM_NTASKS=4 SLURM_PROCID=0":  "", // an sbatch script
		"SLURM_STEP_NUM_TASKS=1":                        "",
		"SLURM_STEP_NUM_TASKS=4 SLURM_PTY_PORT=1":       "",
		"OMPI_COMM_WORLD_SIZE=1 PMIX_RANK=0":            "",
		"OMPI_COMM_WORLD_SIZE=4 PMI_CLAIMED=1":          "", // a rank's child
		"OMPI_COMM_WORLD_SIZE=4 SLURM_STEP_NUM_TASKS=1": "tandem run",
		"SLURM_STEP_NUM_TASKS=4":                        "srun --mpi=pmi2",
		"PMIX_RANK=0":                                   "PMIx",
	} {
		err := withoutPMI(func(name string) string { return parseMessage(variables)[name] })
		assert.Equal(t, remedy == "", err == ErrNoLauncher, variables) //nolint:errorlint // it is never wrapped
		assert.ErrorContains(t, err, remedy, variables)
	}
}

func TestAClosedDescriptorIsExplained(t *testing.T) {
	t.Setenv("PMI_FD", "999")
	t.Setenv("PMI_RANK", "0")
	t.Setenv("PMI_SIZE", "2")
	_, err := Connect()
	assert.ErrorContains(t, err, "must leave that descriptor open")
}

func TestServerHangsUpOnAnUnknownRequest(t *testing.T) {
	near, far := net.Pipe()
	go fmt.Fprintln(near, "mcmd=spawn")
	assert.ErrorContains(t, NewServer(Job{Size: 1}, nil).Serve(far, 0, 0), "mcmd=spawn")
}

func TestAnEarlyInspectionIsNoReply(t *testing.T) {
	near, far := net.Pipe()
	defer far.Close()
	newClient(near, 0, 1, "the test")
	fmt.Fprintln(far, "cmd=inspect")
	lines := newLineScanner(far)
	require.True(t, lines.Scan())
	assert.Equal(t, "cmd=inspection value=", lines.Text())
}

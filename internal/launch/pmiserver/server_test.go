package pmiserver

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// transcript is a client that has said all that it will, and keeps the replies.
type transcript struct {
	io.Reader
	replies strings.Builder
}

func (c *transcript) Write(p []byte) (int, error) { return c.replies.Write(p) }
func (*transcript) Close() error                  { return nil }

func serveText(requests string) (replies string, err error) {
	var server *Server
	server = NewServer(Job{Name: "job", Size: 1, Nodes: []int{0}}, func(e Event) {
		if e.Kind == Entered {
			server.Release(e.Entries)
		}
	})
	client := &transcript{Reader: strings.NewReader(requests)}
	err = server.Serve(client, 0, 0)
	return client.replies.String(), err
}

// Whatever a client says, it gets whole replies, and no more than it asked for.
func FuzzServer(f *testing.F) {
	f.Add("cmd=init pmi_version=1\ncmd=put key=a value=b\ncmd=barrier_in\ncmd=get key=a\ncmd=finalize\n")
	f.Add("cmd=get_maxes\r\ncmd=watch\ncmd=inspection value=0g\ncmd=abort exitcode=x")
	f.Fuzz(func(t *testing.T, requests string) {
		replies, _ := serveText(requests)
		require.LessOrEqual(t, strings.Count(replies, "\n"), strings.Count(requests, "cmd="))
		for line := range strings.Lines(replies) {
			require.True(t, strings.HasPrefix(line, "cmd=") && strings.HasSuffix(line, "\n"), "%q", line)
			require.Contains(t, pmiwire.Parse(line), "rc")
		}
	})
}

func TestInputPastTheLimitsIsRefused(t *testing.T) {
	_, err := serveText("cmd=put key=a value=" + strings.Repeat("x", pmiwire.MaxLine))
	require.ErrorContains(t, err, "limit of 4 MiB")
}

func TestUnknownRequestsAreRefused(t *testing.T) {
	_, err := serveText("mcmd=spawn\n")
	require.ErrorContains(t, err, "mcmd=spawn")
}

func TestAScriptsNextProgramSeesNoOldKeys(t *testing.T) {
	const start, meet = "cmd=init pmi_version=1\n", "cmd=barrier_in\ncmd=get key=a\ncmd=get key=PMI_process_mapping\ncmd=finalize\n"
	replies, err := serveText(start + "cmd=put key=a value=old\n" + meet + start + meet)
	require.NoError(t, err)
	require.Equal(t, 1, strings.Count(replies, "value=old"))
	require.Equal(t, 2, strings.Count(replies, "value=(vector"))
}

func TestTwoProgramsAtOnceAreRefused(t *testing.T) {
	_, err := serveText(strings.Repeat("cmd=init pmi_version=1\n", 2))
	require.ErrorContains(t, err, "one at a time")
}

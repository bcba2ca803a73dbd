package pmi

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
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
	f.Add("cmd=get_maxes\r\ncmd=inspectable\ncmd=inspection value=0g\ncmd=abort exitcode=x")
	f.Fuzz(func(t *testing.T, requests string) {
		replies, _ := serveText(requests)
		require.LessOrEqual(t, strings.Count(replies, "\n"), strings.Count(requests, "cmd="))
		for line := range strings.Lines(replies) {
			require.True(t, strings.HasPrefix(line, "cmd=") && strings.HasSuffix(line, "\n"), "%q", line)
			require.Contains(t, parseMessage(line), "rc")
		}
	})
}

func FuzzParseMapping(f *testing.F) {
	f.Add("(vector,(0,4,2),(7,1,1))", uint8(9))
	f.Add("(vector,[0,[1,2]x999999999]x3,5)", uint8(200))
	f.Fuzz(func(t *testing.T, text string, ranks uint8) {
		size := int(ranks) + 1
		if nodes, ok := parseMapping(text, size); ok {
			require.Len(t, nodes, size)
			nodes = renumber(nodes)
			again, _ := parseMapping(formatMapping(nodes), size)
			require.Equal(t, nodes, again)
		}
	})
}

func TestInputPastTheLimitsIsRefused(t *testing.T) {
	_, err := serveText("cmd=put key=a value=" + strings.Repeat("x", maxLine))
	require.ErrorContains(t, err, "limit of 4 MiB")

	for depth, want := range map[int]bool{maxNesting: true, maxNesting + 1: false, maxLine / 4: false} {
		_, ok := parseMapping("(vector,"+strings.Repeat("[", depth)+"0"+strings.Repeat("]x1", depth)+")", 2)
		require.Equal(t, want, ok, "depth %d", depth)
	}
}

package wire

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// table makes a node that has loopback and entries such as "eth0 192.0.2.1/24".
func table(entries ...string) Table {
	var t Table
	for _, entry := range append([]string{"lo 127.0.0.1/8", "lo ::1/128"}, entries...) {
		name, prefix, _ := strings.Cut(entry, " ")
		t = append(t, Address{name, netip.MustParsePrefix(prefix)})
	}
	return t
}

func TestChoose(t *testing.T) {
	node := table("eth0 fe80::1/64", "eth0 2001:db8::1/64", "eth0 192.0.2.1/24", "ib0 198.51.100.1/24", "docker0 172.17.0.1/16")
	for _, c := range []struct {
		include, exclude string
		singleNode       bool
		want             string
	}{
		{"", "", false, "[192.0.2.1 198.51.100.1 172.17.0.1 2001:db8::1]"},
		{"ib*, eth0", "", false, "[198.51.100.1 192.0.2.1 2001:db8::1]"},
		{"2001:db8::/32", "", false, "[2001:db8::1]"},
		{"192.0.2.1", "", false, "[192.0.2.1]"},
		{"eth0", "0.0.0.0/0", false, "[2001:db8::1]"},
		{"", "docker0,192.0.2.0/24", false, "[198.51.100.1 2001:db8::1]"},
		{"lo", "", false, "[127.0.0.1 ::1]"},
		{"", "eth0,ib0,docker0", false, "[127.0.0.1 ::1]"},
		{"", "", true, "[127.0.0.1]"},
		{"eth0", "lo", true, "[127.0.0.1]"},
		{"::1/128", "", true, "[::1]"},
	} {
		include, err := ParsePatterns(c.include)
		require.NoError(t, err)
		exclude, err := ParsePatterns(c.exclude)
		require.NoError(t, err)
		got, err := Network{Include: include, Exclude: exclude}.Choose(node, c.singleNode)
		require.NoError(t, err)
		assert.Equal(t, c.want, fmt.Sprint(got), "%+v", c)
	}
	_, err := Network{Include: Patterns{"eth9", "fe80::/10"}}.Choose(node, false)
	assert.ErrorContains(t, err, "ib0 198.51.100.1/24")
	for _, bad := range []string{"10.0.0.0/33", "eth0/1", "eth["} {
		_, err := ParsePatterns(bad)
		assert.ErrorContains(t, err, bad)
	}
}

// Two mock nodes, whose addresses stand for listeners on loopback. As on a real
// node, an address that the dialler's node has itself leads to a local process.
func TestPathBetweenMockNodes(t *testing.T) {
	const bridge = "docker0 172.17.0.1/16"
	for name, c := range map[string]struct {
		near, far Table
		want      string // empty if there is no path
	}{
		"same bridge on both":  {table(bridge, "eth0 192.0.2.1/24"), table(bridge, "eth0 192.0.2.2/24"), "192.0.2.2"},
		"joined by a bridge":   {table("br0 172.18.0.1/16"), table("br0 172.18.0.2/16"), "172.18.0.2"},
		"one has only bridges": {table(bridge, "eth0 192.0.2.1/24"), table("docker0 172.17.0.2/16"), "172.17.0.2"},
		"link-local IPv6":      {table("eth0 fe80::1/64", "eth0 192.0.2.1/24"), table("eth0 fe80::2/64", "eth0 192.0.2.2/24"), "192.0.2.2"},
		"no path":              {table(bridge, "eth0 192.0.2.1/24"), table(bridge, "eth0 198.51.100.2/24"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			nodeMate, far := listen(t, member(2)), listen(t, member(1))
			chosen, err := Network{}.Choose(c.far, false)
			require.NoError(t, err)
			var advertised []netip.AddrPort
			for _, addr := range chosen {
				advertised = append(advertised, netip.AddrPortFrom(addr, 4000))
			}
			advertised, err = ParseAddrs(FormatAddrs(advertised))
			require.NoError(t, err)

			d := Dialer{Identity: member(0), connect: func(ctx context.Context, addr netip.AddrPort) (*net.TCPConn, error) {
				for _, a := range c.near {
					if a.Prefix.Addr() == addr.Addr() {
						return connectTCP(ctx, nodeMate.Addrs()[0])
					}
					if a.Prefix.Contains(addr.Addr()) {
						return connectTCP(ctx, far.Addrs()[0])
					}
				}
				return nil, unix.ENETUNREACH
			}}
			if c.want == "" {
				_, err := d.Dial(t.Context(), 1, c.near.Prefer(advertised))
				assert.ErrorContains(t, err, "198.51.100.2:4000 (network is unreachable), 172.17.0.1:4000 (refused by the handshake")
				return
			}
			assert.Equal(t, c.want, c.near.Prefer(advertised)[0].Addr().String())
			exchange(t, d, far, advertised) // even in the peer's own order
		})
	}
}

func TestSingleNodeOverIPv6Loopback(t *testing.T) {
	l, err := Network{Include: Patterns{"::1"}}.Listen(member(1), true)
	require.NoError(t, err)
	defer l.Close()
	require.Len(t, l.Addrs(), 1)
	require.True(t, l.Addrs()[0].Addr().IsLoopback())
	if !l.Addrs()[0].Addr().Is6() {
		testenv.Missing(t, "needs IPv6 on the loopback interface")
	}
	exchange(t, Dialer{Identity: member(0)}, l, l.Addrs())
}

func TestParseAddrsRefusesBadLists(t *testing.T) {
	for _, text := range []string{"", "127.0.0.1", "host:1", strings.Repeat("127.0.0.1:1,", maxAddrs) + "127.0.0.1:1"} {
		_, err := ParseAddrs(text)
		assert.Error(t, err, text)
	}
}

func FuzzParseAddrs(f *testing.F) {
	f.Add("127.0.0.1:80,[::1]:65535,[fe80::1%lo]:1")
	f.Fuzz(func(t *testing.T, text string) {
		if addrs, err := ParseAddrs(text); err == nil {
			require.LessOrEqual(t, len(addrs), maxAddrs)
			again, err := ParseAddrs(FormatAddrs(addrs))
			require.NoError(t, err)
			require.Equal(t, addrs, again)
		}
	})
}

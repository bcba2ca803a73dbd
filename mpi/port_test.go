package mpi_test

import (
	"context"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// sharedPort opens a port at the root, and returns its text on all ranks.
func sharedPort(c *mpi.Comm, root int) string {
	text := make([]byte, 255)
	if c.Rank() == root {
		copy(text, made(mpi.OpenPort()))
	}
	made(0, mpi.Bcast(c, text, root))
	return strings.TrimRight(string(text), "\x00")
}

// meetAt accepts or connects.
func meetAt(ctx context.Context, c *mpi.Comm, port string, root int, accepts bool) (*mpi.Comm, error) {
	if accepts {
		return c.Accept(ctx, port, root)
	}
	return c.Connect(ctx, port, root)
}

func TestPorts(t *testing.T) {
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		serves := world.Rank() < 2
		half, port := made(world.Split(world.Rank()/2, 0)), sharedPort(world, 1)

		// Each side in turn gives up, so the Accept that follows finds a caller that has gone.
		for _, turn := range []bool{serves, !serves} {
			ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
			if turn {
				_, err := meetAt(ctx, half, port, 1, serves)
				assert.ErrorIs(t, err, context.DeadlineExceeded)
			}
			cancel()
			require.NoError(t, world.Barrier())
		}
		if !serves {
			secret := port[strings.Index(port, ":")+1 : strings.Index(port, "@")]
			for _, wrong := range []string{strings.Replace(port, secret, strings.ToLower(secret), 1), "", "no port", port[:20]} {
				_, err := half.Connect(t.Context(), wrong, 0)
				require.ErrorIs(t, err, mpi.ErrPort)
				assert.NotContains(t, strings.ToUpper(err.Error()), secret[:10])
			}
			_, err := half.Accept(t.Context(), port, 0)
			assert.ErrorIs(t, err, mpi.ErrPort)
			assert.ErrorIs(t, mpi.ClosePort(port), mpi.ErrPort)
		}
		inter := made(meetAt(t.Context(), half, port+"\r\n", 1, serves))
		assert.Equal(t, mpi.Identical, inter.RemoteGroup().Compare(world.Group().Difference(half.Group())))
		exchangeWithAll(t, inter, 8)
		require.NoError(t, inter.Disconnect())

		if world.Rank() == 1 {
			time.Sleep(20 * time.Millisecond) // only so that the caller is likely to wait by then
			require.NoError(t, mpi.ClosePort(port))
		} else if !serves {
			_, err := half.Connect(t.Context(), port, 0)
			assert.ErrorIs(t, err, mpi.ErrPort)
		}
	}, portsOnLoopback)
}

// Two worlds part and meet again as fast as they can, on several goroutines at once.
func TestReconnecting(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		inter, isChild := family(world, again(2))
		all := made(inter.Merge(isChild))
		ports := []string{sharedPort(all, 0), sharedPort(all, 0)}
		require.NoError(t, all.Free())
		require.NoError(t, inter.Disconnect())
		var loops sync.WaitGroup
		for _, port := range ports {
			own := made(world.Dup())
			loops.Go(func() {
				for i := range sized(30, 8) {
					inter := made(meetAt(t.Context(), own, port, 0, !isChild))
					exchangeWithAll(t, inter, protocolSizes[i%4])
					assert.NoError(t, inter.Disconnect())
				}
			})
		}
		loops.Wait()
	}, portsOnLoopback)
}

func TestNameService(t *testing.T) {
	const service = "a service = with\nany text"
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		if parent := mpi.Parent(); parent != nil {
			assert.ErrorIs(t, mpi.PublishName(service, "another"), mpi.ErrService)
			require.NoError(t, made(world.Connect(t.Context(), made(mpi.LookupName(service)), 0)).Disconnect())
			return
		}
		_, err := mpi.LookupName(service)
		assert.ErrorIs(t, err, mpi.ErrName)
		port := made(mpi.OpenPort())
		require.NoError(t, mpi.PublishName(service, port))
		first := made(world.Spawn(0, again(1)))
		second := made(world.Accept(t.Context(), port, 0))
		assert.Equal(t, mpi.Congruent, made(first.Compare(second)))
		require.NoError(t, second.Disconnect())
		require.NoError(t, mpi.UnpublishName(service))
		assert.ErrorIs(t, mpi.UnpublishName(service), mpi.ErrService)
	}, portsOnLoopback)
}

func TestJoinLeavesTheSocketAsItWas(t *testing.T) {
	dir := mpitest.Dir(t)
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		var conn net.Conn
		if mpi.Parent() == nil {
			listener := made(net.Listen("tcp", "127.0.0.1:0"))
			require.NoError(t, os.WriteFile(filepath.Join(dir, "address"), []byte(listener.Addr().String()), 0o600))
			require.NoError(t, made(world.Spawn(0, again(1))).Disconnect())
			conn = made(listener.Accept())
		} else {
			require.NoError(t, mpi.Parent().Disconnect())
			conn = made(net.Dial("tcp", string(made(os.ReadFile(filepath.Join(dir, "address"))))))
		}
		inter := made(mpi.Join(conn))
		made(conn.Write([]byte("after")))
		require.NoError(t, conn.(*net.TCPConn).CloseWrite())
		assert.Equal(t, "after", string(made(io.ReadAll(conn))))
		exchangeWithAll(t, inter, 3000)
		_, err := mpi.Join(conn)
		assert.ErrorIs(t, err, mpi.ErrOther)
	}, portsOnLoopback)
}

// Each process is a job of its own. The server outlives a client that has other
// settings, one that dies after Disconnect, and one that dies before.
func TestAServerOutlivesItsClients(t *testing.T) {
	role, port, _ := strings.Cut(testenv.Role(), " ")
	switch role {
	case "":
		t.Setenv("TANDEM_IF_INCLUDE", "lo")
		server := testenv.Rerun(t, "server", nil)
		port := server.Next()
		testenv.Rerun(t, "odd "+port, nil).Wait()
		for _, role := range []string{"polite", "rude"} {
			client := testenv.Rerun(t, role+" "+port, nil)
			require.Equal(t, "ready", client.Next())
			client.Kill()
		}
		server.Wait()
	case "server":
		world, port := made(mpi.Init(mpi.WithSetting("check", "false"))), made(mpi.OpenPort())
		testenv.Report(port)
		_, err := world.Accept(t.Context(), port, 0)
		assert.ErrorContains(t, err, "check=true")
		polite := made(world.Accept(t.Context(), port, 0))
		exchangeWithAll(t, polite, 200_000)
		require.NoError(t, polite.Disconnect())
		rude := made(world.Accept(t.Context(), port, 0))
		exchangeWithAll(t, rude, 8)
		require.NoError(t, mpi.Send(rude, []int{0}, 0, 1))
		_, err = mpi.Recv(rude, []int{0}, 0, 0)
		assert.ErrorIs(t, err, mpi.ErrProcFailed)
		assert.ErrorIs(t, rude.Disconnect(), mpi.ErrProcFailed)
		require.NoError(t, mpi.Finalize())
	case "odd":
		_, err := made(mpi.Init(mpi.WithSetting("check", "true"))).Connect(t.Context(), port, 0)
		assert.ErrorIs(t, err, mpi.ErrNotSame)
		require.NoError(t, mpi.Finalize())
	default:
		inter := made(made(mpi.Init(mpi.WithSetting("check", "false"))).Connect(t.Context(), port, 0))
		if role == "polite" {
			exchangeWithAll(t, inter, 200_000)
			require.NoError(t, inter.Disconnect())
		} else {
			exchangeWithAll(t, inter, 8)
			made(mpi.Recv(inter, []int{0}, 0, 1)) // or its own message might die with it
		}
		testenv.Report("ready")
		testenv.AwaitParent()
	}
}

// No launcher tells of another job's dead, and an agreement needs all the living to know.
func TestAServerOutlivesAClientThatItNeverSentTo(t *testing.T) {
	role, port, _ := strings.Cut(testenv.Role(), " ")
	if role == "" {
		t.Setenv("TANDEM_IF_INCLUDE", "lo")
		t.Setenv("TANDEM_BTL", "tcp")
		t.Setenv("TANDEM_ON_FAILURE", "continue")
		server := testenv.Rerun(t, "server", nil)
		port := server.Next()
		helper := testenv.Rerun(t, "helper "+port, nil)
		require.Equal(t, "ready", server.Next())
		client := testenv.Rerun(t, "client "+port, nil)
		for _, process := range []*testenv.Child{server, helper, client} {
			require.Equal(t, "met", process.Next())
		}
		client.Kill()
		server.Wait()
		helper.Wait()
		return
	}
	c := made(mpi.Init())
	if role == "server" {
		port = made(mpi.OpenPort())
		testenv.Report(port)
	}
	if role != "client" {
		c = made(made(meetAt(t.Context(), c, port, 0, role == "server")).Merge(role == "helper"))
	}
	if role == "server" {
		testenv.Report("ready")
	}
	inter := made(meetAt(t.Context(), c, port, 0, role != "client"))
	if testenv.Report("met"); role == "client" {
		testenv.AwaitParent()
		return
	}
	for len(inter.Failed()) == 0 {
		time.Sleep(time.Millisecond)
	}
	made(inter.Agree(1))
	require.NoError(t, mpi.Finalize())
}

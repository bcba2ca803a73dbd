package pool_test

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/rpc"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi/pool"
)

type Echo struct{}

func (Echo) Bytes(in []byte, out *[]byte) error { *out = in; return nil }

// serveRPC answers one client.
func serveRPC(path string) error {
	listener, err := net.Listen("unix", path)
	if err != nil {
		return err
	}
	fmt.Println("listening")
	conn, err := listener.Accept()
	if err != nil {
		return err
	}
	err = rpc.Register(Echo{})
	rpc.ServeConn(conn)
	return err
}

// dialRPC connects to a server in another process.
func dialRPC(b *testing.B) *rpc.Client {
	path := filepath.Join(b.TempDir(), "rpc")
	server := exec.Command(os.Args[0], path)
	server.Env = append(os.Environ(), roleVariable+"=rpc")
	output, err := server.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, server.Start())
	b.Cleanup(func() { _ = server.Process.Kill(); _ = server.Wait() })
	require.True(b, bufio.NewScanner(output).Scan())
	client, err := rpc.Dial("unix", path)
	require.NoError(b, err)
	b.Cleanup(func() { client.Close() })
	return client
}

// BenchmarkEcho sends bytes to another process, and gets them back in new memory.
func BenchmarkEcho(b *testing.B) {
	for _, size := range []int{8, 4 << 10, 1 << 20} {
		in := make([]byte, size)
		measure := func(b *testing.B, call func() ([]byte, error)) {
			b.ReportAllocs()
			for b.Loop() {
				if out, err := call(); err != nil || len(out) != size {
					b.Fatal(len(out), err)
				}
			}
		}
		b.Run(fmt.Sprintf("bytes=%d/by=pool", size), func(b *testing.B) {
			p := start(b, 1)
			measure(b, func() ([]byte, error) { return echo.Call(context.Background(), p, in) })
		})
		b.Run(fmt.Sprintf("bytes=%d/by=rpc", size), func(b *testing.B) {
			client := dialRPC(b)
			measure(b, func() (out []byte, err error) {
				err = client.Call("Echo.Bytes", in, &out)
				return out, err
			})
		})
	}
}

func BenchmarkManyCallers(b *testing.B) {
	p := start(b, 0)
	b.SetParallelism(4)
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if _, err := square.Call(context.Background(), p, 3); err != nil {
				b.Error(err)
			}
		}
	})
}

func BenchmarkMap(b *testing.B) {
	p := start(b, 0, pool.Lookahead(64))
	b.ResetTimer()
	for _, err := range square.Map(context.Background(), p, count(b.N)) {
		if err != nil {
			b.Fatal(err)
		}
	}
}

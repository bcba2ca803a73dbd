package named

import (
	"crypto/rand"
	"os"
	"strings"
	"testing"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

const echoRole = "echo "

// TestMain serves as the benchmark's other process, which runs no test.
func TestMain(m *testing.M) {
	name, echo := strings.CutPrefix(testenv.Role(), echoRole)
	if !echo {
		os.Exit(m.Run())
	}
	in, out := must(OpenReceiver[int](background, name+"ping", 1024)), must(OpenSender[int](background, name+"pong", 1024))
	for {
		if value, err := in.Recv(background); err != nil || out.Send(background, value) != nil {
			return
		}
	}
}

func BenchmarkPingPong(b *testing.B) {
	name := rand.Text()
	testenv.Rerun(b, echoRole+name, nil)
	out, in := must(OpenSender[int](background, name+"ping", 1024)), must(OpenReceiver[int](background, name+"pong", 1024))
	defer out.Close()
	defer in.Close()
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if err := out.Send(background, i); err != nil || must(in.Recv(background)) != i {
			b.Fatal("no echo: ", err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(2*b.N), "ns/one-way")
}

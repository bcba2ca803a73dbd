package pool_test

import (
	"context"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi/pool"
)

// roleVariable makes a process of the tests do something else before Serve.
const roleVariable = "POOL_TEST_ROLE"

// patience is how long a test waits for what must happen.
const patience = time.Minute

func TestMain(m *testing.M) {
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	switch os.Getenv(roleVariable) {
	case "rpc":
		fmt.Println(serveRPC(os.Args[1]))
		return
	case "forgetful":
		_, err := pool.Start(2)
		fmt.Println(err)
		return
	case "relaunching": // as a launcher that comes before Serve
		again := exec.Command(os.Args[0])
		again.Env = append(os.Environ(), roleVariable+"=relaunched")
		_ = again.Run()
		return
	case "relaunched":
		pool.Serve()
		_, err := pool.Start(1, pool.Env(roleVariable, ""))
		diary(os.Getenv("DIARY")).add(err)
		return
	case "stuck":
		time.Sleep(time.Hour)
	case "fragile":
		if _, err := os.Stat(os.Getenv("BROKEN")); err == nil {
			os.Exit(7)
		}
	}
	pool.Serve()
	m.Run()
}

func identity[T any](name string) pool.Func[T, T] {
	return pool.Register(name, func(_ context.Context, in T) (T, error) { return in, nil })
}

var (
	echo   = identity[[]byte]("echo")
	square = pool.Register("square", func(_ context.Context, x int) (int, error) { return x * x, nil })
	getpid = pool.Register("getpid", func(context.Context, struct{}) (int, error) { return os.Getpid(), nil })
)

func start(t testing.TB, workers int, opts ...pool.Option) *pool.Pool {
	t.Helper()
	p, err := pool.Start(workers, opts...)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, p.Close()) })
	return p
}

func call[In, Out any](t testing.TB, f pool.Func[In, Out], p *pool.Pool, in In) Out {
	t.Helper()
	out, err := f.Call(t.Context(), p, in)
	require.NoError(t, err)
	return out
}

func count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(patience); !holds(); time.Sleep(time.Millisecond) {
		require.True(t, time.Now().Before(end), "waited in vain until %s", what)
	}
}

// A diary is a file to which tasks add lines.
type diary string

func newDiary(t testing.TB) diary { return diary(t.TempDir() + "/diary") }

func (d diary) add(line any) {
	f, err := os.OpenFile(string(d), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		panic(err)
	}
	defer f.Close()
	fmt.Fprintln(f, line)
}

func (d diary) lines() []string {
	text, _ := os.ReadFile(string(d))
	lines := strings.Split(string(text), "\n")
	return lines[:len(lines)-1]
}

// line waits for a line, counted from 0.
func (d diary) line(t testing.TB, i int) string {
	t.Helper()
	eventually(t, "a task writes", func() bool { return len(d.lines()) > i })
	return d.lines()[i]
}

package pool_test

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi/pool"
)

func randomBytes(seed uint64, n int) []byte {
	b := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8)}).Read(b)
	return b
}

func TestBytesOfEverySize(t *testing.T) {
	p := start(t, 1)
	require.Nil(t, call(t, echo, p, nil))
	sizes := []int{0, 1, 9 << 20}
	for size := 1 << 10; size <= 1<<20; size *= 2 {
		sizes = append(sizes, size-29, size-28, size-1, size, size+1)
	}
	for _, size := range sizes {
		in := randomBytes(uint64(size), size)
		out := call(t, echo, p, in)
		call(t, echo, p, []byte("the result lies in memory of its own"))
		require.True(t, out != nil && bytes.Equal(in, out), size)
	}
}

func TestManyGoroutinesCallAtOnce(t *testing.T) {
	p := start(t, 3)
	var callers sync.WaitGroup
	for caller := range uint64(40) {
		callers.Go(func() {
			random := rand.New(rand.NewPCG(1, caller))
			for i := range uint64(25) {
				in := randomBytes(caller*100+i, random.IntN(1<<random.IntN(18)))
				out, err := echo.Call(t.Context(), p, in)
				assert.NoError(t, err)
				assert.True(t, bytes.Equal(in, out))
			}
		})
	}
	callers.Wait()
}

type (
	picture struct {
		Name   string
		Pixels []float32
		Scale  *int
		Tags   map[string][]int
	}
	tree struct {
		When     time.Time
		Children []*tree
	}
	secretive struct {
		Open   int
		hidden int
	}
)

var (
	pictures = identity[picture]("pictures")
	trees    = identity[*tree]("trees")
	secrets  = pool.Register("secrets", func(_ context.Context, in secretive) (secretive, error) { return secretive{hidden: in.Open}, nil })
)

func TestValuesArriveWholeOrAreRefused(t *testing.T) {
	p := start(t, 1)
	pid := call(t, getpid, p, struct{}{})
	in := picture{"x", []float32{1, 2}, new(0), map[string][]int{"nil": nil, "empty": {}}}
	require.Equal(t, in, call(t, pictures, p, in))
	root := &tree{time.Unix(5, 6).UTC(), []*tree{nil, {}}}
	require.Equal(t, root, call(t, trees, p, root))

	root.Children[0] = root
	_, err := trees.Call(t.Context(), p, root)
	require.ErrorContains(t, err, "break the cycle")
	_, err = secrets.Call(t.Context(), p, secretive{hidden: 1})
	require.ErrorContains(t, err, `cannot pass a pool_test.secretive to "secrets": value.hidden is unexported`)
	_, err = secrets.Call(t.Context(), p, secretive{Open: 1})
	require.ErrorContains(t, err, `"secrets" cannot return its pool_test.secretive: value.hidden is unexported`)
	require.Equal(t, pid, call(t, getpid, p, struct{}{}))
}

type codedError struct{ Code int }

func (e *codedError) Error() string { return fmt.Sprint("code ", e.Code) }

func init() { gob.Register(&codedError{}) }

var (
	errOwn = errors.New("the program's own")
	fail   = pool.Register("fail", func(_ context.Context, d diary) (int, error) {
		d.add("ran")
		_, missing := os.Open("/no/such/file")
		return 1, fmt.Errorf("first: %w", errors.Join(errOwn, &codedError{4}, missing))
	})
)

func TestErrorsKeepTheirTextAndCauses(t *testing.T) {
	d := newDiary(t)
	out, err := fail.Call(t.Context(), start(t, 1), d)
	require.Zero(t, out)
	require.EqualError(t, err, "first: the program's own\ncode 4\nopen /no/such/file: no such file or directory")
	require.ErrorIs(t, err, errOwn)
	require.ErrorIs(t, err, fs.ErrNotExist)
	require.NotErrorIs(t, err, io.EOF)
	require.NotErrorIs(t, err, pool.ErrCrashed)
	var coded *codedError
	require.ErrorAs(t, err, &coded)
	require.Equal(t, 4, coded.Code)
	require.Len(t, d.lines(), 1, "an error is no reason to try again")
}

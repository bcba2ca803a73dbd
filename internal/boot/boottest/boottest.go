// Package boottest runs the ranks of a job as goroutines around a real PMI server.
package boottest

import (
	"bytes"
	"net"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
)

// line is a rank's connection. It counts requests, and holds the client to
// Slurm's rule that each is one write of at most 1024 bytes.
type line struct {
	net.Conn
	t        *testing.T
	foreign  bool
	requests *int
}

func (l line) Write(request []byte) (int, error) {
	assert.LessOrEqual(l.t, len(request), 1024)
	assert.Equal(l.t, len(request)-1, bytes.IndexByte(request, '\n'))
	*l.requests++
	return l.Conn.Write(request)
}

func (l line) Read(b []byte) (int, error) {
	n, err := l.Conn.Read(b)
	if l.foreign {
		copy(b, bytes.ReplaceAll(b[:n], []byte("tandem=1"), []byte("others=1")))
	}
	return n, err
}

// Run calls body for each rank, whose AppNum is half of its rank, and returns how
// many requests each has made. With foreign, the server passes for another launcher's.
func Run(t *testing.T, job pmiserver.Job, foreign bool, body func(*pmi.Client)) (requests []int) {
	var mu sync.Mutex
	var server *pmiserver.Server
	fence := pmiserver.NewFence(job.Size)
	server = pmiserver.NewServer(job, func(e pmiserver.Event) {
		mu.Lock()
		defer mu.Unlock()
		if e.Kind == pmiserver.Entered {
			if entries, complete := fence.Enter(e.Rank, e.Entries); complete {
				server.Release(entries)
			}
		}
	})
	requests = make([]int, job.Size)
	var all sync.WaitGroup
	for rank := range job.Size {
		near, far := net.Pipe()
		all.Go(func() { assert.NoError(t, server.Serve(far, rank, rank/2)) })
		all.Go(func() {
			client := pmi.NewClient(line{near, t, foreign, &requests[rank]}, rank, job.Size, "the test")
			assert.NoError(t, client.Start())
			body(client)
			_ = client.Finalize() // The body may have.
		})
	}
	all.Wait()
	return requests
}

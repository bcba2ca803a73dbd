// Planted makes ranks late on purpose, and prints what it has measured of that.
package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/mpi"
)

const delay = 300 * time.Millisecond

func main() {
	rank := map[string]func(*mpi.Comm) error{"delays": delays, "traffic": traffic, "hang": hang}[os.Args[1]]
	os.Exit(mpi.ExitStatus(mpi.Launch(4, rank)))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// keptWaiting returns how many seconds this thread has waited for a CPU, or 0 if the kernel does not say.
func keptWaiting() float64 {
	var ran, waited float64
	text, _ := os.ReadFile("/proc/thread-self/schedstat")
	_, _ = fmt.Sscan(string(text), &ran, &waited)
	return waited / 1e9
}

// ready is when this rank had done all that comes before its wait.
var ready float64

func started(q mpi.Request) mpi.Request {
	ready = mpi.Wtime()
	return q
}

// plant has all ranks run do, which is on the caller's line, and then again with one of
// them late. The first time, a rank is slow to name the site before its clock starts.
func plant(world *mpi.Comm, call string, late int, waiters []int, do func() error) {
	_, _, line, _ := runtime.Caller(1)
	start := mpi.Wtime()
	must(0, do())
	first := mpi.Wtime() - start
	must(0, world.Barrier())
	if world.Rank() == late {
		time.Sleep(delay)
	}
	kept := keptWaiting()
	arrived := mpi.Wtime()
	ready = arrived
	must(0, do())
	inside := mpi.Wtime() - arrived + first
	all := must(mpi.AllgatherValues(world, struct{ Arrived, Waiting, Inside float64 }{arrived, ready + keptWaiting() - kept, inside}))
	least := math.Inf(1)
	for rank, other := range all {
		if rank != late {
			least = min(least, all[late].Arrived-other.Waiting)
		}
	}
	for _, rank := range waiters {
		if world.Rank() == 0 {
			fmt.Println("planted", call, line, rank, late, least, all[rank].Inside)
		}
	}
}

func second[T any](_ T, err error) error { return err }

func delays(world *mpi.Comm) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	me, x, large := world.Rank(), []float64{1}, make([]byte, 1<<20)
	// A rank that has no part in a message has ProcNull for a peer.
	peer := func(peers ...int) int { return peers[me] }
	const none = mpi.ProcNull

	plant(world, "Allreduce", 3, []int{0, 1, 2}, func() error { return mpi.Allreduce(world, x, x, mpi.Sum) })
	plant(world, "Request.Wait", 1, []int{0, 2, 3}, func() error { return second(started(world.Ibarrier()).Wait()) })
	plant(world, "Agree", 2, []int{0, 1, 3}, func() error { return second(world.Agree(1)) })
	half := must(world.Split(me%2, 0))
	plant(world, "Bcast", 0, []int{2}, func() error { return mpi.Bcast(half, x, 0) })
	w := must(mpi.AllocateWindow[int64](world, 1))
	plant(world, "Window.Fence", 2, []int{0, 1, 3}, func() error { return w.Fence() })

	// In a pipeline, all wait for its head.
	pass := func(_ mpi.Status, err error) error {
		return errors.Join(err, mpi.Send(world, x, peer(1, 2, 3, none), 0))
	}
	plant(world, "Recv", 0, []int{1, 2, 3}, func() error { return pass(mpi.Recv(world, x, peer(none, 0, mpi.AnySource, 2), 0)) })
	take := func() mpi.Request { return mpi.Irecv(world, large, peer(none, none, 1, none), 0) }
	give := func() mpi.Request { return mpi.Isend(world, large, peer(none, 2, none, none), 0) }
	plant(world, "WaitAll", 2, []int{1}, func() error { return mpi.WaitAll(take(), started(give())) })
	return w.Free()
}

// traffic sends rank r's successor 10 messages of 8(r+1) bytes, puts 8 bytes into its
// predecessor, and has rank 0 scatter 16 bytes to each.
func traffic(world *mpi.Comm) error {
	defer mpi.StartRegion(`</script><b id="injected">"\` + "\x1b").End()
	me, in := world.Rank(), make([]int64, 8)
	first, next := mpi.StartRegion("first"), mpi.StartRegion("next")
	first.End() // they do not nest
	for range 10 {
		q := mpi.Isend(world, make([]int64, me+1), (me+1)%4, 7)
		must(mpi.Recv(world, in, (me+3)%4, 7))
		must(q.Wait())
	}
	next.End()
	w := must(mpi.AllocateWindow[int64](world, 1))
	must(0, errors.Join(w.Fence(), w.Put(in[:1], (me+3)%4, 0), w.Fence(), w.Free(), mpi.Scatter(world, make([]int64, 8), in[:2], 0)))
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			for range 100 {
				must(0, mpi.Ssend(world, in, mpi.ProcNull, 0))
			}
		})
	}
	all.Wait()
	return nil
}

// hang leaves ranks 0 and 1 in a collective to which rank 2 does not come, since it waits for rank 3.
// That one prints its process.
func hang(world *mpi.Comm) error {
	must(0, world.Barrier())
	switch world.Rank() {
	case 2:
		must(mpi.Recv(world, []int{0}, 3, 0))
	case 3:
		fmt.Println(os.Getpid())
		time.Sleep(time.Hour)
	}
	return mpi.Allreduce(world, []int{0}, []int{0}, mpi.Sum)
}

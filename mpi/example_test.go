package mpi_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/mpi"
)

// exampleWorld stands in for the argument that mpi.Main gives a program. A process
// is in one job at a time, so the examples share this world of one; and only on first use,
// because the ranks that tests start from this binary call Init themselves.
var exampleWorld = sync.OnceValue(func() *mpi.Comm {
	world, err := mpi.Init()
	check(err)
	return world
})

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Run it with "go run .", for a rank on each core.
func ExampleLaunch() {
	err := mpi.Launch(0, func(world *mpi.Comm) error {
		fmt.Printf("rank %d of %d\n", world.Rank(), world.Size())
		return world.Barrier()
	})
	if err != nil {
		log.Fatal(err)
	}
}

// Run it with "tandem run -n 4 PROGRAM".
func ExampleMain() {
	mpi.Main(func(world *mpi.Comm) error {
		fmt.Printf("rank %d of %d\n", world.Rank(), world.Size())
		return world.Barrier()
	})
}

// Each rank passes a message to the next one in a ring.
func ExampleIsend() {
	world := exampleWorld()
	next := (world.Rank() + 1) % world.Size()
	send := mpi.Isend(world, []float64{1.5, 2.5}, next, 7)

	buf := make([]float64, 10)
	status, err := mpi.Recv(world, buf, mpi.AnySource, mpi.AnyTag)
	check(err)
	check(mpi.WaitAll(send))
	fmt.Println(buf[:mpi.Count[float64](status)], "from", status.Source, "with tag", status.Tag)
	// Output: [1.5 2.5] from 0 with tag 7
}

func ExampleRecvAppend() {
	world := exampleWorld()
	check(mpi.Bsend(world, []byte("of any length"), world.Rank(), 0))

	text, _, err := mpi.RecvAppend(context.Background(), world, []byte("a message "), mpi.AnySource, 0)
	check(err)
	fmt.Println(string(text))
	// Output: a message of any length
}

// A receive with a time limit.
func ExampleRequest_Done() {
	world := exampleWorld()
	recv := mpi.Irecv(world, make([]int, 1), mpi.AnySource, 0)
	select {
	case <-recv.Done():
	case <-time.After(time.Millisecond):
		check(recv.Cancel())
	}
	status, err := recv.Wait()
	check(err)
	fmt.Println("cancelled:", status.Cancelled())
	// Output: cancelled: true
}

func ExampleStartAll() {
	world := exampleWorld()
	out, in := []int{0}, []int{0}
	recv, err := mpi.RecvInit(world, in, world.Rank(), 0)
	check(err)
	send, err := mpi.SendInit(world, out, world.Rank(), 0)
	check(err)

	var requests []mpi.Request
	for step := range 3 {
		out[0] = step * step
		requests = mpi.StartAll(requests[:0], recv, send)
		check(mpi.WaitAll(requests...))
		fmt.Print(in)
	}
	// Output: [0][1][4]
}

func Example_errors() {
	world := exampleWorld()
	err := mpi.Send(world, []int{1}, world.Size(), 0)
	fmt.Println(errors.Is(err, mpi.ErrRank))
	fmt.Println(err)
	// Output:
	// true
	// mpi: invalid rank: cannot send to rank 1; name one from 0 to 0, or ProcNull
}

// Even and odd ranks each get a communicator of their own.
func ExampleComm_Split() {
	world := exampleWorld()
	half, err := world.Split(world.Rank()%2, world.Rank())
	check(err)
	fmt.Println("rank", half.Rank(), "of", half.Size())
	check(half.Free())
	// Output: rank 0 of 1
}

func ExampleDimsCreate() {
	dims := []int{0, 0, 2} // choose the first two
	check(mpi.DimsCreate(144, dims))
	fmt.Println(dims)
	// Output: [9 8 2]
}

// The ranks form a cylinder: it has two ends, but wraps around.
func ExampleComm_CreateCart() {
	world := exampleWorld()
	dims := make([]int, 2)
	check(mpi.DimsCreate(world.Size(), dims))
	grid, err := world.CreateCart(dims, []bool{false, true})
	check(err)

	above, _, err := grid.CartShift(0, 1)
	check(err)
	left, _, err := grid.CartShift(1, 1)
	check(err)
	fmt.Println("at the top:", above == mpi.ProcNull, "left:", left)
	check(grid.Free())
	// Output: at the top: true left: 0
}

// A library keeps a private duplicate of each communicator that it is given, and
// frees it along with the original.
func ExampleNewAttrKey() {
	private := mpi.NewAttrKey(nil, func(_, dup *mpi.Comm) error {
		fmt.Println("freeing the duplicate")
		return dup.Free()
	})

	users, err := exampleWorld().Dup()
	check(err)
	if _, found := private.Get(users); !found {
		dup, err := users.Dup()
		check(err)
		check(private.Set(users, dup))
	}
	check(users.Free())
	// Output: freeing the duplicate
}

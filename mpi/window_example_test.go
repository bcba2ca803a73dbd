package mpi_test

import (
	"fmt"

	"github.com/tandem-mpi/tandem/mpi"
)

// Each rank writes into the next one's part, between two fences.
func ExampleAllocateWindow() {
	world := exampleWorld()
	window, err := mpi.AllocateWindow[float64](world, 4)
	check(err)

	check(window.Fence())
	check(window.Put([]float64{1.5, 2.5}, (world.Rank()+1)%world.Size(), 1))
	check(window.Fence())

	fmt.Println(window.Local())
	check(window.Free())
	// Output: [0 1.5 2.5 0]
}

// The ranks draw tasks from a counter on rank 0, which takes no part.
func ExampleWindow_FetchAndOp() {
	counter, err := mpi.AllocateWindow[int](exampleWorld(), 1)
	check(err)
	check(counter.LockAll())
	for {
		task, err := counter.FetchAndOp(1, 0, 0, mpi.Sum)
		if check(err); task >= 2 {
			break
		}
		fmt.Println("task", task)
	}
	check(counter.UnlockAll())
	check(counter.Free())
	// Output:
	// task 0
	// task 1
}

// The ranks of each node keep one copy of a table between them.
func ExampleAllocateSharedWindow() {
	node, err := exampleWorld().SplitBy(mpi.SameNode, 0)
	check(err)
	size := 0
	if node.Rank() == 0 {
		size = 4
	}
	window, err := mpi.AllocateSharedWindow[int](node, size)
	check(err)
	for i := range window.Local() {
		window.Local()[i] = i * i
	}
	check(window.Fence())

	squares, err := window.Shared(0)
	check(err)
	fmt.Println(squares)
	check(window.Free())
	check(node.Free())
	// Output: [0 1 4 9]
}

func ExampleAllocMem() {
	world := exampleWorld()
	buf, err := mpi.AllocMem[float64](1 << 20)
	check(err)
	if world.Rank() == 0 {
		buf[0] = 1.5
	}
	check(mpi.Bcast(world, buf, 0))
	fmt.Println(buf[0])
	check(mpi.FreeMem(buf))
	// Output: 1.5
}

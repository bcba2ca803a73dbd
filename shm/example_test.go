package shm_test

import (
	"fmt"
	"log"

	"github.com/tandem-mpi/tandem/shm"
)

func Example() {
	segment, err := shm.Create(4096, shm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer segment.Close()
	copy(segment.Bytes(), "hello")

	// Usually in another process, which was sent the handle.
	peer, err := shm.Attach(segment.Handle())
	if err != nil {
		log.Fatal(err)
	}
	defer peer.Close()

	// Everybody has attached, so a crash can now leave nothing behind.
	if err := segment.Unlink(); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", peer.Bytes()[:5])
	// Output: hello
}

// Each process reserves its own part, which then lies on its NUMA node.
func ExampleSegment_Reserve() {
	const part = 4 << 20
	segment, err := shm.Create(2*part, shm.Options{Deferred: true})
	if err != nil {
		log.Fatal(err)
	}
	defer segment.Close()

	if err := segment.Reserve(part, part); err != nil {
		log.Fatal(err)
	}
	mine := segment.Bytes()[part:]
	mine[0] = 7
	fmt.Println(len(mine), mine[0])
	// Output: 4194304 7
}

func ExampleCreate_fallback() {
	segment, err := shm.Create(4096, shm.Options{Dir: "/no/such/folder"})
	if err != nil {
		log.Fatal(err)
	}
	defer segment.Close()
	if peer, err := shm.Attach(segment.Handle()); err == nil {
		fmt.Println(peer.Backing())
		peer.Close()
	}
	fmt.Println(segment.Backing().Fallback)
	// Output:
	// memfd
	// creating a file in /no/such/folder: no such file or directory
}

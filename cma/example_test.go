package cma_test

import (
	"fmt"
	"log"
	"os"
	"runtime"

	"github.com/tandem-mpi/tandem/cma"
)

// One process plays both parts here.
func Example() {
	// The owner admits its siblings, and sends them a token and an address.
	if err := cma.Allow(os.Getppid()); err != nil {
		log.Fatal(err)
	}
	message := []byte("hello")
	token, addr := cma.Self(), cma.Address(message)

	// The peer probes once, and copies another way if that fails.
	received := make([]byte, 5)
	if cma.Probe(token) != nil {
		copy(received, message)
	} else if err := cma.Read(token.PID(), received, addr); err != nil {
		log.Fatal(err)
	}

	// The owner keeps the buffer until the peer says that it is done.
	runtime.KeepAlive(message)
	fmt.Printf("%s\n", received)
	// Output: hello
}

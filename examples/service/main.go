// Service is an HTTP server that has worker processes shrink the pictures that it is sent.
//
//	go run ./examples/service
//	curl --data-binary @photo.jpg -o small.png 'http://127.0.0.1:8080/thumbnail?side=128'
//
// A picture that crashes a decoder, or takes too long, costs one worker. The server
// answers that request with an error, and goes on.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/tandem-mpi/tandem/mpi/pool"
)

func main() {
	pool.Serve()
	address := flag.String("listen", "127.0.0.1:8080", "the `address` to serve on")
	workers := flag.Int("workers", 0, "the `number` of workers; 0 is one for each CPU")
	timeout := flag.Duration("timeout", 10*time.Second, "how long a request may take")
	flag.Parse()
	if err := run(*address, *workers, *timeout); err != nil {
		log.Fatal(err)
	}
}

// run serves until a signal comes, and then finishes the requests under way.
func run(address string, workers int, timeout time.Duration) error {
	p, err := pool.Start(workers)
	if err != nil {
		return err
	}
	defer p.Close()
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	fmt.Printf("serving on http://%s/thumbnail\n", listener.Addr())

	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	server := &http.Server{Handler: newHandler(p, timeout), ReadTimeout: timeout}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-interrupted.Done():
		stop() // a second signal ends the program at once
		return server.Shutdown(context.Background())
	}
}

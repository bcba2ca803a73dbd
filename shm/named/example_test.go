package named_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/tandem-mpi/tandem/shm/named"
)

// The goroutine stands for another program, started before or after this one.
func Example() {
	type Reading struct {
		Sensor  int32
		Celsius float64
	}
	ctx, name := context.Background(), fmt.Sprint("readings-", os.Getpid())

	go func() {
		out, err := named.OpenSender[Reading](ctx, name, 1024)
		if err != nil {
			log.Fatal(err)
		}
		defer out.Close()
		if err := out.Send(ctx, Reading{Sensor: 7, Celsius: 21.5}); err != nil {
			log.Fatal(err)
		}
	}()

	in, err := named.OpenReceiver[Reading](ctx, name, 1024)
	if err != nil {
		log.Fatal(err)
	}
	defer in.Close()
	for {
		reading, err := in.Recv(ctx)
		if err != nil { // ErrPeerDied, had the sender crashed
			fmt.Println(err)
			break
		}
		fmt.Println(reading)
	}
	// Output:
	// {7 21.5}
	// named: the other end has closed
}

func ExampleOpenSegment() {
	open := func() *named.Segment {
		segment, err := named.OpenSegment(context.Background(), fmt.Sprint("frame-", os.Getpid()), 1<<20)
		if err != nil {
			log.Fatal(err)
		}
		return segment
	}
	go func() { // another program
		frame := open()
		defer frame.Close()
		copy(frame.Bytes(), "pixels")
	}()

	frame := open()
	defer frame.Close()
	<-frame.Done()
	fmt.Printf("%s\n", frame.Bytes()[:6])
	// Output: pixels
}

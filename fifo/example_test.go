package fifo_test

import (
	"fmt"
	"log"

	"github.com/tandem-mpi/tandem/fifo"
)

func ExampleRingWriter() {
	mem := make([]byte, fifo.RingSize(4096)) // or the bytes of a shm.Segment
	w, err := fifo.NewRingWriter(mem)
	if err != nil {
		log.Fatal(err)
	}
	r, err := fifo.NewRingReader(mem)
	if err != nil {
		log.Fatal(err)
	}

	if record := w.Claim(5); record != nil {
		copy(record, "hello")
		w.Commit(0)
	}
	if record, _, _ := r.Peek(); record != nil {
		fmt.Printf("%s\n", record)
		r.Release()
	}
	// Output: hello
}

func ExampleQueueWriter() {
	const slotSize = 64
	mem := make([]byte, fifo.QueueSize(8, slotSize))
	for sender, word := range []string{"one", "two"} {
		w, err := fifo.NewQueueWriter(mem, slotSize)
		if err != nil {
			log.Fatal(err)
		}
		copy(w.Claim(len(word)), word)
		w.Commit(uint16(sender))
	}

	r, err := fifo.NewQueueReader(mem, slotSize)
	if err != nil {
		log.Fatal(err)
	}
	for ; r.Ready(); r.Release() {
		record, sender, _ := r.Peek()
		fmt.Printf("%s from %d\n", record, sender)
	}
	// Output:
	// one from 0
	// two from 1
}

package verbs_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"time"

	"github.com/tandem-mpi/tandem/net/verbs"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A host is what each of two programs sets up.
type host struct {
	device      *verbs.Device
	completions *verbs.CompletionQueue
	pair        *verbs.QueuePair
	region      *verbs.MemoryRegion
}

func newHost(secret, mem []byte) (h host) {
	var err error
	h.device, err = verbs.Open(verbs.Config{Secret: secret})
	check(err)
	h.completions, err = h.device.NewCompletionQueue(16)
	check(err)
	domain := h.device.NewProtectionDomain()
	h.region, err = domain.Register(mem, verbs.LocalWrite|verbs.RemoteRead)
	check(err)
	h.pair, err = domain.NewQueuePair(verbs.QueuePairConfig{
		SendCompletions: h.completions, SendDepth: 8,
		ReceiveCompletions: h.completions, ReceiveDepth: 8,
	})
	check(err)
	return h
}

func (h host) connect(peer verbs.Address, pair uint32) {
	check(h.pair.Init(verbs.RemoteRead))
	check(h.pair.ReadyToReceive(peer, pair, time.Millisecond))
	check(h.pair.ReadyToSend(time.Minute, verbs.RetryForever))
}

// A client reads a server's memory, while the server's program does nothing.
func Example() {
	secret := []byte(rand.Text())
	server := newHost(secret, []byte("hello, RDMA"))
	defer server.device.Close()
	buf := make([]byte, 11)
	client := newHost(secret, buf)
	defer client.device.Close()

	server.connect(client.device.Address(), client.pair.Number())
	client.connect(server.device.Address(), server.pair.Number())

	_, err := client.pair.PostSend(verbs.SendRequest{
		Opcode:     verbs.Read,
		Segments:   []verbs.Segment{{Data: buf, Key: client.region.LocalKey()}},
		RemoteAddr: server.region.Addr(),
		RemoteKey:  server.region.RemoteKey(),
		Signaled:   true,
	})
	check(err)
	done, err := client.completions.Wait(context.Background())
	check(err)
	fmt.Printf("%v: %s\n", done.Status, buf)
	// Output: success: hello, RDMA
}

// A client that knows only the server's address asks it for what else it needs,
// such as the number of a queue pair or a remote key.
func ExampleDevice_Introduce() {
	secret := []byte(rand.Text())
	server, err := verbs.Open(verbs.Config{Secret: secret, Answer: func(request []byte) []byte {
		return fmt.Appendf(nil, "welcome, %s", request)
	}})
	check(err)
	defer server.Close()
	client, err := verbs.Open(verbs.Config{Secret: secret})
	check(err)
	defer client.Close()

	reply, err := client.Introduce(context.Background(), server.Address(), []byte("client 7"))
	check(err)
	fmt.Printf("%s\n", reply)
	// Output: welcome, client 7
}

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/mpi"
)

// cut has rank 1's connections close, or deliver nothing more, during a large send to
// it. Both ranks and their helpers stay alive.
func cut(world *mpi.Comm, closing bool) error {
	fmt.Println(os.Getpid())
	fmt.Println(os.Getppid())
	data := make([]byte, 4<<20)
	if err := world.Barrier(); err != nil || world.Rank() == 0 {
		return errors.Join(err, mpi.Send(world, data, 1, 0), errors.New("the send has ended"))
	}
	if _, err := world.Probe(0, 0); err != nil {
		return err
	}
	for fd := range 100 {
		switch protocol, _ := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_PROTOCOL); {
		case protocol != unix.IPPROTO_TCP:
		case closing:
			_ = unix.Shutdown(fd, unix.SHUT_RDWR)
		default:
			// No packet has so many hops left. Unlike a socket filter, this needs no privilege.
			_ = unix.SetsockoptInt(fd, unix.IPPROTO_IPV6, unix.IPV6_MINHOPCOUNT, 255) // an IPv4 socket refuses it
			if err := unix.SetsockoptInt(fd, unix.IPPROTO_IP, unix.IP_MINTTL, 255); err != nil {
				return err
			}
		}
	}
	mpi.Irecv(world, data, 0, 0)
	time.Sleep(time.Hour)
	return nil
}

// confide has two ranks trade a short and a long message, and print a line.
func confide(world *mpi.Comm) error {
	for _, count := range []int{1, 20_000} {
		text := bytes.Repeat([]byte("private payload"), count)
		got := make([]byte, len(text))
		if err := mpi.WaitAll(mpi.Irecv(world, got, 1-world.Rank(), 0), mpi.Isend(world, text, 1-world.Rank(), 0)); err != nil {
			return err
		}
		if !bytes.Equal(text, got) {
			return errors.New("a message arrived damaged")
		}
	}
	fmt.Println("private output")
	return nil
}

// meter counts what is written to it.
type meter struct{ atomic.Int64 }

func (m *meter) Write(b []byte) (int, error) {
	m.Add(int64(len(b)))
	return len(b), nil
}

// answered is a meter for the launcher's side. It takes in the rank's bytes as they are
// answered, since a last line that needs no answer may still be on its way when Init returns.
type answered struct {
	meter
	asked meter
}

func (a *answered) Write(b []byte) (int, error) {
	a.Add(a.asked.Swap(0))
	return a.meter.Write(b)
}

// meterStartUp has rank 0 print how many bytes it and its launcher exchange in Init.
func meterStartUp(marker string) {
	fd, _ := strconv.Atoi(os.Getenv("PMI_FD"))
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		panic(err)
	}
	os.Setenv("PMI_FD", strconv.Itoa(ends[0]))
	launcher, rank := os.NewFile(uintptr(fd), "launcher"), os.NewFile(uintptr(ends[1]), "rank")
	var bytes answered
	go io.Copy(io.MultiWriter(&bytes.asked, launcher), rank)
	go io.Copy(io.MultiWriter(&bytes, rank), launcher)
	mpi.Main(func(world *mpi.Comm) error {
		// A rank that waited for rank 0 in any call would connect to it, and rank 0 would
		// look it up. So the others wait for the marker, which rank 0 makes after counting.
		if world.Rank() == 0 {
			fmt.Println(bytes.Load())
			return os.Mkdir(marker, 0o700)
		}
		for _, err := os.Stat(marker); err != nil; _, err = os.Stat(marker) {
			time.Sleep(time.Millisecond)
		}
		return nil
	})
}

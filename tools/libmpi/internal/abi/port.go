package abi

import (
	"context"
	"errors"
	"io"
	"net/netip"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

func mpiOpenPort(_ *Info, to Addr) {
	need(int(to), "port_name")
	to.setText(must(job().OpenPort()), MPI_MAX_PORT_NAME)
}

func mpiClosePort(port string) error { return job().ClosePort(port) }

func mpiCommAccept(port Addr, info Handle, root int, c *Comm, made *Handle) error {
	return c.meetAt(port, info, root, made, 0, c.Accept)
}

func mpiCommConnect(port Addr, info Handle, root int, c *Comm, made *Handle) error {
	return c.meetAt(port, info, root, made, job().PortTimeout(), c.Connect)
}

// meetAt reads the port and the hints at the root alone.
func (c *Comm) meetAt(port Addr, info Handle, root int, made *Handle, limit time.Duration, meet func(context.Context, string, int) (*core.Comm, error)) error {
	ctx, text := context.Background(), ""
	if c.Rank() == root {
		if at[byte](port) != nil {
			text = port.text()
		}
		if seconds, _ := strconv.ParseFloat(infos.find(info).hints()["timeout"], 64); seconds > 0 {
			limit = time.Duration(min(seconds, 1e9) * float64(time.Second))
		}
		if limit > 0 {
			var cancel func()
			ctx, cancel = context.WithTimeout(ctx, limit)
			defer cancel()
		}
	}
	inter, err := c.child(meet(ctx, text, root))
	if *made = comms.handleOf(inter); errors.Is(err, context.DeadlineExceeded) {
		return mpierr.Port.Errorf("the other group did not come in time; the hint timeout, or for a connect the setting port_timeout, says how long to wait")
	}
	return err
}

func mpiCommJoin(fd int) (*Comm, error) {
	far, err := unix.Getpeername(fd)
	if err != nil {
		fail(mpierr.Arg, "descriptor %d is not a connected socket: %w", fd, err)
	}
	local := true
	switch far := far.(type) {
	case *unix.SockaddrInet4:
		local = netip.AddrFrom4(far.Addr).IsLoopback()
	case *unix.SockaddrInet6:
		local = netip.AddrFrom16(far.Addr).IsLoopback()
	}
	handler := errorsAreFatal
	if self := comms.find(MPI_COMM_SELF); self != nil {
		handler = self.handler()
	}
	return handler.adopt(job().Join(socket(fd), local))
}

// A socket is the program's, so its flags stay as they are.
type socket int

func (s socket) Read(p []byte) (int, error) {
	n, err := s.when(unix.POLLIN, func() (int, error) { return unix.Read(int(s), p) })
	if n == 0 && err == nil {
		err = io.EOF
	}
	return n, err
}

func (s socket) Write(p []byte) (done int, err error) {
	for done < len(p) && err == nil {
		var n int
		n, err = s.when(unix.POLLOUT, func() (int, error) { return unix.SendmsgN(int(s), p[done:], nil, nil, unix.MSG_NOSIGNAL) })
		done += n
	}
	return done, err
}

// when makes a call as if the socket blocked.
func (s socket) when(event int16, call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EINTR) {
			return max(n, 0), err
		}
		_, _ = unix.Poll([]unix.PollFd{{Fd: int32(s), Events: event}}, -1) // The call reports any error.
	}
}

func mpiCommDisconnect(h *Handle) error {
	c := comms.freeable(*h)
	c.empty()
	check(c.Err())
	err := c.own(c.Disconnect())
	c.forget()
	*h = MPI_COMM_NULL
	return err
}

func mpiPublishName(service string, _ *Info, port string) error { return job().Publish(service, port) }
func mpiUnpublishName(service string, _ *Info, _ string) error  { return job().Unpublish(service) }

func mpiLookupName(service string, _ *Info, to Addr) {
	to.setText(must(job().Lookup(service)), MPI_MAX_PORT_NAME)
}

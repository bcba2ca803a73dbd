package kernel

import "github.com/tandem-mpi/tandem/mpi"

// A probedReceive finds a message, and receives as much as its status says.
type probedReceive func(c *mpi.Comm, buf []float64, source, tag int) error

var probes = []struct {
	name    string
	receive probedReceive
}{
	{"probe", func(c *mpi.Comm, buf []float64, source, tag int) error {
		status, err := c.Probe(source, tag)
		if err == nil {
			_, err = mpi.Recv(c, buf[:mpi.Count[float64](status)], status.Source, status.Tag)
		}
		return err
	}},
	{"iprobe", func(c *mpi.Comm, buf []float64, source, tag int) error {
		for {
			status, found, err := c.Iprobe(source, tag)
			if found && err == nil {
				_, err = mpi.Recv(c, buf[:mpi.Count[float64](status)], status.Source, status.Tag)
			}
			if found || err != nil {
				return err
			}
		}
	}},
	{"mprobe", func(c *mpi.Comm, buf []float64, source, tag int) error {
		message, status, err := c.Mprobe(source, tag)
		if err == nil {
			_, err = message.Recv(mpi.Slice(buf[:mpi.Count[float64](status)]))
		}
		return err
	}},
	{"improbe", func(c *mpi.Comm, buf []float64, source, tag int) error {
		for {
			message, status, found, err := c.Improbe(source, tag)
			if found && err == nil {
				err = wait(message.Irecv(mpi.Slice(buf[:mpi.Count[float64](status)])))
			}
			if found || err != nil {
				return err
			}
		}
	}},
}

// A completion completes all the requests. scratch has room for a result of each.
type completion func(requests []mpi.Request, scratch []mpi.Completion) error

func waitAll(requests []mpi.Request, _ []mpi.Completion) error { return mpi.WaitAll(requests...) }

var completions = []struct {
	name     string
	complete completion
}{
	{"wait", func(requests []mpi.Request, _ []mpi.Completion) (err error) {
		for i := 0; i < len(requests) && err == nil; i++ {
			_, err = requests[i].Wait()
		}
		return err
	}},
	{"test", func(requests []mpi.Request, _ []mpi.Completion) (err error) {
		for i, done := 0, false; i < len(requests) && err == nil; {
			if _, done, err = requests[i].Test(); done {
				i++
			}
		}
		return err
	}},
	{"waitall", waitAll},
	{"testall", func(requests []mpi.Request, _ []mpi.Completion) (err error) {
		for done := false; !done && err == nil; {
			done, err = mpi.TestAll(requests, nil)
		}
		return err
	}},
	{"waitany", func(requests []mpi.Request, _ []mpi.Completion) (err error) {
		for left := len(requests); left > 0 && err == nil; left-- {
			_, _, err = mpi.WaitAny(requests)
		}
		return err
	}},
	{"testany", func(requests []mpi.Request, _ []mpi.Completion) (err error) {
		for left, done := len(requests), false; left > 0 && err == nil; {
			if _, _, done, err = mpi.TestAny(requests); done {
				left--
			}
		}
		return err
	}},
	{"waitsome", inParts(mpi.WaitSome)},
	{"testsome", inParts(mpi.TestSome)},
}

func inParts(some func([]mpi.Completion, []mpi.Request) ([]mpi.Completion, error)) completion {
	return func(requests []mpi.Request, done []mpi.Completion) (err error) {
		for len(done) < len(requests) && err == nil {
			done, err = some(done, requests)
		}
		return err
	}
}

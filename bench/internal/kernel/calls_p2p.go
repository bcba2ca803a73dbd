package kernel

import (
	"errors"

	"github.com/tandem-mpi/tandem/mpi"
)

// The forms of a call.
const (
	blocking    = "blocking"
	nonblocking = "nonblocking"
	persistent  = "persistent"
)

const (
	fewMessages   = 4
	manyMessages  = 64
	manyMaxBytes  = 64 << 10
	haloNeighbors = 6
)

// A sendMode holds the three forms of one mode.
type sendMode struct {
	name  string
	send  func(*mpi.Comm, []float64, int, int) error
	isend func(*mpi.Comm, []float64, int, int) mpi.Request
	init  func(*mpi.Comm, mpi.Buffer, int, int) (mpi.Persistent, error)
}

var (
	standard    = sendMode{"standard", mpi.Send[float64], mpi.Isend[float64], (*mpi.Comm).SendInit}
	synchronous = sendMode{"synchronous", mpi.Ssend[float64], mpi.Issend[float64], (*mpi.Comm).SsendInit}
	buffered    = sendMode{"buffered", mpi.Bsend[float64], mpi.Ibsend[float64], (*mpi.Comm).BsendInit}
	ready       = sendMode{"ready", mpi.Rsend[float64], mpi.Irsend[float64], (*mpi.Comm).RsendInit}
)

// A wildcard says what a receive or a probe leaves open.
type wildcard struct {
	name        string
	source, tag bool
}

var exact, anySource, anyTag, anyBoth = wildcard{name: "exact"}, wildcard{"source", true, false}, wildcard{"tag", false, true}, wildcard{"both", true, true}

func (w wildcard) apply(source, tag int) (int, int) {
	if w.source {
		source = mpi.AnySource
	}
	if w.tag {
		tag = mpi.AnyTag
	}
	return source, tag
}

func pointToPointCalls() (all []Call) {
	add := func(name string, maxBytes int, prepare func(*call) error) {
		all = append(all, Call{callPrefix + name, maxBytes, prepare})
	}
	for _, m := range []sendMode{standard, synchronous, buffered} {
		add("send/"+m.name+"/"+blocking, anySize, func(c *call) error { return c.roundTrip(m, exact) })
		add("send/"+m.name+"/"+nonblocking, anySize, func(c *call) error { return c.exchange(1, m, exact, waitAll) })
		add("send/"+m.name+"/"+persistent, anySize, func(c *call) error { return c.persistentExchange(1, m) })
	}
	for _, m := range []sendMode{standard, synchronous} {
		add("send/"+m.name+"/oneway", anySize, func(c *call) error { return c.oneWay(m) })
	}
	for _, form := range []string{blocking, nonblocking, persistent} {
		add("send/"+ready.name+"/"+form, anySize, func(c *call) error { return c.readyExchange(form) })
	}
	for _, form := range []string{blocking, nonblocking} {
		add("send/sendrecv/"+form, anySize, func(c *call) error { return c.sendrecv(1, form) })
		add("send/replace/"+form, anySize, func(c *call) error { return c.replace(form) })
	}
	for _, p := range probes {
		for _, w := range []wildcard{exact, anyBoth} {
			add("probe/"+p.name+"/"+w.name, anySize, func(c *call) error { return c.probe(p.receive, w) })
		}
	}
	add("probe/iprobe/empty", 0, (*call).probeNothing)
	for _, w := range []wildcard{anySource, anyTag, anyBoth} {
		add("wildcard/"+w.name+"/"+blocking, anySize, func(c *call) error { return c.roundTrip(standard, w) })
		add("wildcard/"+w.name+"/"+nonblocking, anySize, func(c *call) error { return c.exchange(1, standard, w, waitAll) })
		add("wildcard/"+w.name+"/many", manyMaxBytes, func(c *call) error { return c.exchange(manyMessages, standard, w, waitAll) })
	}
	for _, k := range completions {
		add("complete/"+k.name+"/few", anySize, func(c *call) error { return c.exchange(fewMessages, standard, exact, k.complete) })
		add("complete/"+k.name+"/many", manyMaxBytes, func(c *call) error { return c.exchange(manyMessages, standard, exact, k.complete) })
	}
	add("exchange/six/"+blocking, anySize, func(c *call) error { return c.sendrecv(haloNeighbors, blocking) })
	add("exchange/six/"+nonblocking, anySize, func(c *call) error { return c.exchange(haloNeighbors, standard, exact, waitAll) })
	add("exchange/six/"+persistent, anySize, func(c *call) error { return c.persistentExchange(haloNeighbors, standard) })
	add("exchange/many/"+persistent, manyMaxBytes, func(c *call) error { return c.persistentExchange(manyMessages, standard) })
	return all
}

// A route is one message each way. Its index is the tag of both.
type route struct {
	send, recv   []float64
	dest, source int
}

// routes makes buffers for n messages each way, dealt in turn to all other ranks.
func (c *call) routes(n int) []route {
	send, recv := c.buffers(n, n)
	routes := make([]route, n)
	for i := range routes {
		distance := 1 + i%(c.size-1)
		routes[i] = route{send[i*c.count:][:c.count], recv[i*c.count:][:c.count], (c.rank + distance) % c.size, (c.rank - distance + c.size) % c.size}
	}
	c.want = func(i int) float64 { return value(routes[i/c.count].source, i) }
	return routes
}

func (c *call) roundTrip(m sendMode, w wildcard) error {
	r := c.routes(1)[0]
	source, tag := w.apply(r.source, 0)
	c.step = func() (err error) {
		if c.rank == 0 {
			err = m.send(c.comm, r.send, r.dest, 0)
		}
		if err == nil {
			_, err = mpi.Recv(c.comm, r.recv, source, tag)
		}
		if c.rank != 0 && err == nil {
			err = m.send(c.comm, r.send, r.dest, 0)
		}
		return err
	}
	return nil
}

func (c *call) oneWay(m sendMode) error {
	r := c.routes(1)[0]
	if c.rank == 0 {
		c.recv, c.step = nil, func() error { return m.send(c.comm, r.send, r.dest, 0) }
		return nil
	}
	c.send, c.step = nil, func() error {
		_, err := mpi.Recv(c.comm, r.recv, r.source, 0)
		return err
	}
	return nil
}

// exchange posts n receives and n sends, and completes them.
func (c *call) exchange(n int, m sendMode, w wildcard, complete completion) error {
	routes, requests, scratch := c.routes(n), make([]mpi.Request, 2*n), make([]mpi.Completion, 0, 2*n)
	c.step = func() error {
		for i := range routes {
			source, tag := w.apply(routes[i].source, i)
			requests[i] = mpi.Irecv(c.comm, routes[i].recv, source, tag)
		}
		for i := range routes {
			requests[n+i] = m.isend(c.comm, routes[i].send, routes[i].dest, i)
		}
		return complete(requests, scratch)
	}
	return nil
}

func (c *call) persistentExchange(n int, m sendMode) (err error) {
	operations, requests := make([]mpi.Persistent, 2*n), make([]mpi.Request, 0, 2*n)
	for i, r := range c.routes(n) {
		if operations[i], err = mpi.RecvInit(c.comm, r.recv, r.source, i); err != nil {
			return err
		}
		if operations[n+i], err = m.init(c.comm, mpi.Slice(r.send), r.dest, i); err != nil {
			return err
		}
	}
	c.step = func() error { return mpi.WaitAll(mpi.StartAll(requests, operations...)...) }
	return nil
}

// readyExchange posts each receive one step ahead, into two buffers by turns. The
// peer's message so proves that it is ready for the next.
func (c *call) readyExchange(form string) error {
	r := c.routes(1)[0]
	buffers, turn := [2][]float64{aligned[float64](c.count), r.recv}, 0
	post := func() mpi.Request { return mpi.Irecv(c.comm, buffers[turn], r.source, 0) }
	send := func() error { return ready.send(c.comm, r.send, r.dest, 0) }
	switch form {
	case nonblocking:
		send = func() error { return wait(ready.isend(c.comm, r.send, r.dest, 0)) }
	case persistent:
		even, errEven := mpi.RecvInit(c.comm, buffers[0], r.source, 0)
		odd, errOdd := mpi.RecvInit(c.comm, buffers[1], r.source, 0)
		out, err := ready.init(c.comm, mpi.Slice(r.send), r.dest, 0)
		if err := errors.Join(errEven, errOdd, err); err != nil {
			return err
		}
		receives := [2]mpi.Persistent{even, odd}
		post, send = func() mpi.Request { return receives[turn].Start() }, func() error { return wait(out.Start()) }
	}
	posted := post()
	c.step = func() error {
		due := posted
		c.recv, turn = buffers[turn], 1-turn
		posted = post()
		if err := send(); err != nil {
			return err
		}
		return wait(due)
	}
	c.finish = func() error { return errors.Join(send(), wait(posted)) }
	return c.comm.Barrier()
}

func (c *call) sendrecv(n int, form string) error {
	routes, isBlocking := c.routes(n), form == blocking
	c.step = func() (err error) {
		for i := 0; i < n && err == nil; i++ {
			if r := &routes[i]; isBlocking {
				_, err = mpi.Sendrecv(c.comm, r.send, r.dest, i, r.recv, r.source, i)
			} else {
				err = wait(c.comm.Isendrecv(mpi.Slice(r.send), r.dest, i, mpi.Slice(r.recv), r.source, i))
			}
		}
		return err
	}
	return nil
}

// replace swaps a buffer with the peer's. Its first element counts the swaps.
func (c *call) replace(form string) error {
	buf, _ := c.buffers(1, 0)
	isBlocking := form == blocking
	c.recv, c.want = buf, func(i int) float64 {
		if i == 0 {
			return value(c.rank^c.done%2, 0) + float64(c.done)
		}
		return value(c.rank^c.done%2, i)
	}
	c.step = func() error {
		if buf[0]++; isBlocking {
			_, err := mpi.SendrecvReplace(c.comm, buf, c.peer, 0, c.peer, 0)
			return err
		}
		return wait(c.comm.IsendrecvReplace(mpi.Slice(buf), c.peer, 0, c.peer, 0))
	}
	return nil
}

// probe is an exchange in which each rank looks at the message before it receives it.
func (c *call) probe(receive probedReceive, w wildcard) error {
	r := c.routes(1)[0]
	source, tag := w.apply(r.source, 0)
	c.step = func() error {
		sent := mpi.Isend(c.comm, r.send, r.dest, 0)
		if err := receive(c.comm, r.recv, source, tag); err != nil {
			return err
		}
		return wait(sent)
	}
	return nil
}

func (c *call) probeNothing() error {
	c.step = func() error {
		_, found, err := c.comm.Iprobe(mpi.AnySource, 0)
		if found {
			return errors.New("found a message that nobody sent")
		}
		return err
	}
	return nil
}

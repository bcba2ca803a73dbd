package abi

import (
	"sync"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// A performanceVariable is one of the engines' counters or levels. A level is always
// running, and cannot be written. A handle of a counter gathers what that gains while
// the handle is started.
type performanceVariable struct {
	label
	class, category int
	// It has either one value, or one for each rank of a communicator.
	ofJob  func(*core.Job) uint64
	ofPeer func(p2p.Traffic) uint64
}

func (v *performanceVariable) isLevel() bool { return v.class == MPI_T_PVAR_CLASS_LEVEL }

var performanceVariables = sync.OnceValue(func() (all []*performanceVariable) {
	add := func(category, class int, name, description string, read func(*core.Job) uint64) {
		all = append(all, &performanceVariable{label{name, description}, class, category, read, nil})
	}
	traffic := func(class int, name, description string, pick func(p2p.Traffic) uint64) {
		add(trafficCategory, class, name, description+" all other processes.", func(j *core.Job) uint64 { return pick(j.TotalTraffic()) })
		perRank := label{"peer_" + name, description + " each rank of a communicator, on all communicators."}
		all = append(all, &performanceVariable{perRank, class, trafficCategory, nil, pick})
	}
	const counter, sum, level = MPI_T_PVAR_CLASS_COUNTER, MPI_T_PVAR_CLASS_AGGREGATE, MPI_T_PVAR_CLASS_LEVEL
	traffic(counter, "sent_messages", "The transports' messages to", func(t p2p.Traffic) uint64 { return t.SentMessages })
	traffic(sum, "sent_bytes", "The bytes that have gone to", func(t p2p.Traffic) uint64 { return t.SentBytes })
	traffic(counter, "received_messages", "The transports' messages from", func(t p2p.Traffic) uint64 { return t.ReceivedMessages })
	traffic(sum, "received_bytes", "The bytes that have come from", func(t p2p.Traffic) uint64 { return t.ReceivedBytes })

	add(matchingCategory, level, "posted_recvq_length", "The program's receives that no message has matched.",
		func(j *core.Job) uint64 { return uint64(j.Queues().Posted) })
	add(matchingCategory, level, "unexpected_recvq_length", "The program's messages that wait for their receives.",
		func(j *core.Job) uint64 { return uint64(j.Queues().Unexpected) })
	add(matchingCategory, level, "unexpected_recvq_bytes", "How much of the setting unexpected_budget is in use.",
		func(j *core.Job) uint64 { return uint64(j.Queues().UnexpectedBytes) })

	add(registrationCategory, counter, "registrations", "The registrations that were made.",
		func(j *core.Job) uint64 { return j.CacheCounters().Registrations })
	add(registrationCategory, counter, "registration_hits", "The buffers that an earlier registration covered.",
		func(j *core.Job) uint64 { return j.CacheCounters().Hits })
	add(registrationCategory, counter, "registration_evictions", "The idle registrations that ended to make room.",
		func(j *core.Job) uint64 { return j.CacheCounters().Evictions })
	add(registrationCategory, counter, "registration_refusals", "The buffers that did not fit the limit, and were copied instead.",
		func(j *core.Job) uint64 { return j.CacheCounters().Refusals })
	add(registrationCategory, level, "registered_bytes", "The bytes that are registered.",
		func(j *core.Job) uint64 { return uint64(j.CacheCounters().RegisteredBytes) })
	return all
})

type toolSession struct{ gauges map[Addr]*gauge }

// A gauge is a handle of a performance variable.
type gauge struct {
	*performanceVariable
	comm    *core.Comm // if it is bound to one
	job     *core.Job  // that seen is of
	started bool
	seen    []uint64 // the engine's own values, at the last update
	values  []uint64
}

// update brings the values up to date. Each job counts from zero.
func (g *gauge) update() {
	g.gather()
	if latest := core.LatestJob(); latest != g.job && g.comm == nil {
		g.job, g.seen[0] = latest, 0
		g.gather()
	}
}

func (g *gauge) gather() {
	for i, before := range g.seen {
		if g.comm != nil {
			if traffic, err := g.comm.Traffic(i); err == nil { // or else it is freed, and counts no more
				g.seen[i] = g.ofPeer(traffic)
			}
		} else if g.job != nil {
			g.seen[i] = g.ofJob(g.job)
		}
		if g.isLevel() {
			g.values[i] = g.seen[i]
		} else if g.started && g.seen[i] > before { // a peer that is forgotten takes its counts along
			g.values[i] += g.seen[i] - before
		}
	}
}

func mpiTPvarGetNum() int {
	defer lockTools().Unlock()
	return len(performanceVariables())
}

func mpiTPvarGetIndex(name string, class int) int {
	defer lockTools().Unlock()
	i := indexOf(performanceVariables(), name)
	failUnless(performanceVariables()[i].class == class, MPI_T_ERR_INVALID_NAME)
	return i
}

func mpiTPvarGetInfo(i int, name Addr, nameLength Ints, verbosity, class, datatype, enum, description Addr, descriptionLength Ints, bind, readOnly, continuous, atomic Addr) {
	defer lockTools().Unlock()
	v := indexed(performanceVariables(), i)
	giveText(v.name, name, nameLength)
	giveText(v.description, description, descriptionLength)
	give[int32](verbosity, MPI_T_VERBOSITY_USER_BASIC)
	give(class, int32(v.class))
	give[Handle](datatype, MPI_UNSIGNED_LONG_LONG)
	give[Addr](enum, MPI_T_ENUM_NULL)
	if give[int32](bind, MPI_T_BIND_NO_OBJECT); v.ofPeer != nil {
		give[int32](bind, MPI_T_BIND_MPI_COMM)
	}
	give(readOnly, flag(v.isLevel()))
	give(continuous, flag(v.isLevel()))
	give(atomic, flag(!v.isLevel()))
}

func mpiTPvarSessionCreate() Addr {
	defer lockTools().Unlock()
	return addToolObject(&toolSession{map[Addr]*gauge{}})
}

func toolSessionOf(h Addr) *toolSession {
	s, ok := tools.objects[h].(*toolSession)
	failUnless(ok, MPI_T_ERR_INVALID_SESSION)
	return s
}

func mpiTPvarSessionFree(session Addr) {
	defer lockTools().Unlock()
	h := required[Addr](int(session))
	toolSessionOf(*h)
	delete(tools.objects, *h)
	*h = MPI_T_PVAR_SESSION_NULL
}

func mpiTPvarHandleAlloc(session Addr, i int, object Addr) (h Addr, count int) {
	defer lockTools().Unlock()
	s, g := toolSessionOf(session), &gauge{performanceVariable: indexed(performanceVariables(), i)}
	if count = 1; g.ofPeer != nil {
		g.comm = comms.get(*required[Handle](int(object))).Comm
		if count = g.comm.Size(); g.comm.IsInter() {
			count = must(g.comm.RemoteGroup()).Size()
		}
	}
	g.seen, g.values, h = make([]uint64, count), make([]uint64, count), newToolHandle()
	s.gauges[h] = g
	return h, count
}

// gaugeOf returns a gauge that is up to date.
func gaugeOf(session, h Addr) *gauge {
	g := toolSessionOf(session).gauges[h]
	failUnless(g != nil, MPI_T_ERR_INVALID_HANDLE)
	g.update()
	return g
}

func mpiTPvarHandleFree(session, handle Addr) {
	defer lockTools().Unlock()
	h := required[Addr](int(handle))
	gaugeOf(session, *h)
	delete(toolSessionOf(session).gauges, *h)
	*h = MPI_T_PVAR_HANDLE_NULL
}

// changeCounters applies change to one gauge, or to all counters of a session. A level gets the refusal.
func changeCounters(session, h Addr, refusal int, change func(*gauge)) {
	defer lockTools().Unlock()
	if h != MPI_T_PVAR_ALL_HANDLES {
		g := gaugeOf(session, h)
		failUnless(!g.isLevel(), refusal)
		change(g)
		return
	}
	for _, g := range toolSessionOf(session).gauges {
		if !g.isLevel() {
			g.update()
			change(g)
		}
	}
}

func mpiTPvarStart(session, h Addr) {
	changeCounters(session, h, MPI_T_ERR_PVAR_NO_STARTSTOP, func(g *gauge) { g.started = true })
}

func mpiTPvarStop(session, h Addr) {
	changeCounters(session, h, MPI_T_ERR_PVAR_NO_STARTSTOP, func(g *gauge) { g.started = false })
}

func mpiTPvarReset(session, h Addr) {
	changeCounters(session, h, MPI_T_ERR_PVAR_NO_WRITE, func(g *gauge) { clear(g.values) })
}

// exchangeValues gives use the program's buffer and the values of one gauge.
func exchangeValues(session, h, buffer Addr, writes bool, use func(theirs, ours []uint64)) {
	defer lockTools().Unlock()
	g := gaugeOf(session, h)
	failUnless(!writes || !g.isLevel(), MPI_T_ERR_PVAR_NO_WRITE)
	use(array[uint64](buffer, len(g.values)), g.values)
}

func mpiTPvarRead(session, h, to Addr) {
	exchangeValues(session, h, to, false, func(theirs, ours []uint64) { copy(theirs, ours) })
}

func mpiTPvarWrite(session, h, from Addr) {
	exchangeValues(session, h, from, true, func(theirs, ours []uint64) { copy(ours, theirs) })
}

func mpiTPvarReadreset(session, h, to Addr) {
	exchangeValues(session, h, to, true, func(theirs, ours []uint64) { clear(ours[:copy(theirs, ours)]) })
}

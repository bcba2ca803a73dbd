package abi

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
)

// An eventType is something that the program's calls cause. Its callbacks run within
// that call, on its thread. All its elements are ints.
type eventType struct {
	label
	elements      []string
	registrations atomic.Pointer[[]*registration] // replaced under the lock; nil if there is none
}

var (
	commCreated = &eventType{label: label{"comm_created", "A communicator has got its handle."}, elements: []string{"comm", "rank", "size"}}
	commFreed   = &eventType{label: label{"comm_freed", "A communicator is losing its handle."}, elements: []string{"comm", "rank", "size"}}
	errorRaised = &eventType{label: label{"error_raised", "A call has failed, and its error handler is about to run."}, elements: []string{"code", "object"}}
	eventTypes  = []*eventType{commCreated, commFreed, errorRaised}
)

// safetyLevels are in the order of their demands on a callback.
var safetyLevels = [...]int{MPI_T_CB_REQUIRE_NONE, MPI_T_CB_REQUIRE_MPI_RESTRICTED, MPI_T_CB_REQUIRE_THREAD_SAFE, MPI_T_CB_REQUIRE_ASYNC_SIGNAL_SAFE}

func safetyIndex(level int) int {
	i := slices.Index(safetyLevels[:], level)
	failUnless(i >= 0, MPI_T_ERR_INVALID)
	return i
}

type toolCallback struct{ function, state Addr }

type registration struct {
	*eventType
	handle    Addr
	callbacks [len(safetyLevels)]toolCallback
	onDropped Addr
	onFreed   toolCallback
	running   int // its callbacks
	dropped   int // since that was last reported
}

type eventInstance struct {
	values []int32
	time   int
}

func (c *Comm) announce(e *eventType) { e.raise(c.handle.low(), c.Rank(), c.Size()) }

// raise costs one load unless a tool listens.
func (e *eventType) raise(values ...int) {
	listeners := e.registrations.Load()
	if listeners == nil {
		return
	}
	instance := &eventInstance{time: timestamp()}
	for _, value := range values {
		instance.values = append(instance.values, int32(value))
	}
	tools.Lock()
	defer tools.Unlock()
	for _, r := range *listeners {
		if tools.objects[r.handle] != nil {
			r.deliver(instance)
		}
	}
}

// deliver needs a thread-safe callback if one is running already, and otherwise drops the event.
func (r *registration) deliver(instance *eventInstance) {
	level := MPI_T_CB_REQUIRE_NONE
	if r.running > 0 {
		level = MPI_T_CB_REQUIRE_THREAD_SAFE
	}
	fit := r.callbacks[safetyIndex(level):]
	i := slices.IndexFunc(fit, func(c toolCallback) bool { return c.function != 0 })
	if i < 0 {
		r.dropped += min(r.running, 1) // with no callback at all, nothing is missed
		return
	}
	callback, h := fit[i], addToolObject(instance)
	r.call(callback.function, int(h), int(r.handle), level, int(callback.state))
	delete(tools.objects, h)
	for r.running == 0 && r.dropped > 0 && r.onDropped != 0 {
		dropped := r.dropped
		r.dropped = 0
		r.call(r.onDropped, dropped, int(r.handle), 0, MPI_T_CB_REQUIRE_NONE, int(callback.state))
	}
	r.finishFree()
}

// call runs one of r's callbacks, and releases the lock meanwhile.
func (r *registration) call(function Addr, args ...int) {
	r.running++
	tools.Unlock()
	function.call(args...)
	tools.Lock()
	r.running--
}

// finishFree runs the last callback of a freed registration, once no other is running.
func (r *registration) finishFree() {
	if last := r.onFreed; last.function != 0 && r.running == 0 {
		r.onFreed = toolCallback{}
		r.call(last.function, int(r.handle), MPI_T_CB_REQUIRE_NONE, int(last.state))
	}
}

func (e *eventType) listeners() []*registration {
	if list := e.registrations.Load(); list != nil {
		return slices.Clone(*list)
	}
	return nil
}

func mpiTEventGetNum() int {
	defer lockTools().Unlock()
	return len(eventTypes)
}

func mpiTEventGetIndex(name string) int {
	defer lockTools().Unlock()
	return indexOf(eventTypes, name)
}

func mpiTEventGetInfo(i int, name Addr, nameLength Ints, verbosity, datatypes, displacements Addr, count Ints, enum, info, description Addr, descriptionLength Ints, bind Addr) {
	defer lockTools().Unlock()
	e := indexed(eventTypes, i)
	giveText(e.name, name, nameLength)
	giveText(e.description, description, descriptionLength)
	give[int32](verbosity, MPI_T_VERBOSITY_USER_BASIC)
	if count.Addr != 0 {
		for element := range min(count.get(), len(e.elements)) {
			if datatypes != 0 {
				give[Handle](datatypes+Addr(8*element), MPI_INT)
			}
			if displacements != 0 {
				give(displacements+Addr(8*element), 4*element)
			}
		}
		count.set(len(e.elements))
	}
	give(enum, Addr(len(controlVariables())+i+1))
	giveNoHints(info)
	give[int32](bind, MPI_T_BIND_NO_OBJECT)
}

func mpiTEventHandleAlloc(i int, _ Addr, _ *Info) Addr {
	defer lockTools().Unlock()
	r := &registration{eventType: indexed(eventTypes, i)}
	r.handle = addToolObject(r)
	r.registrations.Store(new(append(r.listeners(), r)))
	return r.handle
}

func mpiTEventHandleFree(h, state, last Addr) {
	defer lockTools().Unlock()
	r := toolObject[registration](h)
	delete(tools.objects, h)
	if rest := slices.DeleteFunc(r.listeners(), func(other *registration) bool { return other == r }); len(rest) > 0 {
		r.registrations.Store(&rest)
	} else {
		r.registrations.Store(nil)
	}
	r.onFreed = toolCallback{last, state}
	r.finishFree()
}

func mpiTEventRegisterCallback(h Addr, level int, _ *Info, state, function Addr) {
	defer lockTools().Unlock()
	toolObject[registration](h).callbacks[safetyIndex(level)] = toolCallback{function, state}
}

func mpiTEventSetDroppedHandler(h, function Addr) {
	defer lockTools().Unlock()
	toolObject[registration](h).onDropped = function
}

// No hint changes an event, so none is kept.

func mpiTEventHandleSetInfo(h Addr, _ *Info) { mpiTEventCallbackSetInfo(h, MPI_T_CB_REQUIRE_NONE, nil) }
func mpiTEventHandleGetInfo(h Addr) *Info    { return mpiTEventCallbackGetInfo(h, MPI_T_CB_REQUIRE_NONE) }

func mpiTEventCallbackSetInfo(h Addr, level int, _ *Info) {
	defer lockTools().Unlock()
	toolObject[registration](h)
	safetyIndex(level)
}

func mpiTEventCallbackGetInfo(h Addr, level int) *Info {
	mpiTEventCallbackSetInfo(h, level, nil)
	return newInfo(nil)
}

func instanceOf(h Addr) *eventInstance {
	defer lockTools().Unlock()
	return toolObject[eventInstance](h)
}

func mpiTEventRead(h Addr, element int, to Addr) {
	*required[int32](int(to)) = indexed(instanceOf(h).values, element)
}

func mpiTEventCopy(h, to Addr) {
	values := instanceOf(h).values
	copy(array[int32](to, len(values)), values)
}

func mpiTEventGetTimestamp(h Addr) int { return instanceOf(h).time }

func mpiTEventGetSource(h Addr) int {
	instanceOf(h)
	return 0
}

// The one source has the clock of MPI_Wtime.
var sources = []label{{"calls", "The threads that call MPI. Its ticks are the nanoseconds of MPI_Wtime."}}

const ticksPerSecond = 1e9

func timestamp() int { return int(core.Wtime() * ticksPerSecond) }

func sourceAt(i int) label {
	defer lockTools().Unlock()
	return indexed(sources, i)
}

func mpiTSourceGetNum() int {
	defer lockTools().Unlock()
	return len(sources)
}

func mpiTSourceGetInfo(i int, name Addr, nameLength Ints, description Addr, descriptionLength Ints, ordering, perSecond, maxTicks, info Addr) {
	s := sourceAt(i)
	giveText(s.name, name, nameLength)
	giveText(s.description, description, descriptionLength)
	give[int32](ordering, MPI_T_SOURCE_UNORDERED) // threads may overtake each other
	give[int](perSecond, ticksPerSecond)
	give(maxTicks, math.MaxInt)
	giveNoHints(info)
}

func mpiTSourceGetTimestamp(i int) int {
	sourceAt(i)
	return timestamp()
}

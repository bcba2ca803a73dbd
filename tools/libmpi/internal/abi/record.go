package abi

import (
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/callsite"
	"github.com/tandem-mpi/tandem/internal/sys/cpaths"
	"github.com/tandem-mpi/tandem/internal/sys/goroutine"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// The structs in this file are those of tools/libmpi/record.h, and record.c explains them.

// Recording is what C needs for a profile or a trace.
type Recording struct {
	on        int
	goroutine uintptr
	count     int
	calls     [32]recordedCall
	exports   [1024]Addr
	_         [2][4096]uint64
}

type recordedCall struct {
	id, site     int
	began, ended int64
	args         [12]int
}

// A transfer says which arguments of a function say what it moves.
type transfer struct {
	count, datatype, rank, object int8 // without a count, it moves one element
	onWindow, collective          bool
	kind                          rma.Kind
}

var (
	recording = new(Recording)
	export    func(name string) Addr
	transfers *[len(functions)]transfer
)

// ServeRecording is for the library's start. find looks up one of its exports.
func ServeRecording(r *Recording, find func(name string) Addr) { recording, export = r, find }

// startRecording follows Init.
func startRecording() {
	r := recorder.Active()
	if r == nil {
		return
	}
	// These may end in C. Other collectives and epochs enter Go, which knows their peers.
	send := transfer{count: 1, datatype: 2, rank: 3, object: 5}
	quick := map[string]transfer{
		"Send": send, "Rsend": send, "Isend": send, "Irsend": send, "Sendrecv": {count: 1, datatype: 2, rank: 3, object: 10},
		"Barrier": {collective: true}, "Allreduce": {count: 2, datatype: 3, object: 5, collective: true}, "Reduce": {count: 2, datatype: 3, object: 6, collective: true},
		"Put": {1, 2, 3, 7, true, false, rma.Put}, "Rput": {1, 2, 3, 7, true, false, rma.Put}, "Get": {1, 2, 3, 7, true, false, rma.Get}, "Rget": {1, 2, 3, 7, true, false, rma.Get},
		"Accumulate": {1, 2, 3, 8, true, false, rma.Accumulate}, "Raccumulate": {1, 2, 3, 8, true, false, rma.Accumulate},
		"Get_accumulate": {8, 9, 6, 11, true, false, rma.GetAccumulate}, "Rget_accumulate": {8, 9, 6, 11, true, false, rma.GetAccumulate},
		"Fetch_and_op": {0, 2, 3, 6, true, false, rma.GetAccumulate}, "Compare_and_swap": {0, 3, 4, 6, true, false, rma.CompareAndSwap},
	}
	for name := range strings.FieldsSeq(`Recv Irecv Probe Iprobe Wait Waitall Waitany Waitsome Test Testall Testany Testsome
		Win_flush Win_flush_all Win_flush_local Win_flush_local_all Win_sync Win_lock Win_unlock Win_lock_all Win_unlock_all
		Comm_rank Comm_size Get_count Get_address Type_size Type_get_extent`) {
		quick[name] = transfer{}
	}
	*recording, transfers = Recording{}, new([len(functions)]transfer)
	for id, f := range &functions {
		name := strings.TrimPrefix(f.name, "MPI_")
		t, found := quick[strings.TrimSuffix(name, "_c")]
		if transfers[id] = t; found && r.CountsCycles() {
			recording.exports[id] = export("Tandem_" + name)
		}
	}
	cpaths.Suspend()
	recording.goroutine, recording.on = goroutine.ID(), 1
}

func stopRecording() {
	if recording.on != 0 {
		recording.on = 0
		cpaths.Resume()
	}
}

// Frames are the return addresses of a C stack.
type Frames struct {
	count       int
	returns     [16]uintptr
	index, site int
}

// Site returns the program's call of the function with that id, if there is one.
func (f *Frames) Site(id int) (site callsite.Site) {
	if id >= 0 {
		site, f.index = callsite.Native(functions[id].name, f.returns[:f.count])
	}
	return site
}

// Locate sets the index of the program's frame, and the number of its site.
func (f *Frames) Locate(id int) {
	site := f.Site(id)
	if f.site = -1; strings.HasPrefix(site.Call, "MPIX_Region_") { // such a call would overlap its region
		return
	}
	if r := recorder.Active(); r != nil {
		f.site = int(r.Number(recorder.Name{Site: site}))
	}
}

// An Entry is a call that enters Go while the job is recorded.
type Entry struct {
	args  *Args // nil if C only has calls to count
	site  int
	begun *recordedCall // if a quick path has tried first
}

// Enter counts the calls that have ended in C, and runs a function as a recorded call.
func (e *Entry) Enter(id int) int {
	r := recorder.Active()
	var t *recorder.Track
	if r != nil {
		if t = r.Track(); t.Inside() { // this is a callback's call, and a part of another
			t = nil
		}
	}
	if goroutine.ID() == recording.goroutine {
		for i := range recording.count {
			if c := &recording.calls[i]; t != nil && c.site >= 0 {
				t.Begin(int32(c.site), c.began)
				transfers[c.id].note(t, c.args[:])
				t.End(c.ended)
			}
		}
		recording.count = 0
	}
	if e.args == nil {
		return MPI_SUCCESS
	}
	if t == nil || e.site < 0 {
		return Enter(id, e.args)
	}
	if e.begun != nil {
		t.Begin(int32(e.site), e.begun.began)
	} else {
		t.Begin(int32(e.site), r.Now())
	}
	// The engine counts the messages that it sends, but not the half of a Sendrecv that C has done.
	if x := &transfers[id]; x.onWindow {
		x.note(t, e.args[:])
	} else if e.begun != nil && x.rank != 0 && e.begun.args[x.rank] != e.args[x.rank] {
		x.note(t, e.begun.args[:])
	}
	return recorder.Leave(t, Enter(id, e.args))
}

// note passes over a handle that is no good.
func (x *transfer) note(t *recorder.Track, args []int) {
	if x.rank == 0 && !x.collective {
		return
	}
	size, object := 0, Handle(args[x.object])
	if x.datatype != 0 {
		if of := datatypes.find(Handle(args[x.datatype])); of != nil && of.Type != nil {
			size = of.Size()
		}
	}
	if x.count != 0 {
		size *= args[x.count]
	}
	if x.onWindow {
		if w := wins.find(object); w != nil && w.Window != nil {
			w.Record(t, x.kind, args[x.rank], size)
		}
	} else if c := comms.find(object); c != nil && !x.collective {
		c.RecordSend(t, args[x.rank], size)
	} else if c != nil && c.Channel() != nil {
		c.Channel().RecordFromC(t, size)
	}
}

// regions holds those that have begun, by thread.
var regions struct {
	sync.Mutex
	open map[uintptr][]recorder.Stretch
}

func mpiRegionBegin(name string) {
	if !recorder.On() {
		return
	}
	regions.Lock()
	defer regions.Unlock()
	if regions.open == nil {
		regions.open = map[uintptr][]recorder.Stretch{}
	}
	regions.open[goroutine.ID()] = append(regions.open[goroutine.ID()], recorder.BeginRegion(name))
}

func mpiRegionEnd() {
	regions.Lock()
	defer regions.Unlock()
	if open := regions.open[goroutine.ID()]; len(open) > 0 {
		open[len(open)-1].End()
		regions.open[goroutine.ID()] = open[:len(open)-1]
	}
}

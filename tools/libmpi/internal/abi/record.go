package abi

import (
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/callsite"
	_ "github.com/tandem-mpi/tandem/internal/sys/callsite/symbols" // for lines in the reports that a rank prints itself
	"github.com/tandem-mpi/tandem/internal/sys/cpaths"
	"github.com/tandem-mpi/tandem/internal/sys/goroutine"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// The structs in this file are those of tools/libmpi/record.h, and record.c explains them.

// Recording is what C needs for a profile or a trace.
type Recording struct {
	on          int
	goroutine   uintptr
	count       int
	calls       [32]recordedCall
	open, until int
	_           int
	_           [64]uint8
	functions   [1024]quickFunction
	_           [2][4096]uint64
}

type facts[T any] struct{ count, datatype, rank, object T }

type recordedCall struct {
	id, site int
	facts[int]
	number       uint64
	began, ended int64
	recorder.Repeats
}

// The kinds of a quickFunction.
const (
	movesNothing = iota
	transfers
	isCollective
	isFence
)

type quickFunction struct {
	export Addr
	kind   uint8
	args   facts[uint8]
	// The rest is Go's alone.
	onWindow, fetches bool
	single            bool // it has no count, and moves one element
}

var (
	recording = new(Recording)
	export    func(name string) Addr
)

// ServeRecording is for the library's start. find looks up one of its exports.
func ServeRecording(r *Recording, find func(name string) Addr) { recording, export = r, find }

// quickFunctions returns those that may end in C while a job is recorded. The others with
// a quick path enter Go, since their arguments do not tell what they move.
func quickFunctions() map[string]quickFunction {
	quick := map[string]quickFunction{}
	add := func(f quickFunction, names string) {
		for name := range strings.FieldsSeq(names) {
			quick[name] = f
		}
	}
	type args = facts[uint8]
	add(quickFunction{}, `Recv Irecv Probe Iprobe Mprobe Improbe Mrecv Imrecv Wait Waitall Waitany Waitsome Test Testall Testany Testsome
		Request_free Win_flush Win_flush_all Win_flush_local Win_flush_local_all Win_sync Win_lock Win_unlock Win_lock_all Win_unlock_all
		Win_post Win_start Win_complete Win_wait Comm_rank Comm_size Get_count Get_address Type_size Type_get_extent
		Test_cancelled Status_get_source Status_get_tag Status_get_error`)
	for object, names := range map[uint8]string{5: "Send Rsend Bsend Isend Irsend Ibsend", 7: "Sendrecv_replace", 10: "Sendrecv"} {
		add(quickFunction{kind: transfers, args: args{1, 2, 3, object}}, names)
	}
	add(quickFunction{kind: transfers, onWindow: true, args: args{1, 2, 3, 7}}, "Put Rput")
	add(quickFunction{kind: transfers, onWindow: true, args: args{1, 2, 3, 7}, fetches: true}, "Get Rget")
	add(quickFunction{kind: transfers, onWindow: true, args: args{1, 2, 3, 8}}, "Accumulate Raccumulate")
	add(quickFunction{kind: transfers, onWindow: true, args: args{8, 9, 6, 11}}, "Get_accumulate Rget_accumulate")
	add(quickFunction{kind: transfers, onWindow: true, args: args{2, 2, 3, 6}, single: true}, "Fetch_and_op")
	add(quickFunction{kind: transfers, onWindow: true, args: args{3, 3, 4, 6}, single: true}, "Compare_and_swap")
	add(quickFunction{kind: isFence, args: args{1, 1, 1, 1}}, "Win_fence")
	for at, names := range map[uint8]string{
		0: "Barrier Ibarrier",
		4: "Bcast Ibcast",
		5: "Allreduce Iallreduce Reduce_scatter_block Ireduce_scatter_block Scan Iscan Exscan Iexscan",
		6: "Reduce Ireduce Allgather Iallgather Alltoall Ialltoall",
		7: "Gather Igather Scatter Iscatter Allgatherv Iallgatherv",
		8: "Gatherv Igatherv Scatterv Iscatterv Alltoallv Ialltoallv",
	} {
		add(quickFunction{kind: isCollective, args: args{at, at, at, at}}, names)
	}
	return quick
}

// startRecording follows Init.
func startRecording() {
	r := recorder.Active()
	if r == nil {
		return
	}
	quick := quickFunctions()
	*recording = Recording{}
	for id := range &functions {
		name := strings.TrimPrefix(functions[id].name, "MPI_")
		f, found := quick[strings.TrimSuffix(name, "_c")]
		if found && r.CountsCycles() {
			f.export = export("Tandem_" + name)
		}
		recording.functions[id] = f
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
	// The former would overlap its region, and the latter is the Fortran binding's part in MPI_Init.
	if f.site = -1; strings.HasPrefix(site.Call, "MPIX_Region_") || strings.HasPrefix(site.Call, "MPI_Abi_") {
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
				t.Repeat(c.Repeats)
				recording.functions[c.id].note(t, c.facts, c.number)
				t.End(c.ended)
			}
		}
		recording.count, recording.open, recording.until = 0, 0, 0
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
	if f, a := &recording.functions[id], e.args; f.onWindow {
		f.note(t, facts[int]{a[f.args.count], a[f.args.datatype], a[f.args.rank], a[f.args.object]}, 0)
	} else if e.begun != nil && f.kind == transfers && e.begun.rank != a[f.args.rank] {
		f.note(t, e.begun.facts, 0)
	}
	return recorder.Leave(t, Enter(id, e.args))
}

// note passes over a handle that is no good.
func (f *quickFunction) note(t *recorder.Track, x facts[int], number uint64) {
	switch object := Handle(x.object); {
	case f.kind == movesNothing:
	case f.kind == isFence, f.onWindow:
		if w := wins.find(object); w == nil || w.Window == nil {
			return
		} else if f.kind == isFence {
			w.RecordFence(t, uint32(number))
		} else if f.fetches {
			w.Record(t, rma.Get, x.rank, f.size(x))
		} else {
			w.Record(t, rma.Put, x.rank, f.size(x))
		}
	default:
		if c := comms.find(object); c != nil && f.kind == transfers {
			c.RecordSend(t, x.rank, f.size(x))
		} else if c != nil && c.Channel() != nil {
			c.Channel().RecordFromC(t, uintptr(x.count), number)
		}
	}
}

func (f *quickFunction) size(x facts[int]) int {
	of := datatypes.find(Handle(x.datatype))
	switch {
	case of == nil || of.Type == nil:
		return 0
	case f.single:
		return of.Size()
	}
	return x.count * of.Size()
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

package recorder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/callsite"
)

// magic changes with the layout of a part.
const magic = "tandem-part-v1\n\x00"

// A Kind says what a Span or a Counter is about.
type Kind uint32

// The kinds. The zero Kind marks what is not in use.
const (
	// Call is a call of the program's. A span's Peer is the last that it sent to. In a
	// trace, Number counts the polls that the span stands for.
	Call Kind = iota + 1
	// Region is a stretch that the program has named.
	Region
	// Sent and Received are messages. A counter's ID is the peer, and a span's Key and
	// Number are the context and the tag. Its To is the size.
	Sent
	Received
	// Sized counts the transfers whose size has ID bits.
	Sized
	// ForSender, ForReceiver and ForGroup are waits: for Peer to act, for Peer to take a
	// message, and for the members to arrive at the collective Number of the gate Key.
	ForSender
	ForReceiver
	ForGroup
	// Approach lasts from one arrival at the gate Key to the next, whose Number it has.
	Approach
)

// The values of Peer that are no process.
const (
	Unknown  = -1
	Everyone = -2 // the group is the world
)

// A Need is what a wait is for.
type Need struct {
	Kind   Kind
	Peer   int32
	Key    uint64
	Number int64
}

// A Span is a stretch of the job's time, in nanoseconds. To is 0 while it lasts.
type Span struct {
	From, To int64
	Need
	Name  uint32 // an index of the part's Names
	Track uint32
}

// A Counter adds up what one track has done at one site, or with one peer or size.
type Counter struct {
	Kind          Kind
	ID            uint32 // of a Call or a Region, an index of the part's Names
	Count, Bytes  int64
	Time, Longest int64
}

// A Name is a call site or a region.
type Name struct {
	callsite.Site
	Region string `json:",omitempty"`
}

// A Job says what a part belongs to.
type Job struct {
	Rank, Size     int
	Host           string
	Command        []string
	Profile, Trace string // the files that were asked for
}

// A State is what changes in a part besides its lists.
type State struct {
	Latest   Reading // at most a heartbeat before the rank's end
	Start    int64
	Period   int64
	Drift    int64 // how far the clock was behind rank 0's in the end
	Finished bool
}

// The areas of a part. Its text is lines of JSON: the Job, and then the Names.
const (
	textArea = iota
	counterArea
	openArea
	sampleArea
	eventArea
	areaCount
)

// An area counts in bytes. Past its room, used goes on counting what was dropped.
type area struct {
	offset, room int64
	used         atomic.Int64
}

func (a *area) size() int64 { return min(a.used.Load(), a.room) }

type header struct {
	magic [len(magic)]byte
	State
	areas [areaCount]area
}

// A Part is what one rank has recorded, with all times in nanoseconds.
type Part struct {
	Job
	State
	Names    []Name
	Counters []Counter
	Open     []Span // the calls and waits that had not ended
	Samples  []Span
	Events   []Span
	// Dropped counts the events that found no room. Full says that a counter or name found none.
	Dropped int64
	Full    bool
}

// Read reads a part, even one that is still being written.
func Read(path string, withEvents bool) (*Part, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	p := Decode(file, size, withEvents)
	if p == nil {
		return nil, fmt.Errorf("%s is damaged, or from another version of Tandem", path)
	}
	return p, nil
}

// Decode is Read for so many bytes, and returns nil if they are no part.
func Decode(from io.ReaderAt, size int64, withEvents bool) *Part {
	sound := true
	read := func(offset, n int64) []byte {
		if sound = sound && offset >= 0 && n >= 0 && n <= size-offset; !sound {
			return nil
		}
		data := aligned(n)
		got, _ := from.ReadAt(data, offset)
		sound = got == len(data)
		return data
	}
	headers := view[header](read(0, sizeOf[header]()))
	if !sound || string(headers[0].magic[:]) != magic {
		return nil
	}
	h := &headers[0]
	of := func(i int) []byte { return read(h.areas[i].offset, h.areas[i].size()) }
	lost := func(i int) int64 { return h.areas[i].used.Load() - h.areas[i].size() }
	p := &Part{State: h.State, Counters: view[Counter](of(counterArea)), Samples: view[Span](of(sampleArea)),
		Dropped: lost(eventArea) / sizeOf[Span](), Full: lost(textArea)+lost(counterArea) > 0}
	if withEvents {
		p.Events = view[Span](of(eventArea))
	}
	for _, s := range view[Span](of(openArea)) {
		if s.Kind != 0 {
			s.From = p.Latest.timeAt(s.From)
			p.Open = append(p.Open, s)
		}
	}
	for i := range p.Counters {
		c := &p.Counters[i]
		c.Time, c.Longest = int64(float64(c.Time)*p.Latest.Rate), int64(float64(c.Longest)*p.Latest.Rate)
	}
	text := json.NewDecoder(bytes.NewReader(of(textArea)))
	if text.Decode(&p.Job) != nil || !sound {
		return nil
	}
	for name := (Name{}); text.Decode(&name) == nil; name = (Name{}) {
		p.Names = append(p.Names, name)
	}
	return p
}

// Bytes returns the part without its unused room.
func (r *Recorder) Bytes() []byte {
	data := aligned(sizeOf[header]())
	var areas [areaCount][3]int64
	for i := range areas {
		a := &r.header.areas[i]
		used := a.used.Load()
		areas[i] = [3]int64{int64(len(data)), min(used, a.room), used}
		data = append(data, r.mem[a.offset:][:areas[i][1]]...)
	}
	h := &view[header](data)[0]
	h.magic, h.State = r.header.magic, r.header.State
	for i, a := range areas {
		h.areas[i].offset, h.areas[i].room = a[0], a[1]
		h.areas[i].used.Store(a[2])
	}
	return data
}

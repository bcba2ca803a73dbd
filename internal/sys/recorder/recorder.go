package recorder

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const (
	textRoom    = 1 << 20
	maxCounters = 1 << 15
	maxTracks   = 1 << 10 // whose unfinished calls are kept
	maxSamples  = 1 << 15
	maxRegion   = 256 // bytes of a name

	firstPeriod = 1 << 16
	heartbeat   = 25 * time.Millisecond
)

var active atomic.Pointer[Recorder]

// On reports whether anything is being recorded.
func On() bool { return active.Load() != nil }

// Active returns the recorder, or nil.
func Active() *Recorder { return active.Load() }

// A Recorder is one rank's. Its memory is never unmapped, since calls may outlast Stop.
type Recorder struct {
	clock   clock
	tracing bool
	size    int
	recent  [256]atomic.Pointer[Track] // by a hash of the goroutine
	mem     []byte
	header  *header
	stop    chan struct{}

	mu      sync.Mutex // guards the rest, the header's State and the samples
	tracks  map[uintptr]*Track
	names   map[Name]int32
	polls   []bool // by name
	regions map[int32]*Counter
	steps   map[uint64]int32 // see Track.locate
}

// New makes a recorder whose job's time begins at epoch. It traces if it has room for
// events. If it cannot make the file, it works all the same, but dies with the process.
func New(path string, job Job, epoch time.Time, eventBytes int) (*Recorder, error) {
	span := sizeOf[Span]()
	rooms := [areaCount]int64{textRoom, maxCounters * sizeOf[Counter](), 2 * maxTracks * span, maxSamples * span, int64(eventBytes) / span * span}
	size := sizeOf[header]()
	for _, room := range rooms {
		size += room
	}
	mem, err := mapFile(path, size)
	if err != nil {
		if mem, err = unix.Mmap(-1, 0, int(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS); err != nil {
			return nil, err
		}
	}
	// Converted counts may be some nanoseconds off, which would break the nesting of a trace.
	r := &Recorder{clock: newClock(epoch, eventBytes == 0), tracing: eventBytes != 0, size: job.Size, mem: mem, header: &view[header](mem)[0],
		stop: make(chan struct{}), tracks: map[uintptr]*Track{}, names: map[Name]int32{}, regions: map[int32]*Counter{}, steps: map[uint64]int32{}}
	offset := sizeOf[header]()
	for i, room := range rooms {
		r.header.areas[i].offset, r.header.areas[i].room = offset, room
		offset += room
	}
	// A fault would cost a call more than all else that it records. An old kernel refuses this.
	_ = unix.Madvise(mem[r.header.areas[sampleArea].offset&^int64(os.Getpagesize()-1):r.header.areas[eventArea].offset], unix.MADV_POPULATE_WRITE)
	r.write(job)
	r.header.State = State{Latest: r.clock.read(), Start: r.clock.first.Time, Period: firstPeriod}
	copy(r.header.magic[:], magic)
	return r, nil
}

// mapFile reserves the blocks, since a store that finds the disk full would be fatal.
func mapFile(path string, size int64) (mem []byte, err error) {
	_ = os.Remove(path) // an earlier job may still have it mapped
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if err = unix.Fallocate(int(file.Fd()), 0, 0, size); errors.Is(err, unix.EOPNOTSUPP) {
		_, err = file.Write(make([]byte, size))
	}
	if err == nil {
		mem, err = unix.Mmap(int(file.Fd()), 0, int(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	}
	if err != nil {
		_ = os.Remove(path)
		return nil, err
	}
	_ = unix.Madvise(mem, unix.MADV_RANDOM) // a first store would read megabytes ahead
	return mem, nil
}

// Start makes r the active recorder.
func (r *Recorder) Start() {
	active.Store(r)
	go func() {
		beats := time.NewTicker(heartbeat)
		defer beats.Stop()
		for {
			select {
			case <-beats.C:
				r.mu.Lock()
				r.read()
				r.mu.Unlock()
			case <-r.stop:
				return
			}
		}
	}()
}

// Stop ends the recording, and the call that the caller is in.
func (r *Recorder) Stop() {
	Current().Leave()
	active.Store(nil)
	close(r.stop)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.read()
	r.header.Finished = true
}

// SetDrift follows Stop, and takes the job's epoch as it seems by now.
func (r *Recorder) SetDrift(epoch time.Time) { r.header.Drift = int64(r.clock.epoch.Sub(epoch)) }

// CountsCycles reports whether the counts are those of the CPU's own clock.
func (r *Recorder) CountsCycles() bool { return r.clock.fromCPU }

// Tracing reports whether every call and message is kept.
func (r *Recorder) Tracing() bool { return r.tracing }

// Now returns a count.
func (r *Recorder) Now() int64 { return r.clock.now() }

// read needs mu held.
func (r *Recorder) read() Reading {
	now := r.clock.read()
	if !r.header.Finished {
		r.header.Latest = now
	}
	return now
}

// claim returns the next bytes of an area, or nil.
func (r *Recorder) claim(area int, size int64) []byte {
	a := &r.header.areas[area]
	if end := a.used.Add(size); end <= a.room {
		return r.mem[a.offset+end-size:][:size]
	}
	return nil
}

func (r *Recorder) write(value any) bool {
	text, _ := json.Marshal(value) // it holds only numbers and strings
	const alignment = 8
	text = append(text, "       \n"[len(text)%alignment:]...)
	return copy(r.claim(textArea, int64(len(text))), text) != 0
}

// counter returns one that nobody will read if there is no room.
func (r *Recorder) counter(kind Kind, id int) *Counter {
	mem := view[Counter](r.claim(counterArea, sizeOf[Counter]()))
	if mem == nil {
		return new(Counter)
	}
	mem[0] = Counter{Kind: kind, ID: uint32(id)}
	return &mem[0]
}

// event adds to the trace, and returns nil if that is full.
func (r *Recorder) event(s Span) *Span {
	mem := view[Span](r.claim(eventArea, sizeOf[Span]()))
	if mem == nil {
		return nil
	}
	mem[0] = s
	return &mem[0]
}

// Number returns the index of a name, or -1 if there is no room for it.
func (r *Recorder) Number(name Name) int32 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.number(name)
}

func (r *Recorder) number(name Name) int32 {
	n, known := r.names[name]
	if !known {
		if !r.write(name) {
			return -1
		}
		n = int32(len(r.polls))
		r.names[name], r.polls = n, append(r.polls, Polls(name.Call))
	}
	return n
}

// Polls reports whether a call is one that programs repeat in order to wait.
func Polls(call string) bool {
	call = strings.ToLower(call[strings.LastIndexAny(call, "._")+1:])
	return slices.Contains([]string{"test", "testall", "testany", "testsome", "iprobe", "improbe", "parrived"}, call)
}

// Covers reports whether a tick falls into s.
func (s *Span) Covers(period int64) bool { return s.To/period > s.From/period }

// sample keeps a span of counts if it covers a tick, and returns the count of the next.
func (r *Recorder) sample(s Span) (due int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now, a := r.header.Latest, &r.header.areas[sampleArea]
	if s.To-now.Count > (now.Count-r.clock.first.Count)/4 { // the rate is not known well enough to reach so far
		now = r.read()
	}
	s.From, s.To = max(now.timeAt(s.From), 0), now.timeAt(s.To)
	for a.used.Load() == a.room {
		r.header.Period *= 2
		kept := slices.DeleteFunc(view[Span](r.mem[a.offset:][:a.room]), func(s Span) bool { return !s.Covers(r.header.Period) })
		a.used.Store(int64(len(kept)) * sizeOf[Span]())
	}
	if s.Covers(r.header.Period) {
		view[Span](r.claim(sampleArea, sizeOf[Span]()))[0] = s
	}
	return now.countAt((s.To/r.header.Period + 1) * r.header.Period)
}

// Message adds one end of a message to the trace, in a call or not.
func (r *Recorder) Message(kind Kind, context uint64, peer, tag, size int) {
	t := r.Track()
	s := Span{From: t.call.From + 1, To: int64(size), Need: Need{kind, int32(peer), context, int64(tag)}, Track: t.number}
	inside := t.inside.Load() != 0
	if !inside {
		s.Track = NoTrack
	} else {
		t.lastEvent = nil
	}
	if kind == Received || !inside { // a send may be noted after its receive
		s.From = r.Now()
	}
	r.event(s)
}

// NoTrack is the Track of a message that was sent or received outside any call.
const NoTrack = ^uint32(0)

// A Stretch is a region that has begun.
type Stretch struct {
	r       *Recorder
	counter *Counter
	event   *Span
	from    int64
}

// BeginRegion returns the zero Stretch if nothing is being recorded.
func BeginRegion(name string) Stretch {
	r := active.Load()
	if r == nil {
		return Stretch{}
	}
	track := r.Track().number
	if name == "" {
		name = "unnamed"
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	n := r.number(Name{Region: name[:min(len(name), maxRegion)]})
	if n < 0 {
		return Stretch{}
	}
	if r.regions[n] == nil {
		r.regions[n] = r.counter(Region, int(n))
	}
	s := Stretch{r: r, counter: r.regions[n], from: r.Now()}
	if r.tracing {
		s.event = r.event(Span{From: s.from, Need: Need{Kind: Region}, Name: uint32(n), Track: track})
	}
	return s
}

// End ends the region.
func (s Stretch) End() {
	if s.r == nil {
		return
	}
	now := s.r.Now()
	s.r.mu.Lock()
	defer s.r.mu.Unlock()
	if s.counter.add(now - s.from); s.event != nil {
		s.event.To = now
	}
}

func (c *Counter) add(time int64) {
	c.Count++
	c.Time += time
	c.Longest = max(c.Longest, time)
}

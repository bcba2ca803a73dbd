package profile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tandem-mpi/tandem/internal/sys/callsite"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

const (
	format  = "tandem-profile"
	version = 1

	maxFileSize = 256 << 20
	maxSeconds  = 1e9
	maxAmount   = 1 << 62

	// Nobody is the For of a wait whose cause is not known.
	Nobody = -1
)

// A Profile is what a file holds. All times are in seconds.
type Profile struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Command string `json:"command"`
	Size    int    `json:"size"` // of the job; Ranks lacks those that have left nothing
	// Resolution is the time between two of the samples that waits are known from.
	Resolution float64    `json:"resolution"`
	Sites      list[Site] `json:"sites"`
	Ranks      list[Rank] `json:"ranks"`
}

// A Site is where the program calls MPI.
type Site struct{ callsite.Site }

// A Rank is one process.
type Rank struct {
	Rank      int     `json:"rank"`
	Host      string  `json:"host"`
	Elapsed   float64 `json:"elapsed"`             // since Init
	Finished  bool    `json:"finished"`            // it came through Finalize
	Truncated bool    `json:"truncated,omitempty"` // it had more sites, regions or peers than room

	Calls   list[Calls]  `json:"calls,omitempty"`
	Waits   list[Wait]   `json:"waits,omitempty"`
	Sent    list[Flow]   `json:"sent,omitempty"`
	Fetched list[Flow]   `json:"fetched,omitempty"` // from windows
	Sizes   list[Size]   `json:"sizes,omitempty"`
	Regions list[Region] `json:"regions,omitempty"`
}

// Calls are those of one rank at one site.
type Calls struct {
	Site    int     `json:"site"`
	Count   int64   `json:"count"`
	Time    float64 `json:"time"`
	Longest float64 `json:"longest"`
	Waited  float64 `json:"waited"` // the part of Time in which a peer was late
	Bytes   int64   `json:"bytes"`
}

// A Wait is the time that one rank has lost at one site because another was late.
type Wait struct {
	Site int     `json:"site"`
	For  int     `json:"for"`
	Time float64 `json:"time"`
}

// A Flow is the traffic with one peer.
type Flow struct {
	Peer  int   `json:"peer"`
	Count int64 `json:"count"`
	Bytes int64 `json:"bytes"`
}

// A Size counts the transfers of fewer than 2^Bits bytes, and at least half as many.
type Size struct {
	Bits  int   `json:"bits"`
	Count int64 `json:"count"`
	Bytes int64 `json:"bytes"`
}

// A Region is a stretch that the program has named.
type Region struct {
	Name  string  `json:"name"`
	Count int64   `json:"count"`
	Time  float64 `json:"time"`
}

func times(seconds ...float64) bool {
	return !slices.ContainsFunc(seconds, func(s float64) bool { return s < 0 || s > maxSeconds })
}

func amounts(count, bytes int64) bool {
	return 0 < count && count <= maxAmount && 0 <= bytes && bytes <= maxAmount
}

func (s Site) sound() bool { return s.Call != "" }
func (r Rank) sound() bool { return r.Elapsed > 0 && times(r.Elapsed) && len(r.Calls)+len(r.Host) > 0 }
func (c Calls) sound() bool {
	return amounts(c.Count, c.Bytes) && times(c.Time, c.Longest, c.Waited, c.Time-c.Waited)
}
func (w Wait) sound() bool   { return w.Time > 0 && times(w.Time) }
func (f Flow) sound() bool   { return amounts(f.Count, f.Bytes) }
func (s Size) sound() bool   { return amounts(s.Count, s.Bytes) && 0 <= s.Bits && s.Bits < 64 }
func (r Region) sound() bool { return amounts(r.Count, 0) && times(r.Time) }

// A list stops at the first entry that is not sound. No empty one is, so a file cannot
// take much more memory than it has bytes.
type list[T interface{ sound() bool }] []T

func (l *list[T]) UnmarshalJSON(text []byte) error {
	d := json.NewDecoder(bytes.NewReader(text))
	if first, _ := d.Token(); first != nil && first != json.Delim('[') {
		return fmt.Errorf("%.40q is not a list", text)
	}
	for *l = nil; d.More(); {
		var entry T
		if err := d.Decode(&entry); err != nil {
			return err
		}
		if !entry.sound() {
			return fmt.Errorf("an entry of the type %T is empty or out of range", entry)
		}
		*l = append(*l, entry)
	}
	return nil
}

// Write stores p.
func (p *Profile) Write(w io.Writer) error { return json.NewEncoder(w).Encode(p) }

// Read loads and checks a profile.
func Read(from io.Reader) (*Profile, error) {
	text, err := io.ReadAll(io.LimitReader(from, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFileSize {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", maxFileSize>>20)
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	var head struct {
		Format  string
		Version int
	}
	switch err := json.Unmarshal(text, &head); {
	case err != nil:
		return nil, fmt.Errorf("it is not a whole profile of Tandem's: %w", err)
	case head.Format != format:
		return nil, errors.New(`it is not a profile of Tandem's; "tandem run --profile" makes one, and Perfetto opens a trace`)
	case head.Version != version:
		return nil, fmt.Errorf("it has version %d, and this tandem reads version %d; use the one that wrote it", head.Version, version)
	}
	p := new(Profile)
	if err := cmp.Or(json.Unmarshal(text, p), p.check()); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return p, nil
}

// check looks at the references between entries.
func (p *Profile) check() error {
	if len(p.Ranks) == 0 || p.Size > param.MaxRanks || !times(p.Resolution) {
		return fmt.Errorf("it must have 1 to %d ranks, and a resolution", param.MaxRanks)
	}
	last := -1
	for _, r := range p.Ranks {
		sound := last < r.Rank && r.Rank < p.Size
		for _, c := range r.Calls {
			sound = sound && uint(c.Site) < uint(len(p.Sites))
		}
		for _, w := range r.Waits {
			sound = sound && uint(w.Site) < uint(len(p.Sites)) && Nobody <= w.For && w.For < p.Size
		}
		for _, f := range slices.Concat(r.Sent, r.Fetched) {
			sound = sound && uint(f.Peer) < uint(p.Size)
		}
		if last = r.Rank; !sound {
			return fmt.Errorf("rank %d is out of order, or names a site or a rank that does not exist", r.Rank)
		}
	}
	return nil
}

// Resolve finds the lines of C and Fortran sites, if whoever wrote p could not.
func (p *Profile) Resolve() {
	var sites []*callsite.Site
	for i := range p.Sites {
		sites = append(sites, &p.Sites[i].Site)
	}
	callsite.Resolve(sites...)
}

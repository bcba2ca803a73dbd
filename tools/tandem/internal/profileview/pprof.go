package profileview

import (
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/tandem-mpi/tandem/internal/launch/profile"
)

// A message is an encoded protocol buffer. The field numbers are those of pprof's profile.proto.
type message []byte

func (m message) number(field int, value int64) message {
	return binary.AppendUvarint(binary.AppendUvarint(m, uint64(field<<3)), uint64(value))
}

func (m message) nested(field int, inner message) message {
	return append(binary.AppendUvarint(binary.AppendUvarint(m, uint64(field<<3|2)), uint64(len(inner))), inner...)
}

// fields returns the message whose fields 1, 2 and so on are numbers.
func fields(values ...int64) (m message) {
	for i, value := range values {
		m = m.number(i+1, value)
	}
	return m
}

// WritePprof writes a sample for each rank and site. Its stack is the call under its
// caller, and its labels are the rank and, for the time spent waiting, the late rank.
func WritePprof(w io.Writer, p *profile.Profile) error {
	const (
		sampleType, sample, mapping, location, function = 1, 2, 3, 4, 5
		stringTable, duration, defaultType              = 6, 10, 14
	)
	var out message
	texts := map[string]int64{}
	text := func(s string) int64 {
		if _, known := texts[s]; !known {
			texts[s], out = int64(len(texts)), out.nested(stringTable, message(s))
		}
		return texts[s]
	}
	add := func(field int, m message) { out = out.nested(field, m) }
	nanoseconds := func(seconds float64) int64 { return int64(seconds * 1e9) }

	text("")
	for _, t := range [][2]string{{"calls", "count"}, {"bytes", "bytes"}, {"waiting", "nanoseconds"}, {"time", "nanoseconds"}} {
		add(sampleType, fields(text(t[0]), text(t[1])))
	}
	add(mapping, fields(1, 0, 0, 0, text("mpi"), 0, 1, 1, 1)) // it needs no symbols
	for i, s := range p.Sites {
		frame := func(id int64, name, file string, line int) {
			add(function, fields(id, text(name), text(name), text(file)))
			add(location, fields(id, 1).nested(4, fields(id, int64(line))))
		}
		frame(int64(2*i+1), s.Call, "", 0)
		frame(int64(2*i+2), cmp.Or(s.Function, s.Source(), "unknown"), s.File, s.Line)
	}
	for _, r := range p.Ranks {
		note := func(site, late int, values ...int64) {
			m := message{}.number(1, int64(2*site+1)).number(1, int64(2*site+2))
			for _, value := range values {
				m = m.number(2, value)
			}
			if m = m.nested(3, fields(text("rank"), text(fmt.Sprint(r.Rank)))); late != profile.Nobody {
				m = m.nested(3, fields(text("late"), text(fmt.Sprint(late))))
			}
			add(sample, m)
		}
		for _, c := range r.Calls {
			note(c.Site, profile.Nobody, c.Count, c.Bytes, 0, nanoseconds(c.Time-c.Waited))
		}
		for _, wait := range r.Waits {
			note(wait.Site, wait.For, 0, 0, nanoseconds(wait.Time), nanoseconds(wait.Time))
		}
	}
	longest := slices.MaxFunc(p.Ranks, func(a, b profile.Rank) int { return cmp.Compare(a.Elapsed, b.Elapsed) })
	shown := text("time")
	zipped := gzip.NewWriter(w)
	_, err := zipped.Write(out.number(duration, nanoseconds(longest.Elapsed)).number(defaultType, shown))
	return cmp.Or(err, zipped.Close())
}

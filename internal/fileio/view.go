package fileio

import (
	"cmp"
	"iter"
	"sort"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// DisplacementCurrent starts the view of a sequential file at its shared pointer.
const DisplacementCurrent = -1

// A View says which bytes of a file a rank sees, and how data is stored in them.
type View struct {
	Disp            int
	Etype, Filetype *datatype.Type
	Representation  string
	// SizeInFile is set for a representation of the program's own. The caller then
	// converts, and its accesses are of plain bytes.
	SizeInFile func(predefined *datatype.Type) int
	// Strict refuses the displacements that MPI forbids, even where they would work.
	Strict bool
}

// A view is a checked View. It never changes. It numbers the visible bytes from
// zero: such a number is an index, and a byte's place in the file is its address.
type view struct {
	View
	external bool
	unit     int            // the bytes of an etype in the file
	layout   *datatype.Type // the filetype as it lies in the file
	limit    int            // the indices end here, before an address passes MaxSize
	// ascending holds if addresses rise with the index within an instance of
	// the layout, and disjoint if each instance ends before the next begins.
	ascending, disjoint bool
}

// wholeFile is the view of a file that has just been opened.
var wholeFile = sync.OnceValue(func() *view {
	bytes := datatype.Basic(datatype.Byte)
	v, _ := newView(View{Etype: bytes, Filetype: bytes, Representation: "native"}) // passes every check
	return v
})

func newView(given View) (*view, error) {
	v := &view{View: given}
	if v.SizeInFile == nil {
		v.Representation = strings.ToLower(v.Representation)
	}
	v.external = v.Representation == external32
	switch {
	case v.SizeInFile == nil && !IsBuiltIn(v.Representation):
		return nil, mpierr.UnsupportedDatarep.Errorf("there is no data representation %q; use native, internal or external32", given.Representation)
	case v.Disp < 0 || v.Disp > datatype.MaxSize:
		return nil, mpierr.Arg.Errorf("a view cannot start at byte %d; give a displacement from 0 to 2^60", v.Disp)
	case v.Etype == nil || v.Filetype == nil:
		return nil, mpierr.Type.Errorf("a view needs both an etype and a filetype")
	}
	etype, err1 := v.inFile(v.Etype)
	layout, err2 := v.inFile(v.Filetype)
	if err := cmp.Or(err1, err2); err != nil {
		return nil, err
	}
	v.unit, v.layout = max(etype.Size(), 1), layout
	if layout.Size() == 0 {
		return v, nil
	}
	switch {
	case etype.Size() == 0 || layout.Size()%etype.Size() != 0:
		return nil, mpierr.Type.Errorf("a filetype of %d bytes is no whole number of etypes of %d; build it from the etype", layout.Size(), etype.Size())
	case layout.Extent() <= 0 || v.Disp+layout.TrueLB() < 0:
		return nil, mpierr.Type.Errorf("a filetype with extent %d and its first byte at %d cannot tile a file; give it a positive extent and no negative displacement",
			layout.Extent(), layout.TrueLB())
	}
	if room := datatype.MaxSize - v.Disp - layout.TrueLB() - layout.TrueExtent(); room >= 0 {
		v.limit = min(room/layout.Extent()+1, datatype.MaxSize/layout.Size()) * layout.Size()
	}
	v.ascending, v.disjoint = layout.Ascending(), layout.Extent() >= layout.TrueExtent()
	return v, nil
}

func (v *view) inFile(t *datatype.Type) (*datatype.Type, error) {
	switch {
	case v.external:
		return t.External()
	case v.SizeInFile != nil:
		return t.Stored(v.SizeInFile)
	}
	return t, nil
}

func (v *view) empty() bool { return v.layout.Size() == 0 }

// lastOffset is the largest position, in etypes.
func (v *view) lastOffset() int { return v.limit / v.unit }

// runs yields the address and length of each run of the indices [from, to).
func (v *view) runs(from, to int) iter.Seq2[int, int] {
	return func(yield func(address, length int) bool) {
		for at, length := range v.layout.Runs(from, to-from) {
			if !yield(v.Disp+at, length) {
				return
			}
		}
	}
}

// appendStripes appends those of the indices [from, to), counted from an address.
func (v *view) appendStripes(dst []datatype.Stripe, from, to, origin int) []datatype.Stripe {
	for s := range v.layout.Stripes(from, to-from) {
		s.At += v.Disp - origin
		dst = append(dst, s)
	}
	return dst
}

func (v *view) address(index int) int {
	for address := range v.runs(index, index+1) {
		return address
	}
	return v.Disp // the view is empty
}

// ascends reports whether addresses rise over the indices [from, to).
func (v *view) ascends(from, to int) bool {
	return from == to || v.ascending && (v.disjoint || from/v.layout.Size() == (to-1)/v.layout.Size())
}

// search returns the first of the ascending indices [from, to) that lies at or
// beyond an address, or else to.
func (v *view) search(from, to, address int) int {
	if from == to || v.address(to-1) < address {
		return to
	}
	return from + sort.Search(to-from, func(i int) bool { return v.address(from+i) >= address })
}

// bounds returns addresses [lo, hi) that hold the indices [from, to), of which
// there is at least one. They are tight if the indices ascend.
func (v *view) bounds(from, to int) (lo, hi int) {
	if v.ascends(from, to) {
		return v.address(from), v.address(to-1) + 1
	}
	t := v.layout
	start := v.Disp + t.TrueLB()
	return start + from/t.Size()*t.Extent(), start + (to-1)/t.Size()*t.Extent() + t.TrueExtent()
}

// end returns the offset of the first etype that starts beyond a file of this size.
func (v *view) end(size int) int {
	return (v.search(0, v.limit, size) + v.unit - 1) / v.unit
}

// SetView is collective, and sets both pointers to zero. A rank that could not
// make its view passes the reason as failure, so that all ranks fail.
func (f *File) SetView(given View, hints map[string]string, failure error) error {
	return f.collectively(func() error {
		f.independent.flush()
		if sequential := f.mode.has(Sequential); sequential != (given.Disp == DisplacementCurrent) {
			failure = cmp.Or(failure, mpierr.Arg.Errorf("a view cannot start at byte %d; a sequential file needs DisplacementCurrent, and any other 0 or more", given.Disp))
		}
		if given.Strict && failure == nil {
			failure = cmp.Or(f.mode.permitLayout(given.Etype), f.mode.permitLayout(given.Filetype))
		}
		t, err := f.agreeOnTuning(callSetView, hints, failure)
		if err != nil {
			return err
		}
		if given.Disp == DisplacementCurrent {
			shared, err := f.atRoot(callSetView, f.sharedPosition)
			if err != nil {
				return err
			}
			given.Disp = f.view.address(shared * f.view.unit)
		}
		v, err := newView(given)
		var own operands
		if err == nil {
			own = operands{representationNumber(v.Representation), v.fingerprint()}
		}
		all, err := f.allgather(callSetView, err, own)
		if err != nil {
			return err
		}
		for rank, b := range all {
			if first := all[0].operands[0]; b.operands[0] != first {
				return f.differentOperands(callSetView, representationName(first), rank, representationName(b.operands[0]))
			}
		}
		f.retune(t)
		f.mu.Lock()
		f.view, f.pointer, f.unshared = v, 0, f.compareViews(all)
		f.mu.Unlock()
		_, err = f.atRoot(callSetView, func() (int, error) { return 0, f.setSharedPosition(0) })
		return err
	})
}

// fingerprint is equal for views that show the same bytes, however their types were
// built, and 0 for one that shows none. It samples the addresses ever more thinly.
func (v *view) fingerprint() int {
	if v.limit == 0 {
		return 0
	}
	const multiplier, reach = 0x100000001b3, 1 << 32
	sum := v.unit
	for index := 0; index < min(v.limit, reach); index += index/8 + 1 {
		sum = sum*multiplier + v.address(index)
	}
	return sum<<1 | 1
}

// compareViews returns the error for accesses at the shared pointer, which means
// one place only if all ranks have one view.
func (f *File) compareViews(all []contribution) error {
	first := -1
	for rank, b := range all {
		switch fingerprint := b.operands[1]; {
		case fingerprint == 0:
		case first < 0:
			first = rank
		case fingerprint != all[first].operands[1]:
			return mpierr.NotSame.Errorf("ranks %d and %d have different views of %s, so they cannot share a pointer; set one view on all ranks, or give offsets", first, rank, f.name)
		}
	}
	return nil
}

// permitLayout holds an etype or a filetype to MPI's rule on displacements.
func (m Mode) permitLayout(t *datatype.Type) error {
	switch {
	case t == nil || t.Size() == 0:
	case t.TrueLB() < 0:
		return mpierr.IO.Errorf("a view's datatype has data at displacement %d; none may be negative", t.TrueLB())
	case !t.Ascending() && (!m.has(ReadOnly) || falls(t)):
		return mpierr.IO.Errorf("a view's datatype has blocks out of order; sort them, and let them overlap only in a read-only file")
	}
	return nil
}

// falls reports whether a run starts before the one before it. Such a view can be
// read, so it judges only the first MiB, to be quick with any type.
func falls(t *datatype.Type) bool {
	last := 0
	for at := range t.Runs(0, min(t.Size(), 1<<20)) {
		if at < last {
			return true
		}
		last = at
	}
	return false
}

// View returns this rank's view.
func (f *File) View() (View, error) {
	v, err := f.currentView()
	if err != nil {
		return View{}, err
	}
	return v.View, nil
}

// TypeExtent returns the extent that t has in the file.
func (f *File) TypeExtent(t *datatype.Type) (int, error) {
	v, err := f.currentView()
	if err != nil {
		return 0, err
	}
	if t, err = v.inFile(t); err != nil {
		return 0, err
	}
	return t.Extent(), nil
}

// ByteOffset returns the address of the etype at an offset in the view.
func (f *File) ByteOffset(offset int) (int, error) {
	v, err := f.currentView()
	if err != nil {
		return 0, err
	}
	if err := v.checkRange(offset, 0); err != nil {
		return 0, err
	}
	return v.address(offset * v.unit), nil
}

// checkRange checks that the view has n etypes from offset on.
func (v *view) checkRange(offset, n int) error {
	switch {
	case offset < 0:
		return mpierr.Arg.Errorf("offset %d lies before the start of the view; give 0 or more", offset)
	case offset > v.lastOffset()-n && !v.empty():
		return mpierr.Arg.Errorf("%d etypes at offset %d pass the limit of 2^60 bytes in a file", n, offset)
	}
	return nil
}

func (f *File) currentView() (*view, error) {
	if err := f.lock(); err != nil {
		return nil, err
	}
	defer f.mu.Unlock()
	return f.view, nil
}

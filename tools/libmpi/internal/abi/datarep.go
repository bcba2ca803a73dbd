package abi

import (
	"math"
	"runtime"
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/fileio"
	"github.com/tandem-mpi/tandem/internal/sys/memlimit"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A representation is a format of files that the program has registered. An access
// moves plain bytes between the file and a copy in that format.
type representation struct {
	name                string
	read, write, extent Addr // the first two may be null, for no conversion
	state               Addr
	maxItems            int      // in one call of read or write
	extents             sync.Map // what extent has said of each predefined *datatype.Type
}

// representations holds each by its name, for the life of the process.
var representations sync.Map

// minChecked is the size from which a copy is worth a look at the free memory.
const minChecked = 16 << 20

func mpiRegisterDatarep(large Large, name string, read, write, extent, state Addr) error {
	r := &representation{name: name, read: read, write: write, extent: extent, state: state, maxItems: math.MaxInt32}
	if large {
		r.maxItems = datatype.MaxSize
	}
	switch {
	case name == "" || len(name) >= MPI_MAX_DATAREP_STRING:
		return noFile.own(mpierr.Arg.Errorf("the name has %d bytes; give it from 1 to %d", len(name), MPI_MAX_DATAREP_STRING-1))
	case extent == 0:
		return noFile.own(mpierr.Arg.Errorf("the extent function is a null pointer; every representation needs one"))
	case !fileio.IsBuiltIn(name):
		if _, taken := representations.LoadOrStore(name, r); !taken {
			return nil
		}
	}
	return noFile.own(mpierr.DupDatarep.Errorf("there is a data representation %q already; choose another name", name))
}

// registered returns the representation of that name, if it is the program's. It
// makes the view, of those types, one in that representation.
func registered(view *fileio.View, etype, filetype *Datatype) *representation {
	found, ok := representations.Load(view.Representation)
	if !ok {
		return nil
	}
	r := found.(*representation)
	r.measure(etype)
	r.measure(filetype)
	view.SizeInFile = func(predefined *datatype.Type) int {
		size, _ := r.extents.Load(predefined)
		return size.(int)
	}
	return r
}

// extentOf asks the program once for each predefined type.
func (r *representation) extentOf(t *Datatype) int {
	if size, ok := r.extents.Load(t.Type); ok {
		return size.(int)
	}
	size := scratch(0)
	defer release(size)
	switch result := r.extent.call(int(t.handle), int(addrOf(size)), int(r.state)); {
	case result != MPI_SUCCESS:
		check(r.failed("extent", result))
	case *size == MPI_UNDEFINED:
		fail(mpierr.ValueTooLarge, "the extent of %v in the representation %q is too large", t, r.name)
	case *size < 1 || *size > math.MaxInt32:
		fail(mpierr.Conversion, "the extent function of %q gives %v %d bytes; give it from 1 to 2^31-1", r.name, t, *size)
	}
	first, _ := r.extents.LoadOrStore(t.Type, *size)
	return first.(int)
}

func (r *representation) failed(function string, result int) error {
	return mpierr.Conversion.Errorf("the %s function of the representation %q has returned %d", function, r.name, result)
}

// convert makes a, whose buffer the region gave, an access to a copy. It fills that at
// once for a write. For a read that completes later, the datatype may be freed by then.
func (r *representation) convert(a *fileio.Access, region Region, later bool) {
	if a.Buffer.Size() == 0 {
		return
	}
	t := datatypes.get(region.datatype)
	c := conversion{r, region.Addr, a.Buffer, r.measure(t), nil}
	size := multiply(region.count, c.items.total[inFile])
	if size >= minChecked {
		if err := memlimit.Check(int64(size)); err != nil {
			fail(mpierr.NoMem, "the data needs a copy in the representation %q: %w; access less at a time", r.name, err)
		}
	}
	c.stored = make([]byte, size)
	if a.Write {
		check(c.run(true, t, size))
	}
	write := a.Write
	a.Buffer = datatype.Bytes(c.stored)
	a.Finish = func(n int) (int, error) {
		moved := c.items.prefix(inFile, n)[inMemory]
		if write {
			return moved, nil
		}
		if later && !t.Predefined() {
			t = t.again()
			defer datatypes.remove(t.handle)
		}
		return moved, c.run(false, t, n)
	}
}

type conversion struct {
	*representation
	address Addr
	buffer  datatype.Buffer
	items   *itemList
	stored  []byte
}

// run converts the whole items among the first n stored bytes.
func (c *conversion) run(write bool, t *Datatype, n int) error {
	function, name := c.read, "read"
	if write {
		function, name = c.write, "write"
	}
	end := c.items.prefix(inFile, n)
	switch {
	case function != 0:
	case c.items.resized:
		return mpierr.Conversion.Errorf("the representation %q has no %s function, but its extents differ from those in memory; register one", c.name, name)
	case write:
		c.buffer.Pack(c.stored, 0)
		return nil
	default:
		c.buffer.Unpack(c.stored[:end[inFile]], 0)
		return nil
	}
	defer runtime.KeepAlive(c.stored)
	for position := 0; position < end[inItems]; position += c.maxItems {
		part := startOf(c.stored[c.items.prefix(inItems, position)[inFile]:]) // the heap does not move
		count := min(c.maxItems, end[inItems]-position)
		if result := function.call(int(c.address), int(t.handle), count, int(part), position, int(c.state)); result != MPI_SUCCESS {
			return c.failed(name, result)
		}
	}
	return nil
}

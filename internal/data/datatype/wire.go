package datatype

import (
	"encoding/binary"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// The wire form of a type is its description, so that the receiver builds it
// with the checked constructors. Every number is a signed varint:
//
//	form    = count, node..., ref
//	node    = combiner, list of ints, list of addresses, list of refs
//	list    = length, number...
//
// A ref below KindCount is that kind's Basic type, and any other is an earlier
// node, counted from KindCount. A type that is used many times is sent once.

// AppendWire appends a form of t from which ParseWire, in any process on the same
// architecture, makes an equal layout. A Named type arrives as its kind's Basic.
func (t *Type) AppendWire(dst []byte) []byte {
	if t.Predefined() {
		return appendInts(dst, 0, int(t.kind))
	}
	form := t.wire.Load()
	if form == nil {
		e := wireEncoder{refs: map[*Type]int{}}
		root := e.ref(t)
		form = new(appendInts(append(appendInts(nil, len(e.refs)), e.nodes...), root))
		t.wire.Store(form)
	}
	return append(dst, *form...)
}

type wireEncoder struct {
	nodes []byte
	refs  map[*Type]int
}

func (e *wireEncoder) ref(t *Type) int {
	if t.Predefined() {
		return int(t.kind)
	}
	if ref, ok := e.refs[t]; ok {
		return ref
	}
	c := t.contents
	members := make([]int, len(c.Types))
	for i, member := range c.Types {
		members[i] = e.ref(member)
	}
	e.nodes = appendInts(e.nodes, int(c.Combiner))
	for _, list := range [][]int{c.Ints, c.Addresses, members} {
		e.nodes = appendInts(appendInts(e.nodes, len(list)), list...)
	}
	ref := int(KindCount) + len(e.refs)
	e.refs[t] = ref
	return ref
}

func appendInts(dst []byte, values ...int) []byte {
	for _, v := range values {
		dst = binary.AppendVarint(dst, int64(v))
	}
	return dst
}

// ParseWire builds the type whose wire form starts src, and returns the bytes
// after it. It trusts nothing, reads each byte once, keeps none, and uses time
// and memory in proportion to the form's length.
func ParseWire(src []byte) (t *Type, rest []byte, err error) {
	d := wireDecoder{src: src}
	for n := d.length(); n > 0 && !d.bad; n-- {
		c := Contents{Combiner: Combiner(d.below(int(combinerCount))), Ints: d.list(), Addresses: d.list()}
		c.Types = make([]*Type, d.length())
		for i := range c.Types {
			c.Types[i] = d.ref()
		}
		if d.bad {
			break
		}
		node, err := c.build()
		if err != nil {
			return nil, nil, mpierr.Type.Errorf("a peer described a type that cannot be built: %w", err)
		}
		d.nodes = append(d.nodes, node)
	}
	if t = d.ref(); d.bad {
		return nil, nil, mpierr.Type.Errorf("a peer's description of a type is cut short or damaged")
	}
	return t, d.src, nil
}

// A wireDecoder yields harmless zeros for what it cannot read, and notes it in bad.
type wireDecoder struct {
	src   []byte
	nodes []*Type
	bad   bool
}

func (d *wireDecoder) int() int {
	v, n := binary.Varint(d.src)
	if n <= 0 {
		d.bad = true
		return 0
	}
	d.src = d.src[n:]
	return int(v)
}

func (d *wireDecoder) below(limit int) int {
	v := d.int()
	if v < 0 || v >= limit {
		d.bad = true
		return 0
	}
	return v
}

// length reads the length of a list, each of whose entries takes a byte at least.
func (d *wireDecoder) length() int { return d.below(len(d.src)) }

func (d *wireDecoder) list() []int {
	list := make([]int, d.length())
	for i := range list {
		list[i] = d.int()
	}
	return list
}

func (d *wireDecoder) ref() *Type {
	ref := d.below(int(KindCount) + len(d.nodes))
	if ref < int(KindCount) {
		return basics[ref]
	}
	return d.nodes[ref-int(KindCount)]
}

package codec

import (
	"cmp"
	"encoding"
	"encoding/gob"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A schema is all that follows from a type alone.
type schema struct {
	plan    *plan
	refusal *refusal // why no value of the type can travel; the rest is then unset
	nodes   []node
	shape   string // nodes, as they are sent

	registered atomic.Bool // once known to be; a program may register at any time
}

var schemas sync.Map // by reflect.Type

func schemaOf(t reflect.Type) *schema {
	if s, ok := schemas.Load(t); ok {
		return s.(*schema)
	}
	s := new(schema)
	if s.plan, s.refusal = (planner{}).plan(t); s.refusal == nil {
		s.nodes, s.shape = describe(s.plan)
	}
	first, _ := schemas.LoadOrStore(t, s)
	return first.(*schema)
}

// isRegistered reports whether gob.Register has seen the type. Gob tells that only
// by an error.
func (s *schema) isRegistered() bool {
	if !s.registered.Load() {
		zero := reflect.New(s.plan.base).Interface()
		err := guard(func() error { return gob.NewEncoder(io.Discard).Encode(&zero) })
		s.registered.Store(err == nil || !strings.Contains(err.Error(), "not registered"))
	}
	return s.registered.Load()
}

// A plan says what to look at in the values of a type.
type plan struct {
	pointers int          // those before base, which gob flattens
	base     reflect.Type // no pointer

	key, elem *plan
	fields    []field // those that gob sends, by name, so that their order may differ at the two ends
	unsent    []int   // the indices of the others

	marshals  bool // base has methods for that
	embeds    bool // it may have them only from an embedded field
	byAddress bool // gob needs the value's address, to call such methods
	plain     bool // as an element, every value arrives whole
	builtin   bool // it names no declared type, so it is the same in every program
}

type field struct {
	name  string
	index int
	*plan
}

// A place is where a value lies. Gob leaves out a field that holds zero.
type place bool

const (
	asElement place = false
	asField   place = true
)

// whole reports whether every value arrives whole from that place. -0 counts as zero.
func (p *plan) whole(at place) bool {
	return p.plain && (at == asElement || p.base.Kind() < reflect.Float32 || p.base.Kind() > reflect.Complex128)
}

// maxPointers ends the search for the base of a type such as "type P *P".
const maxPointers = 100

func baseOf(t reflect.Type) (base reflect.Type, pointers int) {
	for ; t.Kind() == reflect.Pointer && pointers < maxPointers; pointers++ {
		t = t.Elem()
	}
	return t, pointers
}

// A planner holds the plans so far, some unfinished if a type is recursive.
type planner map[reflect.Type]*plan

func (known planner) plan(t reflect.Type) (p *plan, r *refusal) {
	if p := known[t]; p != nil {
		return p, nil
	}
	p = new(plan)
	known[t] = p
	p.base, p.pointers = baseOf(t)
	unnamed := p.base.PkgPath() == "" && p.pointers == 0
	switch kind := p.base.Kind(); {
	case marshals(p.base):
		r = p.planMarshaler()
	case kind <= reflect.Complex128 || kind == reflect.String:
		p.plain, p.builtin = true, unnamed
	case kind == reflect.Interface:
		p.builtin = unnamed
	case kind == reflect.Struct:
		r = known.planFields(p)
	case kind == reflect.Array || kind == reflect.Slice || kind == reflect.Map:
		r = known.planElements(p)
		p.builtin = r == nil && unnamed && p.elem.builtin && (p.key == nil || p.key.builtin)
	default:
		r = refuse("is a %v, which means nothing in another process; leave it out", t)
	}
	p.plain, p.byAddress = p.plain && p.pointers == 0, p.byAddress && p.pointers == 0
	return p, r
}

func (known planner) planElements(p *plan) (r *refusal) {
	if p.base.Kind() == reflect.Map {
		if p.key, r = known.plan(p.base.Key()); r != nil {
			return r.within("[key]")
		}
	}
	if p.elem, r = known.plan(p.base.Elem()); r != nil {
		return r.within("[i]")
	}
	if p.base.Kind() == reflect.Array {
		p.plain, p.byAddress = p.elem.plain, p.elem.byAddress
	}
	return nil
}

func (known planner) planFields(p *plan) *refusal {
	plain := true
	for f := range p.base.Fields() {
		if base, _ := baseOf(f.Type); !f.IsExported() || base.Kind() == reflect.Chan || base.Kind() == reflect.Func {
			p.unsent = append(p.unsent, f.Index[0])
			continue
		}
		part, r := known.plan(f.Type)
		if r != nil {
			return r.within("." + f.Name)
		}
		p.fields = append(p.fields, field{f.Name, f.Index[0], part})
		plain, p.byAddress = plain && part.whole(asField), p.byAddress || part.byAddress
	}
	if p.fields == nil && p.unsent != nil {
		return refuseUnsent(p.base, 0)
	}
	slices.SortFunc(p.fields, func(a, b field) int { return cmp.Compare(a.name, b.name) })
	p.plain = plain && p.unsent == nil
	return nil
}

func refuseUnsent(t reflect.Type, index int) *refusal {
	f := t.Field(index)
	if f.IsExported() {
		return refuse("is a %v, which means nothing in another process; send a copy in which it is nil", f.Type).within("." + f.Name)
	}
	return refuse("is unexported, and would be lost; export it, or give %v the methods GobEncode and GobDecode", t).within("." + f.Name)
}

func implements[I any](t reflect.Type) bool { return t.Implements(reflect.TypeFor[I]()) }

// marshals reports whether gob would leave the values of t to their own methods.
func marshals(t reflect.Type) bool {
	if t, _ = baseOf(t); t.Kind() != reflect.Interface {
		t = reflect.PointerTo(t)
	}
	return implements[gob.GobEncoder](t) || implements[encoding.BinaryMarshaler](t)
}

func (p *plan) planMarshaler() *refusal {
	pointer := reflect.PointerTo(p.base)
	decodes, byValue := implements[encoding.BinaryUnmarshaler](pointer), implements[encoding.BinaryMarshaler](p.base)
	if implements[gob.GobEncoder](pointer) {
		decodes, byValue = implements[gob.GobDecoder](pointer), implements[gob.GobEncoder](p.base)
	}
	if !decodes {
		return refuse("is a %v, which can encode itself but not decode itself; use a type that has both methods", p.base)
	}
	if p.base.Kind() == reflect.Struct {
		for f := range p.base.Fields() {
			p.embeds = p.embeds || f.Anonymous && marshals(f.Type)
		}
	}
	p.marshals, p.byAddress, p.plain = true, !byValue, !p.embeds
	return nil
}

package codec

import (
	"encoding"
	"encoding/gob"
	"fmt"
	"math"
	"reflect"
)

// A checker walks a value before gob does, and lists its repairs.
//
// Where gob would fail on something that a repair can restore, a method returns a
// stand-in: a copy without that. Else it returns the zero Value. So only the parts
// on the way to such a thing are copied. After a refusal the checker is spent.
type checker struct {
	repairs
	bounds
	entries []reflect.Value // the keys and the elements of each map that travels apart
	dynamic map[reflect.Type]*dynamicType
}

var none reflect.Value

// part checks a field or an element. Its number stays only if repairs follow.
func (c *checker) part(number int, v reflect.Value, p *plan, at place) (standIn reflect.Value, r *refusal) {
	if r := c.descend(1); r != nil {
		return none, r
	}
	mark := c.open(number)
	standIn, r = c.check(v, p, at)
	c.close(mark, 1)
	c.depth--
	return standIn, r
}

func (c *checker) check(v reflect.Value, p *plan, at place) (reflect.Value, *refusal) {
	if p.pointers == 0 {
		return c.checkBase(v, p, at)
	}
	base := follow(v)
	switch {
	case v.IsNil() && at == asField:
		return none, nil
	case v.IsNil():
		return none, refuse("is a nil pointer in an array or an interface, for which gob has no form; use a slice or a field")
	case base.Kind() == reflect.Pointer:
		return none, refuse("is a pointer to a nil pointer, for which gob has no form; use one pointer")
	case at == asField && base.IsZero():
		c.add(stepAllocate)
	}
	visit, r := c.enter(v, p)
	if r != nil {
		return none, r
	}
	standIn, r := c.checkBase(base, p, at)
	if r != nil {
		return none, r
	}
	if c.leave(visit); standIn.IsValid() {
		return behind(p.pointers, standIn), nil
	}
	return none, nil
}

func (c *checker) checkBase(v reflect.Value, p *plan, at place) (reflect.Value, *refusal) {
	if p.marshals {
		return none, checkMarshaler(v, p)
	}
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		c.checkSigns(v.Float(), 0, at)
	case reflect.Complex64, reflect.Complex128:
		c.checkSigns(real(v.Complex()), imag(v.Complex()), at)
	case reflect.Struct:
		return c.checkFields(v, p)
	case reflect.Array:
		return c.checkElements(v, p.elem, none)
	case reflect.Slice, reflect.Map:
		return c.checkCollection(v, p, at)
	case reflect.Interface:
		return c.checkInterface(v)
	}
	return none, nil
}

func (c *checker) checkSigns(re, im float64, at place) {
	if a, b := math.Float64bits(re), math.Float64bits(im); at == asField && re == 0 && im == 0 && a|b != 0 {
		c.add(stepSigns, int(a>>63), int(b>>63))
	}
}

func (c *checker) checkFields(v reflect.Value, p *plan) (standIn reflect.Value, _ *refusal) {
	for _, i := range p.unsent {
		if !v.Field(i).IsZero() {
			return none, refuseUnsent(p.base, i)
		}
	}
	for number, f := range p.fields {
		if f.whole(asField) {
			continue
		}
		part, r := c.part(number, v.Field(f.index), f.plan, asField)
		if r != nil {
			return none, r.within("." + f.name)
		}
		if part.IsValid() {
			if !standIn.IsValid() {
				standIn = clone(v)
			}
			standIn.Field(f.index).Set(part)
		}
	}
	return standIn, nil
}

func (c *checker) checkCollection(v reflect.Value, p *plan, at place) (standIn reflect.Value, r *refusal) {
	isMap := p.key != nil
	if v.Len() == 0 {
		if isMap && v.IsNil() && at == asElement {
			c.add(stepNil)
		} else if !isMap && !v.IsNil() {
			c.add(stepEmpty)
		}
		return none, nil
	}
	if p.elem.plain && (!isMap || p.key.plain && !p.elem.byAddress && !p.key.byAddress) {
		return none, nil
	}
	visit, r := c.enter(v, p)
	switch {
	case r != nil:
	case isMap:
		standIn, r = c.checkEntries(v, p)
	default:
		standIn, r = c.checkElements(v, p.elem, none)
	}
	if r == nil {
		c.leave(visit)
	}
	return standIn, r
}

// checkElements takes an array or a slice, whose nil pointers it leaves out. If
// there are keys, they name the elements.
func (c *checker) checkElements(v reflect.Value, elem *plan, keys reflect.Value) (standIn reflect.Value, _ *refusal) {
	if elem.plain {
		return none, nil
	}
	var gaps []int
	for i := range v.Len() {
		e := v.Index(i)
		if elem.pointers > 0 && e.IsNil() && v.Kind() == reflect.Slice {
			gaps = append(gaps, i)
			continue
		}
		part, r := c.part(i-len(gaps), e, elem, asElement)
		if r != nil {
			return none, r.within(selector(i, keys))
		}
		if part.IsValid() {
			if !standIn.IsValid() {
				standIn = clone(v)
			}
			standIn.Index(i).Set(part)
		}
	}
	if gaps == nil {
		return standIn, nil
	}
	c.add(stepGaps, len(gaps))
	c.add(gaps...)
	return withoutNils(either(standIn, v)), nil
}

func withoutNils(v reflect.Value) reflect.Value {
	dense, n := clone(v), 0
	for i := range v.Len() {
		if e := v.Index(i); !e.IsNil() {
			dense.Index(n).Set(e)
			n++
		}
	}
	return dense.Slice(0, n)
}

// selector prints only simple keys: others may be large, or lead into a cycle.
func selector(i int, keys reflect.Value) string {
	if !keys.IsValid() {
		return fmt.Sprintf("[%d]", i)
	}
	switch key := keys.Index(i); {
	case key.Kind() == reflect.String:
		return fmt.Sprintf("[%.40q]", key.String())
	case key.Kind() <= reflect.Complex128:
		return fmt.Sprintf("[%v]", key)
	}
	return "[key]"
}

// checkEntries takes a map. Its entries have no order by which a repair could find
// them, so if any needs one they travel apart, as two slices.
func (c *checker) checkEntries(v reflect.Value, p *plan) (reflect.Value, *refusal) {
	n := v.Len()
	keys, elems := reflect.MakeSlice(reflect.SliceOf(p.base.Key()), n, n), reflect.MakeSlice(reflect.SliceOf(p.base.Elem()), n, n)
	for i, entry := 0, v.MapRange(); entry.Next(); i++ {
		keys.Index(i).SetIterKey(entry)
		elems.Index(i).SetIterValue(entry)
	}
	first, mark := len(c.entries), c.open(stepEntries)
	c.entries = append(c.entries, keys, elems) // before those of the maps within
	for i, half := range [...]*plan{p.key, p.elem} {
		standIn, r := c.checkElements(c.entries[first+i], half, keys)
		if r != nil {
			return none, r
		}
		c.entries[first+i] = either(standIn, c.entries[first+i])
		c.add(stepEnd)
	}
	if len(c.Steps) == mark+3 && !p.key.byAddress && !p.elem.byAddress {
		c.Steps, c.entries = c.Steps[:mark], c.entries[:first]
		return none, nil
	}
	return reflect.Zero(p.base), nil
}

// A dynamicType is one that an interface of the value holds.
type dynamicType struct {
	*schema
	travels bool
	text    int // the number of its shape
}

func (c *checker) dynamicType(t reflect.Type) *dynamicType {
	d := c.dynamic[t]
	if d == nil {
		d = &dynamicType{schema: schemaOf(t)}
		if d.travels = d.refusal == nil && d.isRegistered(); d.travels {
			d.text = c.addText(d.shape)
		}
		if c.dynamic == nil {
			c.dynamic = map[reflect.Type]*dynamicType{}
		}
		c.dynamic[t] = d
	}
	return d
}

func (c *checker) checkInterface(v reflect.Value) (reflect.Value, *refusal) {
	if v.IsNil() {
		return none, nil
	}
	held := v.Elem()
	d := c.dynamicType(held.Type())
	if !d.travels {
		return c.replaceError(v, d)
	}
	if r := c.descend(interfaceDepth); r != nil {
		return none, r
	}
	mark := c.open(stepDynamic, d.plan.pointers, d.text)
	standIn, r := c.check(held, d.plan, asElement)
	if r != nil {
		return none, r
	}
	if c.depth -= interfaceDepth; d.plan.builtin {
		c.close(mark, 3)
	} else {
		c.add(stepEnd)
	}
	if d.plan.byAddress {
		standIn = behind(1, either(standIn, held))
	}
	if !standIn.IsValid() {
		return none, nil
	}
	holder := reflect.New(v.Type()).Elem()
	holder.Set(standIn)
	return holder, nil
}

// replaceError takes an interface whose content gob cannot send. Of an error, the
// text can go.
func (c *checker) replaceError(v reflect.Value, d *dynamicType) (reflect.Value, *refusal) {
	held := v.Elem()
	err, isError := reflect.TypeAssert[error](held)
	switch {
	case follow(held).Kind() == reflect.Pointer:
		return none, refuse("holds a nil %v, for which gob has no form; make the interface itself nil", held.Type())
	case isError && reflect.TypeFor[error]().Implements(v.Type()):
		c.add(stepError, c.addText(err.Error()))
		return reflect.Zero(v.Type()), nil
	case d.refusal != nil:
		return none, refuse("holds a %v, and that %v", held.Type(), d.refusal)
	}
	return none, refuse("holds a %v, which is not registered; pass one to gob.Register on every rank", held.Type())
}

// checkMarshaler trusts a type that marshals itself, unless it may only have
// inherited the methods, as a struct that embeds time.Time does. Those know
// nothing of the other fields.
func checkMarshaler(v reflect.Value, p *plan) *refusal {
	if !p.embeds || v.IsZero() {
		return nil
	}
	got := reflect.New(p.base)
	if err := guard(func() error { return remarshal(behind(1, v), got) }); err != nil {
		return refuse("is a %v, whose methods for marshalling fail (%v); if they come from an embedded field, give that a name", p.base, err)
	}
	return lostField(v, got.Elem())
}

func remarshal(from, to reflect.Value) error {
	var encode func() ([]byte, error)
	var decode func([]byte) error
	if e, ok := from.Interface().(gob.GobEncoder); ok {
		encode, decode = e.GobEncode, to.Interface().(gob.GobDecoder).GobDecode
	} else {
		encode, decode = from.Interface().(encoding.BinaryMarshaler).MarshalBinary, to.Interface().(encoding.BinaryUnmarshaler).UnmarshalBinary
	}
	data, err := encode()
	if err != nil {
		return err
	}
	return decode(data)
}

// lostField finds a field beside an embedded marshaler that came back as zero.
func lostField(sent, got reflect.Value) *refusal {
	var embedded, lost string
	for f, part := range sent.Fields() {
		back := got.FieldByIndex(f.Index)
		switch {
		case f.Anonymous && marshals(f.Type):
			if embedded = f.Name; f.Type.Kind() == reflect.Struct {
				if r := lostField(part, back); r != nil {
					return r.within("." + f.Name)
				}
			}
		case !part.IsZero() && back.IsZero():
			lost = f.Name
		}
	}
	if embedded == "" || lost == "" {
		return nil
	}
	return refuse("would be lost, since %v marshals only its embedded %s; give that field a name", sent.Type(), embedded).within("." + lost)
}

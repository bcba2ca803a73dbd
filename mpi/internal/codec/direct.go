package codec

import (
	"encoding/binary"
	"reflect"
)

// A form says how to copy the values of a direct type. Such a type has no
// interfaces, unsent fields or marshalling methods, and does not contain itself, so
// its values have no cycles.
type form struct {
	flat  bool    // a value is just its bytes
	parts []*form // a struct's fields; or the element, and then a map's key
}

// forms has nil for the types that are not direct, or are being looked at.
type forms map[reflect.Type]*form

func (known forms) of(t reflect.Type) *form {
	if f, seen := known[t]; seen || marshals(t) {
		return f
	}
	known[t] = nil
	f := new(form)
	var parts []reflect.Type
	switch kind := t.Kind(); {
	case kind <= reflect.Complex128:
		f.flat = true
	case kind == reflect.String:
	case kind == reflect.Array || kind == reflect.Slice || kind == reflect.Pointer:
		f.flat, parts = kind == reflect.Array, []reflect.Type{t.Elem()}
	case kind == reflect.Map:
		parts = []reflect.Type{t.Elem(), t.Key()}
	case kind == reflect.Struct:
		f.flat = true
		for field := range t.Fields() {
			if !field.IsExported() {
				return nil
			}
			parts = append(parts, field.Type)
		}
	default:
		return nil
	}
	for _, t := range parts {
		part := known.of(t)
		if part == nil {
			return nil
		}
		f.flat, f.parts = f.flat && part.flat, append(f.parts, part)
	}
	known[t] = f
	return f
}

const lengthSize = 8

// A copier moves addressable values of direct types. A string starts with its length.
// A pointer, slice or map starts with 0 if it is nil, and else with its length plus 1.
type copier struct{ length [lengthSize]byte }

func (c *copier) writeLength(to Sink, n int) {
	binary.NativeEndian.PutUint64(c.length[:], uint64(n))
	to.Put(c.length[:])
}

func (c *copier) readLength(from Source) int {
	from.Get(c.length[:])
	return int(binary.NativeEndian.Uint64(c.length[:]))
}

func (c *copier) write(to Sink, v reflect.Value, f *form) {
	switch kind := v.Kind(); {
	case f.flat:
		to.Put(memoryOf(v))
	case kind == reflect.String:
		c.writeLength(to, v.Len())
		to.Put(stringBytes(v.String()))
	case kind == reflect.Struct:
		for i, part := range f.parts {
			c.write(to, v.Field(i), part)
		}
	case kind == reflect.Array:
		c.writeElements(to, v, f.parts[0])
	case v.IsNil():
		c.writeLength(to, 0)
	case kind == reflect.Pointer:
		c.writeLength(to, 1)
		c.write(to, v.Elem(), f.parts[0])
	case kind == reflect.Slice:
		c.writeLength(to, v.Len()+1)
		c.writeElements(to, v, f.parts[0])
	default:
		c.writeLength(to, v.Len()+1)
		key, elem := newEntry(v.Type())
		for entry := v.MapRange(); entry.Next(); {
			key.SetIterKey(entry)
			elem.SetIterValue(entry)
			c.write(to, key, f.parts[1])
			c.write(to, elem, f.parts[0])
		}
	}
}

func (c *copier) writeElements(to Sink, v reflect.Value, elem *form) {
	if elem.flat {
		to.Put(elementsOf(v))
		return
	}
	for i := range v.Len() {
		c.write(to, v.Index(i), elem)
	}
}

// read fills a value that is zero.
func (c *copier) read(from Source, v reflect.Value, f *form) {
	switch kind := v.Kind(); {
	case f.flat:
		from.Get(memoryOf(v))
	case kind == reflect.String:
		text := make([]byte, c.readLength(from))
		from.Get(text)
		v.SetString(asString(text))
	case kind == reflect.Struct:
		for i, part := range f.parts {
			c.read(from, v.Field(i), part)
		}
	case kind == reflect.Array:
		c.readElements(from, v, f.parts[0])
	default:
		if n := c.readLength(from) - 1; n >= 0 {
			c.readReference(from, v, f, n)
		}
	}
}

func (c *copier) readReference(from Source, v reflect.Value, f *form, n int) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		c.read(from, v.Elem(), f.parts[0])
	case reflect.Slice:
		if f.parts[0].flat {
			v.Set(makeFlat(v.Type(), n))
		} else {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		c.readElements(from, v, f.parts[0])
	default:
		v.Set(reflect.MakeMapWithSize(v.Type(), n))
		key, elem := newEntry(v.Type())
		for range n {
			key.SetZero()
			elem.SetZero()
			c.read(from, key, f.parts[1])
			c.read(from, elem, f.parts[0])
			v.SetMapIndex(key, elem)
		}
	}
}

func (c *copier) readElements(from Source, v reflect.Value, elem *form) {
	if elem.flat {
		from.Get(elementsOf(v))
		return
	}
	for i := range v.Len() {
		c.read(from, v.Index(i), elem)
	}
}

func newEntry(t reflect.Type) (key, elem reflect.Value) {
	return reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
}

package codec

import (
	"encoding/gob"
	"errors"
	"math"
	"reflect"
)

// repairs lead from what gob decodes to what was sent.
type repairs struct {
	// Steps is a list of steps with their operands, up to a stepEnd. A step of 0 or
	// more is the number of a field or an element, and that part's own list follows.
	Steps []int
	Texts []string
}

// The steps. Each applies behind the value's pointers, and allocates any that is nil.
const (
	stepEnd      = -1 - iota
	stepAllocate // only that
	stepNil
	stepEmpty
	stepSigns   // of a zero: the real part's sign bit, and the imaginary part's
	stepError   // the number of its text
	stepGaps    // how many nil pointers a slice had, then their indices
	stepEntries // of a map: the list of its keys, then that of its elements
	stepDynamic // of an interface: its content's pointers, the number of its shape, then its list
)

func (r *repairs) add(steps ...int) { r.Steps = append(r.Steps, steps...) }

func (r *repairs) addText(text string) int {
	r.Texts = append(r.Texts, text)
	return len(r.Texts) - 1
}

// open starts a step that a list follows, and returns where.
func (r *repairs) open(step ...int) (mark int) {
	r.add(step...)
	return len(r.Steps) - len(step)
}

// close ends the list after a step of that length, or drops both if it is empty.
func (r *repairs) close(mark, length int) {
	if len(r.Steps) == mark+length {
		r.Steps = r.Steps[:mark]
	} else {
		r.add(stepEnd)
	}
}

// A mender makes repairs. Steps that no checker listed may panic.
type mender struct {
	repairs
	entries  *gob.Decoder
	accepted map[int]*schema // by the number of a shape
}

func (m *mender) next() int {
	step := m.Steps[0]
	m.Steps = m.Steps[1:]
	return step
}

func (m *mender) mend(v reflect.Value, p *plan) (err error) {
	for ; v.Kind() == reflect.Pointer; v = v.Elem() {
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
	}
	for err == nil {
		switch step := m.next(); step {
		case stepEnd:
			return nil
		case stepAllocate:
		case stepNil:
			v.SetZero()
		case stepEmpty:
			v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		case stepSigns:
			m.mendSigns(v)
		case stepError:
			v.Set(reflect.ValueOf(errors.New(m.Texts[m.next()])))
		case stepGaps:
			err = m.mendGaps(v)
		case stepEntries:
			err = m.mendEntries(v, p)
		case stepDynamic:
			err = m.mendDynamic(v)
		default:
			if v.Kind() == reflect.Struct {
				err = m.mend(v.Field(p.fields[step].index), p.fields[step].plan)
			} else {
				err = m.mend(v.Index(step), p.elem)
			}
		}
	}
	return err
}

func (m *mender) mendSigns(v reflect.Value) {
	re := math.Float64frombits(uint64(m.next()) << 63)
	im := math.Float64frombits(uint64(m.next()) << 63)
	if v.CanFloat() {
		v.SetFloat(re)
	} else {
		v.SetComplex(complex(re, im))
	}
}

func (m *mender) mendGaps(v reflect.Value) error {
	if v.Type().Elem().Kind() != reflect.Pointer {
		return errNilPointer
	}
	count := m.next()
	gaps := m.Steps[:count]
	m.Steps = m.Steps[count:]
	n := v.Len() + count
	full := reflect.MakeSlice(v.Type(), n, n)
	for i, passed := 0, 0; i < n; i++ {
		if passed < count && gaps[passed] == i {
			passed++
		} else {
			full.Index(i).Set(v.Index(i - passed))
		}
	}
	v.Set(full)
	return nil
}

func (m *mender) mendEntries(v reflect.Value, p *plan) error {
	keys, elems := reflect.New(reflect.SliceOf(p.base.Key())), reflect.New(reflect.SliceOf(p.base.Elem()))
	if err := errors.Join(m.entries.DecodeValue(keys), m.entries.DecodeValue(elems)); err != nil {
		return err
	}
	if err := m.mend(keys, &plan{elem: p.key}); err != nil {
		return err
	}
	if err := m.mend(elems, &plan{elem: p.elem}); err != nil {
		return err
	}
	keys, elems = keys.Elem(), elems.Elem()
	v.Set(reflect.MakeMapWithSize(p.base, keys.Len()))
	for i := range keys.Len() {
		v.SetMapIndex(keys.Index(i), elems.Index(i))
	}
	return nil
}

// mendDynamic also restores the content's pointers: gob gives it those of the value
// that was registered.
func (m *mender) mendDynamic(v reflect.Value) error {
	pointers := min(m.next(), maxPointers)
	shape, held := m.next(), v.Elem()
	s := schemaOf(held.Type())
	if m.accepted[shape] != s {
		if err := s.accepts(m.Texts[shape]); err != nil {
			return refuse("holds a %v, and that %v", held.Type(), err)
		}
		m.accepted[shape] = s
	}
	base := behind(1, follow(held)).Elem()
	if err := m.mend(base, s.plan); err != nil {
		return err
	}
	v.Set(behind(pointers, base))
	return nil
}

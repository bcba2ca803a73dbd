package datatype

import (
	"math"
	"reflect"
	"regexp"
	"slices"
	"sync"
)

// Arithmetic is a set of operations on integers. A named Go integer may stand for
// another kind of number, such as a half-precision float or a fixed-point one, for
// which some of them give nonsense.
type Arithmetic uint8

// The operations.
const (
	Adding Arithmetic = 1 << iota
	Multiplying
	Comparing // with each other, or with zero

	allArithmetic = Adding | Multiplying | Comparing
)

// Misleads reports whether t is made of a Go type on which the machine's integer
// operations of the set a may give another result than the type means.
func (t *Type) Misleads(a Arithmetic) bool {
	return t.element != nil && t.element.misleading != nil && t.element.misleading()&a != 0
}

// floatName matches the usual names of short floats, which may have no methods.
var floatName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(b?(f|fp|float)(8|16)(_?e\d.*|_?t)?|bfloat|half(float)?)$`)
})

// lookalike returns a predefined type of kind k for the Go type rt, if the number in
// it may only look like an integer. Otherwise it returns nil.
func lookalike(k Kind, rt reflect.Type) *Type {
	number := rt
	if rt.Kind() == reflect.Struct { // a value and its index
		number = rt.Field(0).Type
	}
	n := namedInteger{reflect.New(number)}
	if !n.pointer.Elem().CanInt() && !n.pointer.Elem().CanUint() {
		return nil
	}
	misleading := func() Arithmetic { return allArithmetic }
	if number.Size() > 2 || number.PkgPath() == "" || !floatName().MatchString(number.Name()) {
		if !slices.ContainsFunc([]reflect.Value{n.toFloat(), n.add(), n.mul(), n.compare()}, reflect.Value.IsValid) {
			return nil
		}
		misleading = sync.OnceValue(n.probe) // only a reduction runs the program's methods
	}
	t := Named(k, rt.String())
	t.misleading = misleading
	return t
}

// commonElement returns the element of a type made of both, or nil. A lookalike may
// mix with its plain integer, and then answers for both.
func commonElement(a, b *Type) *Type {
	switch {
	case a == b:
		return a
	case a == nil || b == nil || a.kind != b.kind:
	case a.misleading != nil && b.misleading == nil:
		return a
	case a.misleading == nil && b.misleading != nil:
		return b
	}
	return nil
}

// A namedInteger is a variable of the type. Its methods are looked up by constant
// names: any other way makes the linker keep every method of the program.
type namedInteger struct{ pointer reflect.Value }

func (n namedInteger) toFloat() reflect.Value {
	p := n.pointer
	return n.pick(0, reflect.Float32, reflect.Float64, p.MethodByName("Float64"), p.MethodByName("Float32"), p.MethodByName("Float"),
		p.MethodByName("ToFloat64"), p.MethodByName("ToFloat32"), p.MethodByName("ToFloat"))
}

func (n namedInteger) add() reflect.Value {
	p, kind := n.pointer, n.pointer.Elem().Kind()
	return n.pick(1, kind, kind, p.MethodByName("Add"), p.MethodByName("Plus"))
}

func (n namedInteger) mul() reflect.Value {
	p, kind := n.pointer, n.pointer.Elem().Kind()
	return n.pick(1, kind, kind, p.MethodByName("Mul"), p.MethodByName("Multiply"), p.MethodByName("Times"))
}

func (n namedInteger) compare() reflect.Value {
	p := n.pointer
	return n.pick(1, reflect.Bool, reflect.Int, p.MethodByName("Cmp"), p.MethodByName("Compare"), p.MethodByName("Less"))
}

// pick returns the first method that takes that many of the type's own values, and
// whose first result has a kind from lo to hi.
func (n namedInteger) pick(operands int, lo, hi reflect.Kind, methods ...reflect.Value) reflect.Value {
	for _, m := range methods {
		if !m.IsValid() {
			continue
		}
		t := m.Type()
		if t.NumIn() == operands && (operands == 0 || t.In(0) == n.pointer.Type().Elem()) && t.NumOut() > 0 && lo <= t.Out(0).Kind() && t.Out(0).Kind() <= hi {
			return m
		}
	}
	return reflect.Value{}
}

// of returns x as a value of the type, wrapped into its range.
func (n namedInteger) of(x int64) reflect.Value {
	return reflect.ValueOf(x).Convert(n.pointer.Type().Elem())
}

func (n namedInteger) call(method reflect.Value, receiver int64, operands ...reflect.Value) reflect.Value {
	n.pointer.Elem().Set(n.of(receiver))
	return method.Call(operands)[0]
}

// probe holds the type's own methods against integer arithmetic, across its range.
// So a count that can turn itself into a float stays an integer, and fixed-point
// numbers can be added but not multiplied.
func (n namedInteger) probe() (wrong Arithmetic) {
	defer func() {
		if recover() != nil { // it has rules of its own, such as for overflow
			wrong = allArithmetic
		}
	}()
	top := int64(math.MaxInt64) >> (64 - n.pointer.Type().Elem().Bits())
	samples := []int64{0, 1, 2, 3, 100, top / 7, top / 2, top, -1, -100, -top / 3, -top}
	for _, a := range samples {
		wrong |= n.probeValue(a)
		for _, b := range samples {
			wrong |= n.probePair(a, b)
		}
	}
	return wrong
}

func (n namedInteger) probeValue(a int64) Arithmetic {
	toFloat := n.toFloat()
	if !toFloat.IsValid() {
		return 0
	}
	scale, plain := n.call(toFloat, 1).Float(), n.of(a).Convert(reflect.TypeFor[float64]()).Float()
	const rounding = 1e-6 // that of a float32, and some
	switch got := n.call(toFloat, a).Float(); {
	case !(scale > 0 && math.Abs(got-scale*plain) <= rounding*math.Abs(scale*plain)): // or NaN
		return allArithmetic
	case scale != 1:
		return Multiplying
	}
	return 0
}

func (n namedInteger) probePair(a, b int64) (wrong Arithmetic) {
	if add := n.add(); add.IsValid() && !n.call(add, a, n.of(b)).Equal(n.of(a+b)) {
		return allArithmetic
	}
	if mul := n.mul(); mul.IsValid() && !n.call(mul, a, n.of(b)).Equal(n.of(a*b)) {
		wrong |= Multiplying
	}
	if compare := n.compare(); compare.IsValid() {
		less := a < b
		if n.of(a).CanUint() {
			less = n.of(a).Uint() < n.of(b).Uint()
		}
		if got := n.call(compare, a, n.of(b)); less != (got.CanInt() && got.Int() < 0 || !got.CanInt() && got.Bool()) {
			wrong |= Comparing
		}
	}
	return wrong
}

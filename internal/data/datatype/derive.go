package datatype

import (
	"cmp"
	"reflect"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

var goKinds = map[reflect.Kind]Kind{
	reflect.Bool: Bool,
	reflect.Int8: Int8, reflect.Int16: Int16, reflect.Int32: Int32, reflect.Int64: Int64, reflect.Int: Int64,
	reflect.Uint8: Uint8, reflect.Uint16: Uint16, reflect.Uint32: Uint32, reflect.Uint64: Uint64,
	reflect.Uint: Uint64, reflect.Uintptr: Uint64,
	reflect.Float32: Float32, reflect.Float64: Float64,
	reflect.Complex64: Complex64, reflect.Complex128: Complex128,
}

// derived gives each Go type one Type, wherever it appears.
var derived = map[reflect.Type]*Type{}

func deriveChecked(rt reflect.Type) (*Type, error) {
	const remedy = "use numbers, arrays and structs of them, or the calls that serialize values"
	switch path, culprit := findPointer(rt); {
	case culprit == nil:
		return derive(rt)
	case path == "":
		return nil, mpierr.Type.Errorf("%s holds a pointer, which means nothing in another process; %s", rt, remedy)
	default:
		return nil, mpierr.Type.Errorf("%s holds a pointer in %s (%s), which means nothing in another process; %s", rt, path, culprit, remedy)
	}
}

// findPointer returns the selector and the type of the first part of rt that
// holds a pointer, or a nil type.
func findPointer(rt reflect.Type) (string, reflect.Type) {
	if _, ok := goKinds[rt.Kind()]; ok || rt.Size() == 0 {
		return "", nil
	}
	switch rt.Kind() {
	case reflect.Array:
		path, culprit := findPointer(rt.Elem())
		return "[0]" + path, culprit
	case reflect.Struct:
		for field := range rt.Fields() {
			if path, culprit := findPointer(field.Type); culprit != nil {
				return "." + field.Name + path, culprit
			}
		}
		return "", nil
	}
	return "", rt
}

// derive returns the type of rt, which holds no pointer.
func derive(rt reflect.Type) (*Type, error) {
	if t, ok := derived[rt]; ok {
		return t, nil
	}
	if k, ok := goKind(rt); ok {
		derived[rt] = cmp.Or(lookalike(k, rt), basics[k])
		return derived[rt], nil
	}
	t, err := deriveComposite(rt)
	if size := int(rt.Size()); err == nil && (t.lb != 0 || t.extent != size) {
		t, err = Resized(t, 0, size) // a blank or empty field lies at one end
	}
	if err != nil {
		return nil, err
	}
	t.name = rt.String()
	derived[rt] = t
	return t, nil
}

// goKind returns the kind of a number, a bool or a value-and-index pair.
func goKind(rt reflect.Type) (Kind, bool) {
	if rt.Kind() == reflect.Struct && rt.NumField() == 1 && rt.Field(0).Type.Kind() == reflect.Uint16 {
		// The floats of package mpi bear a tag, which types defined from them keep.
		switch rt.Field(0).Tag.Get("tandem") {
		case "float16":
			return Float16, true
		case "bfloat16":
			return BFloat16, true
		}
	}
	if rt.Kind() == reflect.Struct && rt.NumField() == 2 {
		value, index := rt.Field(0), rt.Field(1)
		k, ok := goKinds[value.Type.Kind()]
		ok = ok && k <= Float64 && value.Name == "Value" && index.Name == "Index" && index.Type.Kind() == reflect.Int32
		return k - Int8 + LocInt8, ok
	}
	k, ok := goKinds[rt.Kind()]
	return k, ok
}

func deriveComposite(rt reflect.Type) (*Type, error) {
	if rt.Size() == 0 {
		return Struct(nil, nil, nil)
	}
	if rt.Kind() == reflect.Array {
		elem, err := derive(rt.Elem())
		if err != nil {
			return nil, err
		}
		return Contiguous(rt.Len(), elem)
	}
	var blockLens, displs []int
	var types []*Type
	for field := range rt.Fields() {
		if field.Name == "_" || field.Type.Size() == 0 {
			continue
		}
		t, err := derive(field.Type)
		if err != nil {
			return nil, err
		}
		blockLens, displs, types = append(blockLens, 1), append(displs, int(field.Offset)), append(types, t)
	}
	return Struct(blockLens, displs, types)
}

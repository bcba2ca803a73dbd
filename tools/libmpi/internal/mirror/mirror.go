// Package mirror describes Go's structs to C, so that each layout is defined once.
//
// A mirror has the size of its struct, and the chosen fields under their own names at
// their own offsets. It is named after the package and the type, as in p2p_Engine.
package mirror

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
)

// Fields lists, with spaces between them, the chosen fields of each type. A type is
// named as in "p2p.Engine", and a generic one without its arguments.
type Fields map[string]string

type writer struct {
	strings.Builder
	fields  Fields
	written map[reflect.Type]bool
	pending []reflect.Type
}

// Structs returns the C text for the roots, and all that their chosen fields lead to.
// It panics if a type lacks a chosen field.
func Structs(fields Fields, roots ...reflect.Type) string {
	w := &writer{fields: fields, written: map[reflect.Type]bool{}, pending: roots}
	for i := 0; i < len(w.pending); i++ {
		w.write(w.pending[i])
	}
	return w.String()
}

func nameOf(t reflect.Type) string {
	name, _, _ := strings.Cut(t.Name(), "[")
	return Prefix(t.PkgPath()) + "." + name
}

// Prefix is what stands for a package in names. Two packages are called sm.
func Prefix(pkg string) string {
	if strings.HasSuffix(pkg, "coll/sm") {
		return "lanes"
	}
	return path.Base(pkg)
}

// inC returns a field's name, with an underscore after it if that is a keyword of C.
func inC(name string) string {
	if name == "do" || name == "short" {
		return name + "_"
	}
	return name
}

// tag is C's name for t. That of a generic type ends with its first argument's.
func tag(t reflect.Type) string {
	tag := strings.Replace(nameOf(t), ".", "_", 1)
	if _, arguments, ok := strings.Cut(t.Name(), "["); ok {
		first := arguments[:strings.IndexAny(arguments, ",]")]
		tag += "_" + first[strings.LastIndex(first, ".")+1:]
	}
	return "struct " + tag
}

func (w *writer) write(t reflect.Type) {
	if w.written[t] {
		return
	}
	w.written[t] = true
	var body strings.Builder
	var end uintptr
	pad := func(to uintptr) {
		if to > end {
			fmt.Fprintf(&body, "\tchar _%d[%d];\n", end, to-end)
		}
	}
	chosen := strings.Fields(w.fields[nameOf(t)])
	for f := range t.Fields() {
		if i := slices.Index(chosen, f.Name); i >= 0 {
			pad(f.Offset)
			fmt.Fprintf(&body, "\t%s;\n", w.declare(f.Type, inC(f.Name)))
			end, chosen = f.Offset+f.Type.Size(), slices.Delete(chosen, i, i+1)
		}
	}
	if len(chosen) != 0 || end == 0 {
		panic(fmt.Sprintf("C needs the fields %q of %s; change the list and the C with the struct", chosen, t))
	}
	pad(t.Size())
	fmt.Fprintf(w, "%s {\n%s};\n", tag(t), &body)
}

// declare returns the declaration of name. It first writes the structs that lie within t.
func (w *writer) declare(t reflect.Type, name string) string {
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return "bool " + name
	case kind >= reflect.Int && kind <= reflect.Int64:
		return fmt.Sprintf("int%d_t %s", 8*t.Size(), name)
	case kind >= reflect.Uint && kind <= reflect.Uintptr:
		return fmt.Sprintf("uint%d_t %s", 8*t.Size(), name)
	case kind == reflect.Pointer:
		return w.pointer(t.Elem(), name)
	case kind == reflect.Array:
		return w.declare(t.Elem(), fmt.Sprintf("%s[%d]", name, t.Len()))
	case kind == reflect.Slice:
		return fmt.Sprintf("struct { %s; int64_t len, cap; } %s", w.pointer(t.Elem(), "at"), name)
	case kind == reflect.String:
		return "struct { char *at; int64_t len; } " + name
	case kind == reflect.Interface:
		return "struct { void *type, *value; } " + name
	case nameOf(t) == "atomic.Pointer":
		return w.declare(t.Field(0).Type.Elem(), name) // [0]*T
	case t.PkgPath() == "sync/atomic":
		return w.declare(t.Field(t.NumField()-1).Type, name)
	}
	w.write(t)
	return tag(t) + " " + name
}

// pointer declares a pointer to t, which is opaque if t has no mirror.
func (w *writer) pointer(t reflect.Type, name string) string {
	switch {
	case t.Kind() != reflect.Struct || t.PkgPath() == "sync/atomic":
		return w.declare(t, "*"+name)
	case w.fields[nameOf(t)] == "":
		return "void *" + name
	}
	w.pending = append(w.pending, t)
	return tag(t) + " *" + name
}

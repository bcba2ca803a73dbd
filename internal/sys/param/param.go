// Package param is the one table of Tandem's settings.
//
// A setting is a package variable, declared in the file of its area with one
// of the constructors of types.go. [Load] reads and checks all of them at
// once, so that [Setting.Get] cannot fail. From the weakest to the strongest, a
// value comes from the default, an OMPI_MCA_ variable, a TANDEM_ variable or an
// override.
//
// docs/settings.md is generated from the table:
//
//	go generate ./internal/sys/param
package param

//go:generate go test -run TestDocsAreCurrent -update

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// spec is the part of a setting that does not depend on its Go type.
type spec struct {
	name, typ, def, help string
	secret               bool
	meaning              func(*Values) string           // set if all ranks must agree
	parse                func(text string) (any, error) // yields the T of its Setting[T]
}

// table holds every setting by name. Only package initialization writes it.
var table = map[string]*spec{}

func names() []string { return slices.Sorted(maps.Keys(table)) }

// Setting is one setting whose values have type T.
type Setting[T any] struct {
	spec *spec
	def  T
}

// declare adds a setting to the table. The default is written as a user would
// write it; an empty one stands for T's zero value.
func declare[T any](name, typ, def, help string, parse func(string) (T, error)) *Setting[T] {
	if table[name] != nil {
		panic("param: " + name + " is declared twice")
	}
	s := &Setting[T]{spec: &spec{name: name, typ: typ, def: def, help: help,
		parse: func(text string) (any, error) { return parse(text) }}}
	if def != "" {
		var err error
		if s.def, err = parse(def); err != nil {
			panic(fmt.Sprintf("param: the default of %s: %v", name, err))
		}
	}
	table[name] = s.spec
	return s
}

// Name returns the setting's name, such as "shm_dir".
func (s *Setting[T]) Name() string { return s.spec.name }

// Get returns the setting's value, which the caller must not modify. A nil v
// gives the default. It costs a map look-up: hot paths keep the result.
func (s *Setting[T]) Get(v *Values) T {
	if g, ok := v.lookup(s.spec); ok {
		return g.value.(T)
	}
	return s.def
}

// IsSet reports whether the user chose a value, even one equal to the default.
func (s *Setting[T]) IsSet(v *Values) bool {
	_, ok := v.lookup(s.spec)
	return ok
}

// Variable returns the environment variable of the setting with this name.
func Variable(name string) string { return prefix + strings.ToUpper(canonical(name)) }

func canonical(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_")
}

package param

import (
	"iter"
	"slices"
	"strings"
)

const mcaPrefix = "OMPI_MCA_"

type counterpart struct {
	spec      *spec
	translate func(string) string
}

// counterparts maps Open MPI's parameters to settings. Only package
// initialization writes it.
var counterparts = map[string]counterpart{}

// mca names the Open MPI parameters that mean the same as s and take the same values.
func (s *Setting[T]) mca(names ...string) *Setting[T] {
	return s.mcaWith(func(text string) string { return text }, names...)
}

// mcaWith is like mca for parameters whose values must be translated.
func (s *Setting[T]) mcaWith(translate func(string) string, names ...string) *Setting[T] {
	for _, name := range names {
		if counterparts[name].spec != nil {
			panic("param: the MCA parameter " + name + " is declared twice")
		}
		counterparts[name] = counterpart{s.spec, translate}
	}
	return s
}

// FromMCA translates an Open MPI parameter, as in --mca NAME VALUE, to a
// setting. It reports false if the parameter has no counterpart. [Load] checks the value.
func FromMCA(parameter, value string) (setting, text string, ok bool) {
	c, ok := counterparts[canonical(parameter)]
	if !ok {
		return "", "", false
	}
	return c.spec.name, c.translate(strings.TrimSpace(value)), true
}

// IgnoredMCA lists the OMPI_MCA_ parameters in environ that have no
// counterpart, sorted and without their prefix.
func IgnoredMCA(environ []string) []string {
	var ignored []string
	for variable := range mcaVariables(environ) {
		if name := canonical(variable[len(mcaPrefix):]); counterparts[name].spec == nil {
			ignored = append(ignored, name)
		}
	}
	slices.Sort(ignored)
	return slices.Compact(ignored)
}

// mcaVariables yields the non-empty OMPI_MCA_ variables. The last comes first,
// because it wins.
func mcaVariables(environ []string) iter.Seq2[string, string] {
	return func(yield func(variable, text string) bool) {
		for _, entry := range slices.Backward(environ) {
			variable, text, _ := strings.Cut(entry, "=")
			ours := len(variable) > len(mcaPrefix) && strings.EqualFold(variable[:len(mcaPrefix)], mcaPrefix)
			if ours && strings.TrimSpace(text) != "" && !yield(variable, text) {
				return
			}
		}
	}
}

func mcaNames(s *spec) []string {
	var found []string
	for name, c := range counterparts {
		if c.spec == s {
			found = append(found, name)
		}
	}
	slices.Sort(found)
	return found
}

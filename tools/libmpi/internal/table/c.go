package table

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

// CType returns a base type as C spells it.
func CType(base string) string {
	if unicode.IsUpper(rune(base[0])) {
		return "MPI_" + base
	}
	return base
}

// Declaration returns p as it stands in a prototype.
func (p Param) Declaration() string {
	brackets := strings.TrimLeft(p.Suffix, "*")
	text := strings.TrimSpace(CType(p.Base) + " " + strings.TrimSuffix(p.Suffix, brackets) + p.Name + brackets)
	if p.ReadOnly {
		return "const " + text
	}
	return text
}

// Prototype returns f's prototype under another name, without a semicolon.
func (f Function) Prototype(name string) string {
	return fmt.Sprintf("%s %s(%s)", CType(cmp.Or(f.Returns, "int")), name, cmp.Or(Join(f.Params, Param.Declaration), "void"))
}

// Join returns the text of each item, with commas between.
func Join[T any](list []T, text func(T) string) string {
	parts := make([]string, len(list))
	for i, item := range list {
		parts[i] = text(item)
	}
	return strings.Join(parts, ", ")
}

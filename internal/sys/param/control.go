package param

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Form is how a program that knows no setting by name can hold a value.
type Form uint8

// The forms. All but Text are numbers.
const (
	Text Form = iota
	Integer
	Bytes
	Choice // an index into Choices
)

// A Control is a setting for such a program, as for MPI's tool interface.
type Control struct {
	Name, Help string
	Form       Form
	Choices    []string
	Agreed     bool // all ranks must have the same
	spec       *spec
}

// Controls lists the settings by name, except for secrets.
func Controls() (all []Control) {
	for _, name := range names() {
		s := table[name]
		c := Control{Name: name, Help: s.help, Agreed: s.meaning != nil, spec: s}
		switch list, isEnum := strings.CutPrefix(s.typ, "one of "); {
		case s.secret:
			continue
		case isEnum:
			c.Form, c.Choices = Choice, strings.Split(list, ", ")
		case s.typ == "bool":
			c.Form, c.Choices = Choice, []string{"false", "true"}
		case strings.HasPrefix(s.typ, "integer,"):
			c.Form = Integer
		case strings.HasPrefix(s.typ, "size,"):
			c.Form = Bytes
		}
		all = append(all, c)
	}
	return all
}

// Text returns the value as the user wrote it, or else the default.
func (c Control) Text(v *Values) string {
	g, _ := v.lookup(c.spec)
	return cmp.Or(g.text, c.spec.def)
}

// Number returns the value of a Control that is no Text, or 0 if it has none.
func (c Control) Number(v *Values) int {
	value, _ := c.spec.parse(c.Text(v)) // only an empty one fails
	if c.Form == Choice {
		return max(slices.Index(c.Choices, fmt.Sprint(value)), 0)
	}
	n, _ := value.(int)
	return n
}

// TextOf is the inverse of Number. Check refuses its result if n is no value.
func (c Control) TextOf(n int) string {
	if c.Form == Choice && uint(n) < uint(len(c.Choices)) {
		return c.Choices[n]
	}
	return strconv.Itoa(n)
}

// Check returns why Load would refuse a value.
func (c Control) Check(text string) error {
	_, err := Load(nil, map[string]string{c.Name: text})
	return err
}

package codec

import (
	"encoding/json"
	"reflect"
	"slices"
)

// A node is one type within a shape, whose first node is the value's own.
type node struct {
	Kind      reflect.Kind `json:"k"`
	Pointers  int          `json:"p,omitempty"`
	Len       int          `json:"l,omitempty"`
	Marshaler string       `json:"m,omitempty"` // its name, if it marshals itself
	Fields    []string     `json:"f,omitempty"`
	Parts     []int        `json:"n,omitempty"` // the nodes of the fields, or of the element and the key
}

// describe returns the shape of a type. It is sent as JSON, which unlike gob gives
// the same bytes in every process, so that comparing them is usually enough.
func describe(root *plan) (nodes []node, shape string) {
	plans, numbers := []*plan{root}, map[*plan]int{root: 0}
	number := func(p *plan) int {
		if _, ok := numbers[p]; !ok {
			numbers[p], plans = len(plans), append(plans, p)
		}
		return numbers[p]
	}
	for i := 0; i < len(plans); i++ {
		p := plans[i]
		n := node{Kind: p.base.Kind(), Pointers: p.pointers}
		if p.marshals {
			n.Marshaler = p.base.String()
		} else if n.Kind == reflect.Array {
			n.Len = p.base.Len()
		}
		for _, f := range p.fields {
			n.Fields, n.Parts = append(n.Fields, f.name), append(n.Parts, number(f.plan))
		}
		for _, part := range []*plan{p.elem, p.key} {
			if part != nil {
				n.Parts = append(n.Parts, number(part))
			}
		}
		nodes = append(nodes, n)
	}
	text, _ := json.Marshal(nodes) // they hold only numbers and strings
	return nodes, string(text)
}

// accepts checks that the values of a sender's shape fit this type.
func (s *schema) accepts(shape string) error {
	if s.refusal != nil {
		return s.refusal
	}
	if shape == s.shape {
		return nil
	}
	c := comparison{own: s.nodes, done: map[[2]int]bool{}}
	if json.Unmarshal([]byte(shape), &c.sent) != nil {
		return errNoValue
	}
	if r := c.compare(0, 0, asElement); r != nil {
		r.reason += "; use one type at both ends"
		return r
	}
	return nil
}

type comparison struct {
	sent, own []node
	done      map[[2]int]bool
}

func (c *comparison) compare(i, j int, at place) *refusal {
	sent, own := c.sent[i], c.own[j]
	switch {
	case at == asField && sent.Pointers != own.Pointers: // zero and nil would pass for each other
		return refuse("lies behind %d pointers at the sender, and %d here", sent.Pointers, own.Pointers)
	case sent.Marshaler != own.Marshaler || !fits(sent.Kind, own.Kind):
		return refuse("is of type %s at the sender, and %s here", sent.name(), own.name())
	case sent.Len != own.Len:
		return refuse("has %d elements at the sender, and %d here", sent.Len, own.Len)
	case c.done[[2]int{i, j}]:
		return nil
	}
	c.done[[2]int{i, j}] = true
	if !slices.Equal(sent.Fields, own.Fields) {
		return refuseFields(sent.Fields, own.Fields)
	}
	for k, part := range own.Parts {
		selector, at := []string{"[i]", "[key]"}[min(k, 1)], asElement
		if own.Fields != nil {
			selector, at = "."+own.Fields[k], asField
		}
		if r := c.compare(sent.Parts[k], part, at); r != nil {
			return r.within(selector)
		}
	}
	return nil
}

func refuseFields(sent, own []string) *refusal {
	only := func(these, others []string) []string {
		return slices.DeleteFunc(slices.Clone(these), func(name string) bool { return slices.Contains(others, name) })
	}
	switch lost, unfilled := only(sent, own), only(own, sent); {
	case len(unfilled) == 0:
		return refuse("has the fields %v only at the sender", lost)
	case len(lost) == 0:
		return refuse("has the fields %v only here", unfilled)
	default:
		return refuse("has the fields %v only at the sender, and %v only here", lost, unfilled)
	}
}

func (n node) name() string {
	if n.Marshaler != "" {
		return n.Marshaler
	}
	return n.Kind.String()
}

// fits reports whether no value changes unnoticed between two kinds. Gob refuses
// an integer that is out of range, but rounds a float.
func fits(sent, own reflect.Kind) bool {
	within := func(lo, hi reflect.Kind) bool { return lo <= min(sent, own) && max(sent, own) <= hi }
	return sent == own || within(reflect.Int, reflect.Int64) || within(reflect.Uint, reflect.Uintptr) ||
		sent < own && (within(reflect.Float32, reflect.Float64) || within(reflect.Complex64, reflect.Complex128))
}

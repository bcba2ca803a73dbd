package param

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tandem-mpi/tandem/internal/sys/suggest"
)

// Btl chooses the transports.
var Btl = declare("btl", "list of transports", "sm,tcp,rdma",
	"The transports that ranks may use: those of the default, and any other whose package the program imports. "+
		"One leading `^` takes the whole list out of the default instead. "+
		"`vader` means `sm`; `self` is accepted, and a rank can always reach itself.",
	parseTransports).mcaWith(dropForeignTransports, "btl").agreedOn(Transports.used)

// Transport names a BTL.
type Transport string

// The transports of the default. Any other is used only when the setting names it.
const (
	SM   Transport = "sm"
	TCP  Transport = "tcp"
	RDMA Transport = "rdma"
)

// Transports is a set of transports, in the order that the user gave; after an
// exclusion, in the order sm, tcp, rdma. It may be empty, which suits one rank.
type Transports []Transport

// Has reports whether t is allowed.
func (ts Transports) Has(t Transport) bool { return slices.Contains(ts, t) }

// String writes the set as a value of the setting.
func (ts Transports) String() string {
	if len(ts) == 0 {
		return "self"
	}
	words := make([]string, len(ts))
	for i, t := range ts {
		words[i] = string(t)
	}
	return strings.Join(words, ",")
}

// used drops what no job would open: the first network transport reaches every
// rank, and shared memory comes before it wherever it stands.
func (ts Transports) used() string {
	var used Transports
	if ts.Has(SM) {
		used = Transports{SM}
	}
	if i := slices.IndexFunc(ts, func(t Transport) bool { return t != SM }); i >= 0 {
		used = append(used, ts[i])
	}
	return used.String()
}

func splitList(text string) (words []string, negated bool) {
	text, negated = strings.CutPrefix(strings.ToLower(text), "^")
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }), negated
}

func parseTransports(text string) (Transports, error) {
	words, negated := splitList(text)
	if list := strings.Join(words, ","); strings.Contains(list, "^") {
		return nil, fmt.Errorf("%q has a misplaced ^: one leading ^ negates the whole list, as in %q",
			text, "^"+strings.ReplaceAll(list, "^", ""))
	}
	if len(words) == 0 {
		return nil, fmt.Errorf("%q names no transport; choose among sm, tcp and rdma", text)
	}
	all := Transports{SM, TCP, RDMA}
	var named Transports
	for _, word := range words {
		t := Transport(word)
		if word == "vader" {
			t = SM
		}
		// A launcher cannot know which other transports the program has, so it
		// refuses only plain mistakes, and leaves the rest to Init.
		hint := suggest.Hint(word, []string{"sm", "tcp", "rdma", "self", "vader"})
		switch {
		case word == "self" || named.Has(t):
		case all.Has(t), hint == "" && !negated && !slices.Contains(openMPIOnly, word):
			named = append(named, t)
		default:
			return nil, fmt.Errorf("%q is not one of the transports sm, tcp and rdma%s", word, hint)
		}
	}
	if negated {
		return slices.DeleteFunc(all, named.Has), nil
	}
	return named, nil
}

var openMPIOnly = []string{"openib", "uct", "usnic", "smcuda", "ugni", "portals4"}

// dropForeignTransports removes Open MPI's BTLs for hardware, so that a site's
// OMPI_MCA_btl=^openib does no harm. A list that allows nothing else stays as it
// is, to be refused by name.
func dropForeignTransports(text string) string {
	words, negated := splitList(text)
	words = slices.DeleteFunc(words, func(word string) bool {
		return word == "self" || word == "ofi" || slices.Contains(openMPIOnly, word)
	})
	switch {
	case negated && len(words) == 0:
		return "^self"
	case negated:
		return "^" + strings.Join(words, ",")
	case len(words) == 0:
		return text
	}
	return strings.Join(words, ",")
}

package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A permutation takes each foreign integer to a standard one. It leaves out those that stay.
type permutation map[int64]int64

// complete also moves the integers that only the standard ABI gives a meaning, to
// the places that are left. So a wrong argument stays wrong, and every value that
// the library merely hands back returns as it was.
func (p permutation) complete() {
	from, to := slices.Sorted(maps.Keys(p)), slices.Sorted(maps.Values(p))
	free := slices.DeleteFunc(slices.Clone(from), func(v int64) bool { return slices.Contains(to, v) })
	for _, v := range to {
		if !slices.Contains(from, v) {
			p[v], free = free[0], free[1:]
		}
	}
	maps.DeleteFunc(p, func(from, to int64) bool { return from == to })
}

func (p permutation) inverse() permutation {
	q := permutation{}
	for from, to := range p {
		q[to] = from
	}
	return q
}

// list returns the images of a range, as C's initializers.
func (p permutation) list(low, high int64) (text string) {
	for from := low; from <= high; from++ {
		to, moves := p[from]
		if !moves {
			to = from
		}
		text += fmt.Sprintf("%d, ", to)
	}
	return text
}

func (a *abi) permutation(domain string) permutation {
	p := permutation{}
	for _, c := range a.constants {
		if standard, ok := a.standardValue(c.means); ok && c.kind == domain {
			p[c.value] = standard
		}
	}
	if domain == "darg" { // the standard's default is a length too, which the library takes negated
		length, _ := a.standardValue("MPI_DISTRIBUTE_DFLT_DARG")
		p[length] = -length
	}
	p.complete()
	return p
}

// conversions defines a domain's two functions. Those of ranks and tags, whose constants are few and
// often passed, are inline. Of the others only a value near those that move costs a call.
func (a *abi) conversions(domain string) (inline, rest string) {
	p := a.permutation(domain)
	moved := slices.Sorted(maps.Keys(p))
	for _, way := range []string{"_in", "_out"} {
		name := domain + way
		if len(moved) == 0 {
			inline += fmt.Sprintf("static inline word %s(word v) { return v; }\n", name)
			continue
		}
		low, high := moved[0], moved[len(moved)-1]
		convert := p
		if way == "_out" {
			convert = p.inverse()
		}
		if domain == "rank" || domain == "tag" {
			inline += fmt.Sprintf("static inline word %s(word v) { static const int to[] = {%s}; return USUALLY(v < %d || v > %d) ? v : to[v - %[3]d]; }\n",
				name, convert.list(low, high), low, high)
			continue
		}
		body := fmt.Sprintf("return USUALLY(v < %d || v > %d) ? v : moved_%s(v);", low, high, name)
		if domain == "amode" || domain == "assertion" { // sets of bits
			body = fmt.Sprintf("word all = 0; for (; v; v &= (handle)v - 1) all |= moved_%s(v & -(handle)v); return all;", name)
		}
		inline += fmt.Sprintf("RARE word moved_%s(word v);\nstatic inline word %[1]s(word v) { %s }\n", name, body)
		rest += fmt.Sprintf("word moved_%s(word v) {\n\tswitch (v) {\n", name)
		for _, from := range moved {
			rest += fmt.Sprintf("\tcase %d: return %d;\n", from, convert[from])
		}
		rest += "\t}\n\treturn v;\n}\n"
	}
	return inline, rest
}

func (a *abi) tables() string {
	var objects, named, out strings.Builder
	defined, given := map[string]bool{"": true}, map[int64]string{}
	for _, c := range a.constants {
		if !isHandle(c.kind) {
			continue
		}
		if !defined[c.object] {
			fmt.Fprintf(&objects, "__attribute__((aligned(32))) char %s[%d];\n", c.object, a.sizes[c.kind])
			defined[c.object] = true
		}
		standard, _ := a.standardValue(c.means)
		if !strings.HasSuffix(c.name, "_NULL") {
			fmt.Fprintf(&named, "\t{(word)%s, %d, %d},\n", c.name, standard, c.value)
		}
		// C's 2-byte floats go before Fortran's, which gfortran does not have.
		if given[standard] == "" || strings.HasPrefix(c.name, "MPIX_") && !strings.HasPrefix(given[standard], "MPIX_") {
			given[standard] = c.name
		}
	}
	delete(given, 0)
	for _, standard := range slices.Sorted(maps.Keys(given)) {
		fmt.Fprintf(&out, "\t[%d] = (word)%s,\n", standard, given[standard])
	}
	text := fmt.Sprintf("#include \"layer.h\"\n\n%s\nconst struct predefined named[] = {\n%s\t{0}\n};\n\nconst word predefined_out[PREDEFINED] = {\n%s};\n\n", &objects, &named, &out)
	for _, domain := range a.domains {
		_, rest := a.conversions(domain)
		text += rest
	}
	for _, name := range a.unsupported { // "tandem info" knows them by their section
		text += fmt.Sprintf("PUBLIC __attribute__((section(\".unsupported\"))) int P%s(void) { return unsupported(%[1]q); }\nTWIN(%[1]s);\n", name)
	}
	return text
}

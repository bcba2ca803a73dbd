package datatype

import "sort"

// A measure is a way to count along a type's sequence of basic elements.
type measure int

const (
	inBytes    measure = iota // packed bytes
	inElements                // basic elements; a pair has two
	inExternal                // bytes of external32
	measureCount
)

// An amount is a whole number of basic elements, in every measure.
type amount [measureCount]int

func (a amount) plus(count int, each amount) amount {
	for m := range a {
		a[m] += count * each[m]
	}
	return a
}

// A term is a stretch of a signature: instances of one type, up to the next term.
type term struct {
	of  *Type
	end amount // of the signature through this term
}

func (t *Type) appendTerm(count int, elem *Type) {
	t.total = t.total.plus(count, elem.total)
	if len(elem.terms) == 1 {
		elem = elem.terms[0].of
	}
	if n := len(t.terms); n > 0 && t.terms[n-1].of == elem {
		t.terms[n-1].end = t.total
		return
	}
	t.terms = append(t.terms, term{elem, t.total})
}

// termAt returns the index of the term that holds position n of one instance,
// and the amount that precedes that term.
func (t *Type) termAt(m measure, n int) (int, amount) {
	i := sort.Search(len(t.terms), func(i int) bool { return t.terms[i].end[m] > n })
	if i == 0 {
		return 0, amount{}
	}
	return i, t.terms[i-1].end
}

// prefix returns the whole basic elements within the first n units of an
// endless sequence of instances.
func (t *Type) prefix(m measure, n int) (a amount) {
	for t.size > 0 {
		a = a.plus((n-a[m])/t.total[m], t.total)
		if a[m] == n || len(t.terms) == 0 {
			break
		}
		i, before := t.termAt(m, n-a[m])
		a, t = a.plus(1, before), t.terms[i].of
	}
	return a
}

// Count returns how many instances n packed bytes hold, and whether that is a
// whole number. For an empty type it is zero.
func (t *Type) Count(n int) (count int, whole bool) {
	if t.size == 0 {
		return 0, n == 0
	}
	return n / t.size, n%t.size == 0
}

// Elements returns how many basic elements the first n packed bytes of a
// sequence of instances hold, and whether n ends at the end of one.
func (t *Type) Elements(n int) (elements int, whole bool) {
	a := t.prefix(inBytes, n)
	return a[inElements], a[inBytes] == n
}

// ElementBytes is the inverse of Elements: the packed size of the first n basic elements.
func (t *Type) ElementBytes(n int) int { return t.prefix(inElements, n)[inBytes] }

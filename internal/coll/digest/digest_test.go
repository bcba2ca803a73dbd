package digest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// reduction returns a sealed Reduce, after any changes.
func reduction(changes ...func(*Summary)) *Call {
	c := &Call{Summary: Summary{Name: NameOf("Reduce"), Size: 8, Op: reduce.Sum, Element: 1 + datatype.Int32}}
	for _, change := range changes {
		change(&c.Summary)
	}
	c.Seal()
	return c
}

func rootedAt(root int) *Call { return reduction(func(s *Summary) { s.Root = int32(root) }) }

// digestOf returns the digest of the last of some calls.
func digestOf(calls ...*Call) (d Digest) {
	var l Ledger
	for _, c := range calls {
		_, d = l.Enter(c)
	}
	return d
}

func TestEveryValueOfAFieldHasItsOwnCode(t *testing.T) {
	for name, field := range map[string]struct {
		values int
		set    func(s *Summary, i int)
	}{
		"root":     {callModulus, func(s *Summary, i int) { s.Root = int32(i - 1) }},
		"operator": {255, func(s *Summary, i int) { s.Op = reduce.ID(1 + i) }},
		"element":  {256, func(s *Summary, i int) { s.Element = datatype.Kind(i) }},
	} {
		codes := map[Digest]bool{}
		for i := range field.values {
			codes[reduction(func(s *Summary) { field.set(s, i) }).code] = true
		}
		assert.Equal(t, field.values, len(codes), name) //nolint:testifylint // Len would print the map
	}
}

func TestCallsThatDifferInOneField(t *testing.T) {
	ours := reduction()
	for _, c := range []struct {
		want   Difference
		change func(*Summary)
	}{
		{InCall, func(s *Summary) { s.Name = NameOf("Ireduce") }},
		{InCall, func(s *Summary) { s.Name[len(s.Name)-1] = 'x' }},
		{InCall, func(s *Summary) { s.Operation++ }},
		{InRoot, func(s *Summary) { s.Root++ }},
		{InOp, func(s *Summary) { s.Op = reduce.Max }},
		{InType, func(s *Summary) { s.Element++ }},
		{InType, func(s *Summary) { s.Sent++ }},
		{InSize, func(s *Summary) { s.Size = 0 }},
		{InSize, func(s *Summary) { s.Size += 1 << 32 }},
		{InLayout, func(s *Summary) { s.Layout++ }},
	} {
		theirs := reduction(c.change)
		assert.Equal(t, c.want, ours.Compare(&theirs.Summary))
		assert.Equal(t, c.want, theirs.Compare(&ours.Summary))
		assert.NotEqual(t, ours.code, theirs.code, "%s", c.want)
		assert.False(t, digestOf(ours).SameCall(digestOf(theirs)), "%s", c.want)
	}
}

func TestCallsThatAgree(t *testing.T) {
	empty := func(s *Summary) { s.Size = 0 }
	a, b := reduction(empty), reduction(empty, func(s *Summary) { s.Element++ })
	assert.Equal(t, None, a.Compare(&b.Summary), "no operand has a type")
	assert.Equal(t, digestOf(a), digestOf(b))

	faulty := reduction(func(s *Summary) { s.Name, s.Flags = NameOf("Bcast"), Faulty })
	assert.Equal(t, None, a.Compare(&faulty.Summary))

	root := reduction(func(s *Summary) { s.Flags = Partial })
	bystander := reduction(func(s *Summary) { *s = Summary{Name: s.Name, Root: Unknown, Size: Unknown, Flags: Partial} })
	assert.Equal(t, None, root.Compare(&bystander.Summary))
	assert.Equal(t, digestOf(root, a), digestOf(bystander, a), "their histories stay alike")
}

func TestForwardedDataKeepsItsTypes(t *testing.T) {
	const untyped, x, y = Type(0), Type(1), Type(2)
	d := digestOf(reduction())
	for _, c := range []struct{ own, received, want Type }{
		{untyped, untyped, untyped}, {untyped, x, x}, {x, untyped, x}, {x, x, x}, {x, y, several}, {several, x, several},
	} {
		sent := d.WithType(c.own).Forward(d.WithType(c.received))
		require.Equal(t, d.WithType(c.want), sent)
		assert.True(t, d.Accepts(sent), "bytes take anything")
		assert.Equal(t, c.want == untyped || c.want == x, d.WithType(x).Accepts(sent))
	}
}

func TestNoCodeIsCutToUntypedOrSeveral(t *testing.T) {
	require.Zero(t, TypeOf(datatype.Untyped))
	for code := datatype.Code(1); code < 1000; code++ {
		require.NotContains(t, []Type{0, several}, TypeOf(code))
	}
}

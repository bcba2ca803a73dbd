package datatype

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

var sampleCount = flag.Int("samples", 2000, "random types for each property")

// A sample is a random buffer of random bytes, and what the model says of it.
type sample struct {
	generator
	Buffer
	one, all model // of one instance, and of Count
	indices  []int
	packed   []byte
}

func (g generator) sample() *sample {
	t, m := g.nested(g.between(1, 4))
	s := &sample{generator: g, one: m}
	count := g.count()
	if t.Size() < 32 && magnitude(t.Extent()) < 128 && g.IntN(8) == 0 {
		count = 2*tileRows + 3
	}
	s.all.place(0, min(count, 4000/max(t.Size(), 1)), m)
	lb, extent := s.all.trueBounds()
	s.Buffer = must(NewBuffer(g.bytes(extent), -lb, min(count, 4000/max(t.Size(), 1)), t))
	s.indices = s.all.indices(s.Origin)
	for _, i := range s.indices {
		s.packed = append(s.packed, s.Mem[i])
	}
	return s
}

func (g generator) bytes(n int) []byte {
	mem := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(g.Int()), byte(g.Int())}).Read(mem)
	return mem
}

// overlaps reports whether the layout has a byte twice, which only a sender may.
func (s *sample) overlaps() bool {
	return len(slices.Compact(slices.Sorted(slices.Values(s.indices)))) < len(s.indices)
}

// blank returns a buffer like s over other memory, and what that memory must
// hold once it has received packed.
func (s *sample) blank(packed []byte) (Buffer, []byte) {
	b := s.Buffer
	b.Mem, b.Origin = s.bytes(len(s.Mem)+3), s.Origin+3
	want := bytes.Clone(b.Mem)
	for pos, value := range packed {
		want[s.indices[pos]+3] = value
	}
	return b, want
}

// fragmentSizes is every size for a short message, and a choice for a long one.
func (s *sample) fragmentSizes() (sizes []int) {
	for n := 1; n <= len(s.packed)+1; n++ {
		if len(s.packed) <= 128 || n >= len(s.packed) || s.IntN(len(s.packed)) < 4 {
			sizes = append(sizes, n)
		}
	}
	return sizes
}

func forSamples(t *testing.T, property func(s *sample)) {
	t.Parallel()
	seed := 0
	defer func() {
		if seed < *sampleCount {
			t.Logf("at seed %d", seed)
		}
	}()
	for ; seed < *sampleCount; seed++ {
		property(generator{rand.New(rand.NewPCG(uint64(seed), 0))}.sample())
	}
}

func requireSameBytes(t *testing.T, want, got []byte) {
	if !bytes.Equal(want, got) {
		require.Equal(t, want, got)
	}
}

func boundsOf(t *Type) [5]int {
	return [5]int{t.Size(), t.LB(), t.Extent(), t.TrueLB(), t.TrueExtent()}
}

func TestBoundsAgreeWithTheTypeMap(t *testing.T) {
	forSamples(t, func(s *sample) {
		lb, extent := s.one.bounds()
		trueLB, trueExtent := s.one.trueBounds()
		require.Equal(t, [5]int{len(s.one.indices(0)), lb, extent, trueLB, trueExtent}, boundsOf(s.Type))
		if len(s.Mem) > 0 {
			_, err := NewBuffer(s.Mem[1:], s.Origin, s.Count, s.Type)
			require.Error(t, err, "one byte short at the top")
			_, err = NewBuffer(s.Mem, s.Origin-1, s.Count, s.Type)
			require.Error(t, err, "one byte short at the bottom")
		}
	})
}

func TestPackAgreesWithTheTypeMapAtEveryFragmentSize(t *testing.T) {
	forSamples(t, func(s *sample) {
		for _, size := range s.fragmentSizes() {
			var got []byte
			for fragment := make([]byte, size); len(got) < len(s.packed); {
				got = append(got, fragment[:s.Pack(fragment, len(got))]...)
			}
			requireSameBytes(t, s.packed, got)
		}
		require.Zero(t, s.Pack(make([]byte, 8), s.Size()))
	})
}

func TestUnpackAgreesWithTheTypeMapAtEveryFragmentSize(t *testing.T) {
	forSamples(t, func(s *sample) {
		// Where blocks overlap, s.packed has the same value for each visit.
		b, want := s.blank(s.packed)
		before := bytes.Clone(b.Mem)
		for _, size := range s.fragmentSizes() {
			copy(b.Mem, before)
			for _, i := range s.Perm((len(s.packed) + size - 1) / size) {
				b.Unpack(s.packed[i*size:min((i+1)*size, len(s.packed))], i*size)
			}
			requireSameBytes(t, want, b.Mem)
		}
	})
}

func TestCopyAgreesWithTheTypeMaps(t *testing.T) {
	forSamples(t, func(src *sample) {
		for _, to := range []*sample{src, src.sample(), src.sample()} {
			if to != src && to.overlaps() {
				continue
			}
			most := min(len(src.packed), len(to.packed))
			for _, n := range []int{most, src.between(0, most)} {
				dst, want := to.blank(src.packed[:n])
				Copy(&dst, &src.Buffer, n)
				requireSameBytes(t, want, dst.Mem)
			}
		}
	})
}

func TestRunsAgreeWithTheTypeMap(t *testing.T) {
	forSamples(t, func(s *sample) {
		offset := s.between(0, len(s.indices))
		length := s.between(0, len(s.indices)-offset)
		var want, ofBuffer, ofType, tail []run
		for _, i := range s.indices[offset:][:length] {
			if n := len(want); n == 0 || want[n-1].at+want[n-1].length != i {
				want = append(want, run{at: i})
			}
			want[len(want)-1].length++
		}
		for at, n := range s.Runs(offset, length) {
			ofBuffer = append(ofBuffer, run{at, n})
		}
		for disp, n := range s.Type.Runs(offset, length) {
			ofType = append(ofType, run{s.Origin + disp, n})
		}
		require.Equal(t, want, ofBuffer)
		require.Equal(t, want, ofType)
		for at, n := range s.Runs(max(s.Size()-1, 0), 100) {
			tail = append(tail, run{at, n})
		}
		require.Len(t, tail, min(s.Size(), 1))
		for range s.Runs(offset, length) {
			break // the iterator must not yield again
		}
		if mem, ok := s.Contiguous(); ok {
			requireSameBytes(t, s.packed, mem)
		}
	})
}

func TestElementCountsAgreeWithTheTypeMap(t *testing.T) {
	forSamples(t, func(s *sample) {
		pos := 0
		for i, e := range s.all.entries {
			into := s.IntN(e.scalar.Size())
			if n, whole := s.Type.Elements(pos + into); n != i || whole != (into == 0) || s.Type.ElementBytes(i) != pos {
				t.Fatalf("element %d starts at byte %d, but %d bytes on there are %d (whole: %v)", i, pos, into, n, whole)
			}
			pos += e.scalar.Size()
		}
	})
}

func TestExternal32AgreesWithTheTypeMap(t *testing.T) {
	forSamples(t, func(s *sample) {
		var external, restored []byte
		rest := s.packed
		for _, e := range s.all.entries {
			value := bytes.Clone(rest[:e.scalar.Size()])
			rest = rest[len(value):]
			kept := value[:e.scalar.ExternalSize()]
			restored = append(restored, kept...)
			restored = append(restored, bytes.Repeat([]byte{byte(int8(kept[len(kept)-1]) >> 7)}, len(value)-len(kept))...)
			for word := range slices.Chunk(kept, e.scalar.Alignment()) {
				slices.Reverse(word)
			}
			external = append(external, kept...)
		}
		require.Equal(t, len(external), s.ExternalSize())
		require.Equal(t, s.Size(), s.Type.NativeBytes(len(external)))
		for _, size := range []int{s.between(1, 40), len(external) + 1} {
			var got []byte
			for fragment := make([]byte, size); len(got) < len(external); {
				got = append(got, fragment[:s.PackExternal(fragment, len(got))]...)
			}
			requireSameBytes(t, external, got)

			b, want := s.blank(restored)
			for offset, end := 0, size; offset < len(external); end += size {
				offset += b.UnpackExternal(external[offset:min(end, len(external))], offset)
			}
			if !s.overlaps() {
				requireSameBytes(t, want, b.Mem)
			}
		}
	})
}

func TestDescriptionsRebuildTheSameLayout(t *testing.T) {
	forSamples(t, func(s *sample) {
		parsed, rest, err := ParseWire(append(s.Type.AppendWire(nil), "rest"...))
		require.NoError(t, err)
		require.Equal(t, "rest", string(rest))
		decoded := must(s.Type.Contents().build())
		require.True(t, slices.Equal(s.Type.Contents().Types, decoded.Contents().Types))
		for _, rebuilt := range []*Type{parsed, decoded} {
			require.Equal(t, boundsOf(s.Type), boundsOf(rebuilt))
			b, got := must(NewBuffer(s.Mem, s.Origin, s.Count, rebuilt)), make([]byte, len(s.packed))
			b.Pack(got, 0)
			requireSameBytes(t, s.packed, got)
		}
		require.Equal(t, s.Type.ExternalSize(), must(s.Type.External()).Size())
	})
}

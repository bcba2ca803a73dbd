package datatype

import "math/rand/v2"

type padded struct {
	Flag  int8
	Value float64
}

// filled returns a buffer over memory of its own, in which no page is untouched.
func filled(count int, t *Type) Buffer {
	lo, hi, err := t.Span(count)
	if err != nil {
		panic(err)
	}
	mem := make([]byte, hi-lo)
	for i := range mem {
		mem[i] = byte(i)
	}
	return must(NewBuffer(mem, -lo, count, t))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func scattered(blocks int) (blockLens, displs []int) {
	random := rand.New(rand.NewPCG(1, 2))
	for at := 0; len(displs) < blocks; {
		n := 1 + random.IntN(3)
		blockLens, displs = append(blockLens, n), append(displs, at)
		at += n + 1 + random.IntN(3)
	}
	return blockLens, displs
}

package datatype

// ExternalSize returns the size of one instance in external32, MPI's portable
// representation: big-endian, unpadded, and with IEEE binary128 for long double.
func (t *Type) ExternalSize() int { return t.total[inExternal] }

// ExternalSize returns the size of the buffer's data in external32.
func (b *Buffer) ExternalSize() int {
	if b.Type == nil {
		return 0
	}
	return b.Count * b.Type.ExternalSize()
}

// NativeBytes returns the packed size of the whole elements within the first n
// external32 bytes of a sequence of instances.
func (t *Type) NativeBytes(n int) int { return t.prefix(inExternal, n)[inBytes] }

// PackExternal is Pack into external32, in whose bytes offset counts. It too
// can start and stop within an element.
func (b *Buffer) PackExternal(dst []byte, offset int) int {
	total := max(min(len(dst), b.ExternalSize()-offset), 0)
	var scratch [scratchSize]byte
	for done := 0; done < total; {
		first := b.Type.prefix(inExternal, offset+done)
		wanted := b.Type.prefix(inExternal, offset+total+maxScalarSize-1)
		last := b.Type.prefix(inBytes, min(first[inBytes]+scratchSize, wanted[inBytes], b.Size()))
		native := scratch[:last[inBytes]-first[inBytes]]
		b.Pack(native, first[inBytes])
		// No element grows, so the conversion can work in place.
		c := converter{native: native, external: native, encoding: true}
		c.convert(b.Type, first[inBytes], len(native))
		done += copy(dst[done:total], scratch[offset+done-first[inExternal]:last[inExternal]-first[inExternal]])
	}
	return total
}

// UnpackExternal is Unpack from external32, in whose bytes offset counts. It
// takes whole basic elements only, and returns the bytes that it took: the caller
// offers the rest again, with what follows. So offset is zero or a sum of results.
func (b *Buffer) UnpackExternal(src []byte, offset int) int {
	if offset >= b.ExternalSize() {
		return 0
	}
	first := b.Type.prefix(inExternal, offset)
	end := b.Type.prefix(inExternal, min(offset+len(src), b.ExternalSize()))
	var scratch [scratchSize]byte
	for first != end {
		last := b.Type.prefix(inBytes, min(first[inBytes]+scratchSize, end[inBytes]))
		native := scratch[:last[inBytes]-first[inBytes]]
		c := converter{native: native, external: src[first[inExternal]-offset:]}
		c.convert(b.Type, first[inBytes], len(native))
		b.Unpack(native, first[inBytes])
		first = last
	}
	return end[inExternal] - offset
}

// External returns the layout that t has in a file of external32, as plain
// bytes. Elements take their external sizes and are not aligned; strides and
// displacements that were given in elements scale with them, and those given in
// bytes stay.
func (t *Type) External() (*Type, error) { return t.Stored((*Type).ExternalSize) }

// Stored is External for a representation that gives each predefined type that size.
func (t *Type) Stored(size func(predefined *Type) int) (*Type, error) {
	return t.stored(size, map[*Type]*Type{})
}

func (t *Type) stored(size func(*Type) int, done map[*Type]*Type) (ext *Type, err error) {
	if ext, ok := done[t]; ok {
		return ext, nil
	}
	if t.Predefined() {
		if ext, err = Contiguous(size(t), basics[Byte]); err == nil {
			ext.depth = 0 // it stands for a predefined type, so t's depth stays legal
		}
	} else {
		c := t.contents
		c.Types = make([]*Type, len(c.Types))
		for i, member := range t.contents.Types {
			if c.Types[i], err = member.stored(size, done); err != nil {
				return nil, err
			}
		}
		ext, err = c.build()
	}
	done[t] = ext
	return ext, err
}

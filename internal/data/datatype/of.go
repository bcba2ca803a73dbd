package datatype

import (
	"reflect"
	"sync"
	"sync/atomic"
)

// goldenRatio spreads a key over the high bits of its product.
const goldenRatio = 0x9e3779b97f4a7c15

// A goType is the outcome of Of for one Go type. It never changes once published.
type goType struct {
	key  uint64
	t    *Type
	err  error
	next *goType // in the same bucket
}

// goTypes is a hash table that is read without a lock, and only ever grows.
var (
	goTypes   [1 << goTypeBits]atomic.Pointer[goType]
	goTypesMu sync.Mutex // held to add an entry, and guards derived
)

const goTypeBits = 10

// Of returns the type of a Go value, whose extent is the value's size. Padding
// and blank fields are gaps. A type that holds pointers is refused.
func Of[T any]() (*Type, error) {
	key := typeKey[T]()
	bucket := &goTypes[key*goldenRatio>>(64-goTypeBits)]
	for e := bucket.Load(); e != nil; e = e.next {
		if e.key == key {
			return e.t, e.err
		}
	}
	return addGoType(bucket, key, reflect.TypeFor[T]())
}

// flatTypes holds the types that Of has found to have no gaps. One that loses its
// place to another only loses the shortcut.
var flatTypes [1 << goTypeBits]atomic.Pointer[goType]

// KnownFlat returns T's type, with no call, if a slice of T is contiguous bytes. It
// may return nil for such a type too, and does until Of has seen it.
func KnownFlat[T any]() *Type {
	key := typeKey[T]()
	if e := flatTypes[key*goldenRatio>>(64-goTypeBits)].Load(); e != nil && e.key == key {
		return e.t
	}
	return nil
}

func addGoType(bucket *atomic.Pointer[goType], key uint64, rt reflect.Type) (*Type, error) {
	goTypesMu.Lock()
	defer goTypesMu.Unlock()
	for e := bucket.Load(); e != nil; e = e.next {
		if e.key == key {
			return e.t, e.err
		}
	}
	t, err := deriveChecked(rt)
	entry := &goType{key, t, err, bucket.Load()}
	if err == nil && t.size == t.extent {
		flatTypes[key*goldenRatio>>(64-goTypeBits)].Store(entry)
	}
	bucket.Store(entry)
	return t, err
}

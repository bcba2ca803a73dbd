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

// flatTypes holds the keys of types that Of has found to have no gaps. A key that
// loses its place to another only costs its type the shortcut.
var flatTypes [1 << goTypeBits]atomic.Uint64

// KnownFlat reports, in one load, that a slice of T is contiguous bytes. It may
// be false for such a type too, and is until Of has seen it.
func KnownFlat[T any]() bool {
	key := typeKey[T]()
	return flatTypes[key*goldenRatio>>(64-goTypeBits)].Load() == key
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
	if err == nil && t.size == t.extent {
		flatTypes[key*goldenRatio>>(64-goTypeBits)].Store(key)
	}
	bucket.Store(&goType{key, t, err, bucket.Load()})
	return t, err
}

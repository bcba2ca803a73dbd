package mpi

import "github.com/tandem-mpi/tandem/internal/core"

// AttrKey is the key of an attribute: a value of type T that a library caches on a
// communicator, on this rank only. It needs no freeing.
type AttrKey[T any] struct{ key *core.Keyval[*core.Comm] }

// NewAttrKey returns a key that differs from all others. Either callback may be
// nil, and may make any call.
//
// onDup gives the value for a duplicate of c, if keep. Without it a duplicate has
// none. onDelete is told when a value is deleted or replaced, or its communicator
// is freed. [Finalize] first deletes the attributes of [Self], the newest first,
// and then those of [World]. A callback's error fails the call that caused it, and
// leaves the value in place. If onDup fails, the values that were copied before it
// are deleted; after an Idup their communicator is not usable.
func NewAttrKey[T any](onDup func(c *Comm, value T) (copied T, keep bool, err error), onDelete func(c *Comm, value T) error) AttrKey[T] {
	key := new(core.Keyval[*core.Comm])
	if onDup != nil {
		key.Copy = func(c *core.Comm, value any) (any, bool, error) { return onDup(wrapComm(c), attrValue[T](value)) }
	}
	if onDelete != nil {
		key.Delete = func(c *core.Comm, value any) error { return onDelete(wrapComm(c), attrValue[T](value)) }
	}
	return AttrKey[T]{key}
}

// attrValue allows for nil, which is no T even if T is an interface.
func attrValue[T any](stored any) T {
	value, _ := stored.(T)
	return value
}

// Set caches value on c, in place of any earlier one.
func (k AttrKey[T]) Set(c *Comm, value T) error { return c.core().SetAttr(k.key, value) }

// Get returns the value that is cached on c, if there is one.
func (k AttrKey[T]) Get(c *Comm) (value T, found bool) {
	stored, found := c.core().Attr(k.key)
	return attrValue[T](stored), found
}

// Delete deletes the value that is cached on c, if there is one.
func (k AttrKey[T]) Delete(c *Comm) error { return c.core().DeleteAttr(k.key) }

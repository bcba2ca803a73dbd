package core

import (
	"errors"
	"slices"
	"sync"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

var errNoKeyval = mpierr.Keyval.Errorf("the attribute key is nil or zero; make one first")

// A Keyval is the key of an attribute on objects of type O. Its identity is its
// address, and it lives as long as any attribute has it.
//
// The callbacks run with no lock held, so they may make any call, on the same
// object too.
type Keyval[O any] struct {
	// Copy gives the value for a duplicate of from, if keep. Nil keeps nothing.
	Copy func(from O, value any) (copied any, keep bool, err error)
	// Delete, unless nil, is told of a value that is being deleted or replaced.
	// If it fails, the value stays.
	Delete func(from O, value any) error
}

// Attributes are the values cached on one object, which the methods take as
// owner. The zero value has none.
type Attributes[O any] struct {
	mu   sync.Mutex
	list []*attribute[O] // in the order in which they were set
}

type attribute[O any] struct {
	key      *Keyval[O]
	value    any
	deleting bool // its callback is running; guarded by the list's lock
}

func (a *Attributes[O]) find(key *Keyval[O]) *attribute[O] {
	for _, at := range a.list {
		if at.key == key {
			return at
		}
	}
	return nil
}

// Get returns the value of key, if it has one.
func (a *Attributes[O]) Get(key *Keyval[O]) (value any, found bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if at := a.find(key); at != nil {
		return at.value, true
	}
	return nil, false
}

// Set deletes key's value, if any, and stores a new one.
func (a *Attributes[O]) Set(owner O, key *Keyval[O], value any) error {
	if key == nil {
		return errNoKeyval
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for at := a.find(key); at != nil; at = a.find(key) { // another may come while a callback runs
		if err := a.remove(owner, at); err != nil {
			return err
		}
	}
	a.list = append(a.list, &attribute[O]{key: key, value: value})
	return nil
}

// Delete deletes key's value, if any.
func (a *Attributes[O]) Delete(owner O, key *Keyval[O]) error {
	if key == nil {
		return errNoKeyval
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if at := a.find(key); at != nil {
		return a.remove(owner, at)
	}
	return nil
}

// Clear deletes all values, the newest first, and stops at a callback that fails.
func (a *Attributes[O]) Clear(owner O) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	for len(a.list) > 0 {
		if err := a.remove(owner, a.list[len(a.list)-1]); err != nil {
			return err
		}
	}
	return nil
}

// remove releases the lock while the callback runs. A value whose callback is
// running already is only unlisted, so that no callback sees it twice.
func (a *Attributes[O]) remove(owner O, at *attribute[O]) error {
	if at.key.Delete != nil && !at.deleting {
		at.deleting = true
		err := func() error {
			a.mu.Unlock()
			defer a.mu.Lock()
			return at.key.Delete(owner, at.value)
		}()
		at.deleting = false
		if err != nil {
			return callbackFailed("delete", err)
		}
	}
	a.list = slices.DeleteFunc(a.list, func(other *attribute[O]) bool { return other == at })
	return nil
}

// CopyTo gives a duplicate, which nobody else knows yet, what the copy callbacks
// return. After an error the caller clears the duplicate's attributes.
func (a *Attributes[O]) CopyTo(owner O, to *Attributes[O]) error {
	a.mu.Lock()
	list := slices.Clone(a.list)
	a.mu.Unlock()
	for _, at := range list {
		if at.key.Copy == nil {
			continue
		}
		value, keep, err := at.key.Copy(owner, at.value)
		if err != nil {
			return callbackFailed("copy", err)
		}
		if keep {
			to.list = append(to.list, &attribute[O]{key: at.key, value: value})
		}
	}
	return nil
}

func callbackFailed(kind string, err error) error {
	return mpierr.ClassOf(err).Errorf("an attribute's %s callback failed: %w", kind, err)
}

// Attr returns c's value for key, if it has one.
func (c *Comm) Attr(key *Keyval[*Comm]) (value any, found bool) {
	if c == nil {
		return nil, false
	}
	return c.attributes.Get(key)
}

// SetAttr caches a value on c.
func (c *Comm) SetAttr(key *Keyval[*Comm], value any) error {
	if err := c.Err(); err != nil {
		return err
	}
	return c.attributes.Set(c, key, value)
}

// DeleteAttr deletes c's value for key, if any.
func (c *Comm) DeleteAttr(key *Keyval[*Comm]) error {
	if err := c.Err(); err != nil {
		return err
	}
	return c.attributes.Delete(c, key)
}

// deletePredefinedAttributes is Finalize's first step. Libraries clean up in the
// callbacks of Self's attributes, where every call must still work.
func (j *Job) deletePredefinedAttributes() error {
	return errors.Join(j.self.attributes.Clear(j.self), j.world.attributes.Clear(j.world))
}

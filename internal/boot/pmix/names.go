package pmix

import (
	"github.com/tandem-mpi/tandem/internal/boot/pmix/proxy"
	"github.com/tandem-mpi/tandem/internal/launch/names"
)

// Publish is that of [names.Service].
func (c *Client) Publish(name, port string) error {
	if _, err := c.Lookup(name); err == nil { // Some launchers would keep both.
		return names.ErrTaken
	}
	err := c.do(func(f *proxy.Frame) error { return c.call(f, "Publish", f.New(textInfo(f, name, port)), 1) })
	switch {
	case failedWith(err, statusNotSupported):
		return c.ownNames.Publish(name, port)
	case failedWith(err, statusDuplicateKey):
		return names.ErrTaken
	}
	return err
}

// Lookup is that of [names.Service].
func (c *Client) Lookup(name string) (port string, err error) {
	err = c.do(func(f *proxy.Frame) error {
		entry := f.New(pdata{Key: newKey(name)})
		err := c.call(f, "Lookup", entry, 1, 0, 0)
		port = string(proxy.Load[pdata](f, entry).Value.take(f))
		return err
	})
	if failedWith(err, statusNotSupported) || failedWith(err, statusNotFound) || err == nil && port == "" {
		return c.ownNames.Lookup(name)
	}
	return port, err
}

// Unpublish is that of [names.Service].
func (c *Client) Unpublish(name string) error {
	if c.ownNames.Unpublish(name) == nil {
		return nil
	}
	return c.do(func(f *proxy.Frame) error { return c.call(f, "Unpublish", f.Texts(name), 0, 0) })
}

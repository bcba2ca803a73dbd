// Package names is MPI's name service: a job's table of ports by name, and the
// way in which other jobs of the user on a node can read it.
package names

import (
	"errors"
	"sync"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// The errors of a Service.
var (
	ErrUnknown = errors.New("no port is published under that name")
	ErrTaken   = errors.New("a port is published under that name already")
)

// A Service holds a job's names. Names and ports are words of PMI. It is safe for concurrent use.
type Service interface {
	Publish(name, port string) error
	Lookup(name string) (port string, err error)
	Unpublish(name string) error
}

// A Table is a Service in memory. The zero Table is empty.
type Table struct{ ports sync.Map }

// Publish gives a port a name.
func (t *Table) Publish(name, port string) error {
	if _, taken := t.ports.LoadOrStore(name, port); taken {
		return ErrTaken
	}
	return nil
}

// Lookup returns the port of a name.
func (t *Table) Lookup(name string) (string, error) {
	if port, found := t.ports.Load(name); found {
		return port.(string), nil
	}
	return "", ErrUnknown
}

// Unpublish takes a name back.
func (t *Table) Unpublish(name string) error {
	if _, found := t.ports.LoadAndDelete(name); !found {
		return ErrUnknown
	}
	return nil
}

// A Desk answers the ranks' requests to a Service, and knows whose each name is.
type Desk struct {
	service Service
	owners  sync.Map // a pmiwire.Process by name
}

// NewDesk returns the desk of a service.
func NewDesk(service Service) *Desk { return &Desk{service: service} }

// Answer returns the reply, after "cmd=", to publish_name, lookup_name or unpublish_name.
func (d *Desk) Answer(from pmiwire.Process, request pmiwire.Message) string {
	name, reply, err := request["service"], "", error(nil)
	switch request["cmd"] {
	case "publish_name":
		if reply, err = "publish_result", d.service.Publish(name, request["port"]); err == nil {
			d.owners.Store(name, from)
		}
	case "unpublish_name":
		d.owners.Delete(name)
		reply, err = "unpublish_result", d.service.Unpublish(name)
	default:
		var port string
		port, err = d.service.Lookup(name)
		reply = "lookup_result port=" + port
	}
	if err != nil {
		return reply + " info=fail rc=1"
	}
	return reply + " info=ok rc=0"
}

// Forget takes back the names of a process that has died.
func (d *Desk) Forget(dead pmiwire.Process) {
	for name := range d.owners.Range {
		if d.owners.CompareAndDelete(name, dead) {
			_ = d.service.Unpublish(name.(string)) // If that fails, the service has gone.
		}
	}
}

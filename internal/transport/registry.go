package transport

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/suggest"
)

// An Opener makes a transport. All ranks of the job call it together.
type Opener func(Job) (Transport, error)

// registry holds the transports that are linked into the program. Only package
// initialization writes it.
var registry = map[param.Transport]Opener{}

// Register lets the btl setting name a transport. Its package calls this from init.
func Register(name param.Transport, open Opener) {
	if registry[name] != nil {
		panic("transport: " + name + " is registered twice")
	}
	registry[name] = open
}

// Lookup returns the opener that was registered under name.
func Lookup(name param.Transport) (Opener, error) {
	if open := registry[name]; open != nil {
		return open, nil
	}
	if name == param.OFI {
		return nil, errors.New(`this program lacks the ofi transport; add the line import _ "github.com/tandem-mpi/tandem/net/ofi" to it, or build tandem with -tags ofi`)
	}
	var names []string
	for _, name := range slices.Sorted(maps.Keys(registry)) {
		names = append(names, string(name))
	}
	return nil, fmt.Errorf("%q is not one of the transports whose packages this program imports: %s%s",
		name, strings.Join(names, ", "), suggest.Hint(string(name), names))
}

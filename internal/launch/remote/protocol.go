package remote

import (
	"encoding/json"
	"io"
	"os"

	"github.com/tandem-mpi/tandem/internal/launch/node"
)

const (
	// HelperCommand is the subcommand of tandem that must call Serve.
	HelperCommand = "node-helper"

	// purpose names this protocol and its version in the handshake.
	purpose = "launch 3"
	headID  = 0
)

// order is the first thing that the head sends on the stdio connection. The rest
// is the ranks' input.
type order struct {
	Spec     node.Spec // without its Programs
	Programs map[int]exactProgram
	Head     string // its host's name
}

// exactProgram holds bytes, since JSON would mend a string that is not UTF-8.
type exactProgram struct {
	Args, Env            [][]byte
	Dir, FirstPath, Path []byte
	LoginEnv             bool
}

func newOrder(spec node.Spec) order {
	o := order{Spec: spec, Programs: map[int]exactProgram{}}
	o.Head, _ = os.Hostname()
	for i, p := range spec.Programs {
		o.Programs[i] = exactProgram{convert[[]byte](p.Args), convert[[]byte](p.Env), []byte(p.Dir), []byte(p.FirstPath), []byte(p.Path), p.LoginEnv}
	}
	o.Spec.Programs = nil
	return o
}

func (o order) spec() node.Spec {
	if own, _ := os.Hostname(); own != o.Head { // The host is not the head's under another name.
		o.Spec.Job.Alias = ""
	}
	o.Spec.Programs = map[int]node.Program{}
	for i, p := range o.Programs {
		o.Spec.Programs[i] = node.Program{Args: convert[string](p.Args), Env: convert[string](p.Env), LoginEnv: p.LoginEnv,
			Dir: string(p.Dir), FirstPath: string(p.FirstPath), Path: string(p.Path)}
	}
	return o.Spec
}

func convert[To, From string | []byte](from []From) []To {
	to := make([]To, len(from))
	for i, text := range from {
		to[i] = To(text)
	}
	return to
}

// writeJSON adds no newline, which would become the ranks' first byte of input.
func writeJSON(w io.Writer, value any) error {
	text, err := json.Marshal(value)
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

// frame is a piece of a rank's output. The helper sends a gob stream of them on
// the stdio connection.
type frame struct {
	Rank   int
	Stream node.Stream
	Data   []byte
}

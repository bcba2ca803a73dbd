package remote

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/netip"
	"strings"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

const (
	// HelperCommand is the subcommand of tandem that must call Serve.
	HelperCommand = "node-helper"

	// purpose names this protocol and its version in the handshake.
	purpose = "launch 1"
	headID  = 0

	// marker sets frames apart from whatever a login script prints.
	marker   = "\x1etandem "
	endFrame = "end"
)

// invitation is the first thing on a helper's input.
type invitation struct {
	Secret         []byte
	ID             uint64
	Addrs          []netip.AddrPort
	ConnectTimeout time.Duration
	Liveness       time.Duration
	Encrypt        wire.Encryption
}

// order is the second. The rest of the input is the ranks'.
type order struct {
	Spec     node.Spec // without its Programs
	Programs []exactProgram
}

// exactProgram holds bytes, since JSON would mend a string that is not UTF-8.
type exactProgram struct {
	Args, Env [][]byte
	Dir, Path []byte
}

func newOrder(spec node.Spec) order {
	o := order{Spec: spec}
	for _, p := range spec.Programs {
		o.Programs = append(o.Programs, exactProgram{convert[[]byte](p.Args), convert[[]byte](p.Env), []byte(p.Dir), []byte(p.Path)})
	}
	o.Spec.Programs = nil
	return o
}

func (o order) spec() node.Spec {
	for _, p := range o.Programs {
		o.Spec.Programs = append(o.Spec.Programs, node.Program{Args: convert[string](p.Args), Env: convert[string](p.Env), Dir: string(p.Dir), Path: string(p.Path)})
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

// frame is a piece of a rank's output. It travels as a line of text, because
// srun holds back an unfinished line.
type frame struct {
	rank   int
	stream node.Stream
	data   []byte
}

func (f frame) line() []byte {
	line := fmt.Appendf(nil, "%s%d %d:", marker, f.rank, f.stream)
	return append(base64.StdEncoding.AppendEncode(line, f.data), '\n')
}

// parseFrame reads what follows the marker.
func parseFrame(text string) (f frame, err error) {
	header, body, _ := strings.Cut(text, ":")
	if _, err = fmt.Sscanf(header, "%d %d", &f.rank, &f.stream); err == nil {
		f.data, err = base64.StdEncoding.DecodeString(body)
	}
	if err != nil || f.stream > node.Stderr {
		return f, fmt.Errorf("its launch agent has garbled the output: %.40q", text)
	}
	return f, nil
}

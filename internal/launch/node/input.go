package node

import (
	"io"
	"os"
	"slices"
)

// inputs holds each rank's standard input until the ranks have started.
type inputs struct {
	files []*os.File // in the order of Spec.Ranks
	owned []*os.File
}

// openInputs gives a lone reader the job's input file itself, so that nothing
// is read on its behalf. Several readers each get a copy through a pipe.
func openInputs(ranks []Rank, stdin io.Reader) (*inputs, error) {
	null, err := os.Open(os.DevNull)
	if err != nil {
		return nil, err
	}
	in := &inputs{files: slices.Repeat([]*os.File{null}, len(ranks)), owned: []*os.File{null}}
	var readers []int
	for i, r := range ranks {
		if r.Stdin && stdin != nil {
			readers = append(readers, i)
		}
	}
	if file, ok := stdin.(*os.File); ok && len(readers) == 1 {
		in.files[readers[0]] = file
		return in, nil
	}
	var pipes []io.WriteCloser
	for _, i := range readers {
		r, w, err := os.Pipe()
		if err != nil {
			in.close()
			return nil, err
		}
		in.files[i], in.owned, pipes = r, append(in.owned, r), append(pipes, w)
	}
	go FanOut(stdin, pipes)
	return in, nil
}

func (in *inputs) close() {
	for _, file := range in.owned {
		file.Close()
	}
}

// FanOut copies r to every writer, at the pace of the slowest, and closes them.
// A writer that fails drops out. If r is itself fed by a FanOut, it drops out of
// that one in the end.
func FanOut(r io.Reader, writers []io.WriteCloser) {
	if pipe, ok := r.(*io.PipeReader); ok && len(writers) > 0 {
		defer pipe.Close()
	}
	var buffer []byte
	for len(writers) > 0 {
		buffer = slices.Grow(buffer, 64<<10)
		n, readErr := r.Read(buffer[:cap(buffer)])
		writers = slices.DeleteFunc(writers, func(w io.WriteCloser) bool {
			_, err := w.Write(buffer[:n])
			if err == nil && readErr == nil {
				return false
			}
			w.Close()
			return true
		})
	}
}

package survey

import (
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

// Progress tells how far a survey is: on a terminal in one line that it rewrites,
// elsewhere in a line for each placement.
type Progress struct {
	mu          sync.Mutex
	w           io.Writer
	terminal    bool
	done, total int
	stage       string
}

// NewProgress returns a Progress that writes to w.
func NewProgress(w io.Writer) *Progress {
	p := &Progress{w: w}
	if file, ok := w.(*os.File); ok {
		_, err := unix.IoctlGetTermios(int(file.Fd()), unix.TCGETS)
		p.terminal = err == nil
	}
	return p
}

// Write prints a message in place of the progress line.
func (p *Progress) Write(message []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.terminal {
		fmt.Fprint(p.w, "\r\x1b[K")
	}
	return p.w.Write(message)
}

func (p *Progress) begin(stage string) {
	if p.stage = stage; !p.terminal {
		fmt.Fprintf(p, "%3d%% %s\n", p.percent(), stage)
	}
}

func (p *Progress) step(row string) {
	if p.done++; p.terminal {
		fmt.Fprintf(p, "%3d%% %s: %s", p.percent(), p.stage, row)
	}
}

func (p *Progress) end() { fmt.Fprint(p) }

func (p *Progress) percent() int { return 100 * p.done / max(p.total, 1) }

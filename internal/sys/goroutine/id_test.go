//go:build amd64 || arm64

package goroutine

import "testing"

func TestIDTellsGoroutinesApart(t *testing.T) {
	mine, other := ID(), make(chan uintptr)
	go func() { other <- ID() }()
	if theirs := <-other; theirs == mine || ID() != mine {
		t.Errorf("this goroutine is %#x and then %#x, and another is %#x", mine, ID(), theirs)
	}
}

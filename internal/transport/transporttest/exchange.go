package transporttest

import (
	"errors"
	"fmt"
	"maps"
	"sync"
)

// exchange is a transport.Exchange within one process. Like the strictest launcher, it
// hides a put until the next barrier.
type exchange struct {
	mu              sync.Mutex
	changed         sync.Cond
	size, in, round int
	abandoned       bool
	staged, visible map[string][]byte
}

func newExchange(size int) *exchange {
	x := &exchange{size: size, staged: map[string][]byte{}, visible: map[string][]byte{}}
	x.changed.L = &x.mu
	return x
}

func (x *exchange) Put(key string, value []byte) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	if _, used := x.staged[key]; used {
		return fmt.Errorf("the key %q was put twice", key)
	}
	x.staged[key] = value
	return nil
}

func (x *exchange) Barrier() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	round := x.round
	if x.in++; x.in == x.size {
		x.in, x.round = 0, round+1
		maps.Copy(x.visible, x.staged)
		x.changed.Broadcast()
	}
	for x.round == round {
		if x.abandoned {
			return errors.New("another rank failed")
		}
		x.changed.Wait()
	}
	return nil
}

func (x *exchange) Get(key string) ([]byte, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	value, ok := x.visible[key]
	if !ok {
		return nil, fmt.Errorf("the key %q is not visible", key)
	}
	return value, nil
}

func (x *exchange) abandon() {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.abandoned = true
	x.changed.Broadcast()
}

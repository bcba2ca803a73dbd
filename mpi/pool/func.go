package pool

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"reflect"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/mpi/internal/codec"
)

// Func is a function that workers can run. [Register] makes one.
type Func[In, Out any] struct{ f *function[In, Out] }

type function[In, Out any] struct {
	name string
	key  uint64 // covers the types, in case a worker has given the name to another function
	body func(context.Context, In) (Out, error)
	in   *codec.Stream[In]
	out  *codec.Stream[Out]
}

// A handler reads a call's argument, and writes the reply.
type handler func(context.Context, *channel)

var registry = struct {
	sync.Mutex
	names    map[string]bool
	handlers map[uint64]handler
}{names: map[string]bool{}, handlers: map[uint64]handler{}}

// Register names a function for workers. It must come before [Serve], so it usually
// initializes a package's variable. It panics if f is nil or the name is taken.
func Register[In, Out any](name string, f func(context.Context, In) (Out, error)) Func[In, Out] {
	digest := fnv.New64a()
	fmt.Fprintf(digest, "%q %T", name, f)
	fn := &function[In, Out]{name, digest.Sum64(), f, codec.NewStream[In](), codec.NewStream[Out]()}
	registry.Lock()
	defer registry.Unlock()
	switch {
	case f == nil:
		panic(fmt.Sprintf("pool: the function %q is nil", name))
	case registry.names[name]:
		panic(fmt.Sprintf("pool: two functions are named %q; give each its own name", name))
	}
	registry.names[name], registry.handlers[fn.key] = true, fn.handle
	return Func[In, Out]{fn}
}

// Call runs the function in one of p's workers, and waits for one if all are busy.
// The worker gets a copy of in, which the caller may change once Call has returned.
//
// The function's error keeps its text, and comes with the zero Out. [errors.Is]
// finds any error that it wraps, and [errors.As] those whose types are registered
// with [encoding/gob.Register].
//
// If ctx ends first, Call returns its error at once, and the function's context ends
// too: see [Grace]. That context has the deadline of ctx, but not its values.
func (f Func[In, Out]) Call(ctx context.Context, p *Pool, in In) (out Out, err error) {
	if err := f.check(p); err != nil {
		return out, err
	}
	var encoded []byte
	if !f.f.in.Direct() {
		if encoded, err = f.f.encode(nil, in); err != nil {
			return out, err
		}
	}
	return f.f.call(ctx, p, in, encoded)
}

func (f Func[In, Out]) check(p *Pool) error {
	switch {
	case f.f == nil:
		return errors.New("pool: the Func is zero; get one from Register")
	case p == nil || p.size == 0:
		return errors.New("pool: the Pool is nil or zero; get one from Start, and check its error")
	}
	return nil
}

func (f *function[In, Out]) encode(buf []byte, in In) ([]byte, error) {
	buf, err := f.in.Append(buf, in)
	if err != nil {
		return buf, fmt.Errorf("pool: cannot pass a %v to %q: %w", reflect.TypeFor[In](), f.name, err)
	}
	return buf, nil
}

// call sends the encoded argument, or if that is nil the direct one.
func (f *function[In, Out]) call(ctx context.Context, p *Pool, in In, encoded []byte) (out Out, _ error) {
	p.callers.Add(1)
	defer p.callers.Add(-1)
	deadline, _ := ctx.Deadline()
	for crashes, misses := 0, 0; ; {
		w, err := p.take(ctx)
		if err != nil {
			return out, err
		}
		if !w.functions[f.key] {
			p.put(w)
			return out, fmt.Errorf("pool: the workers have no function %q of type %T; register it before Serve, in every process", f.name, f.body)
		}
		w.begin(ctx)
		w.putRequest(request{f.key, deadline})
		if encoded != nil {
			w.Put(encoded)
		} else {
			f.in.Write(&w.channel, in)
		}
		if w.flush(); !w.awaitReply() {
			go func() { _, _, _ = f.finish(w) }() // the worker stays busy until it answers
			return out, ctx.Err()
		}
		result, died, err := f.finish(w)
		switch {
		case died == nil && err == nil:
			return result, nil
		case ctx.Err() != nil || ctx.Done() != nil && !deadline.IsZero() && time.Until(deadline) <= 0:
			<-ctx.Done() // the worker's timer may have been first
			return out, ctx.Err()
		case p.isClosed() && (died != nil || errors.Is(err, context.Canceled)):
			return out, ErrClosed
		case died == nil:
			return out, err
		case !died.begun && misses < p.size: // at worst, all of them died while idle
			misses++
		case crashes < p.retries:
			crashes++
		default:
			return out, fmt.Errorf("%w in each of %d tries of %q; the last time: %s", ErrCrashed, crashes+1, f.name, died.cause)
		}
	}
}

// finish reads the reply to a call, and gives the worker back.
func (f *function[In, Out]) finish(w *worker) (out Out, died *death, err error) {
	switch w.getReply() {
	case replyResult:
		if out, err = f.out.Read(&w.channel); err != nil {
			err = fmt.Errorf("pool: cannot receive the %v from %q: %w", reflect.TypeFor[Out](), f.name, err)
		}
	case replyError:
		failed, _ := failures.Read(&w.channel) // it is direct
		err = &failed
	case replyPanic:
		w.lastWords, _ = texts.Read(&w.channel) // likewise
		w.broken = true
	default:
		w.broken = true
	}
	return out, w.end(), err
}

func (f *function[In, Out]) handle(ctx context.Context, c *channel) {
	if err := f.answer(ctx, c); err != nil {
		failed := failureOf(err)
		c.putReply(replyError)
		failures.Write(c, failed)
	}
}

// answer writes nothing if it fails.
func (f *function[In, Out]) answer(ctx context.Context, c *channel) error {
	in, err := f.in.Read(c)
	if err != nil {
		return fmt.Errorf("pool: %q cannot receive its %v: %w", f.name, reflect.TypeFor[In](), err)
	}
	out, err := f.body(ctx, in)
	if err != nil {
		return err
	}
	if f.out.Direct() {
		c.putReply(replyResult)
		f.out.Write(c, out)
		return nil
	}
	encoded, err := f.out.Append(nil, out)
	if err != nil {
		return fmt.Errorf("pool: %q cannot return its %v: %w", f.name, reflect.TypeFor[Out](), err)
	}
	c.putReply(replyResult)
	c.Put(encoded)
	return nil
}

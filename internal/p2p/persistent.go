package p2p

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// ErrActive is the error of a start that comes before the last one has completed.
var ErrActive = mpierr.Request.Errorf("the persistent operation is still active; wait for it before starting it again")

// FromNobody is the status of a receive or probe from ProcNull.
var FromNobody = Status{Source: ProcNull, Tag: AnyTag}

// A Persistent is a send or receive whose arguments are worked out once.
type Persistent struct {
	engine     *Engine
	last       Request // guarded by the engine's lock
	receives   bool
	contiguous bool
	mode       Mode
	peer       int // of a receive, only whether it is ProcNull
	envelope   Envelope
	flat       []byte
	buf        datatype.Buffer
}

// SendInit prepares an Isend. The peer may be ProcNull.
func (e *Engine) SendInit(b datatype.Buffer, peer int, env Envelope, mode Mode) *Persistent {
	p := &Persistent{engine: e, mode: mode, peer: peer, envelope: env, buf: b}
	p.flat, p.contiguous = b.Contiguous()
	return p
}

// RecvInit prepares an Irecv. The source may be ProcNull.
func (e *Engine) RecvInit(b datatype.Buffer, pattern Envelope) *Persistent {
	p := e.SendInit(b, pattern.Source, pattern, 0)
	p.receives = true
	return p
}

// Start starts the operation, unless its last start has yet to complete.
func (p *Persistent) Start() Request {
	e := p.engine
	e.Lock()
	var q Request
	if r := p.last.r; r != nil && r.generation == p.last.generation && r.state != complete {
		q = e.finished(Empty, ErrActive).handle()
	} else {
		// A send may poll, but keeps the lock.
		q = p.start().handle()
		p.last = q
	}
	e.Release()
	return q
}

func (p *Persistent) start() *request {
	e := p.engine
	switch {
	case e.closed:
		return e.finished(Empty, e.ended)
	case p.peer == ProcNull && p.receives:
		return e.finished(FromNobody, nil)
	case p.peer == ProcNull:
	case p.receives && p.contiguous:
		return e.postFlat(p.flat, p.buf.Type, p.envelope.key(), p.envelope.Signature)
	case p.receives:
		return e.startRecv(&p.buf, p.envelope)
	case p.contiguous && p.mode == 0 && e.sendShort(p.flat, p.peer, p.envelope):
	default:
		if r := e.startSend(&p.buf, p.peer, p.envelope, p.mode); r != nil {
			return r
		}
	}
	return e.newRequest(complete)
}

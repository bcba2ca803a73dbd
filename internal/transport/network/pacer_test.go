package network

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/transport"
)

func started(nodes ...int) (*Pacer, *transport.Bell) {
	p, bell := new(Pacer), transport.NewBell(make([]byte, transport.BellSize))
	p.Start(&Site{job: transport.Job{Nodes: nodemap.Of(nodes)}}, bell)
	return p, bell
}

// looks returns how many of so many fruitless polls look at the network.
func looks(p *Pacer, polls int) (n int) {
	for range polls {
		if p.Due() {
			p.Polled(false)
			n++
		}
	}
	return n
}

func TestAnIdleNetworkIsSeldomLookedAt(t *testing.T) {
	p, _ := started(0, 0, 1)
	assert.Equal(t, 3, looks(p, 3*coldStride))
	p.Alert()
	assert.Equal(t, 1, looks(p, 10))
	assert.False(t, p.Polled(true), "no thread need watch while there is traffic")
	assert.Equal(t, warmPolls, looks(p, warmPolls+10))
	assert.True(t, p.Polled(false))

	alone, _ := started(0, 1, 1)
	assert.Equal(t, 10, looks(alone, 10))
}

func TestAlertTouchesTheBellOnlyWhileArmed(t *testing.T) {
	p, bell := started(0, 1)
	for _, armed := range []bool{true, false} {
		bell.Arm(transport.Waiter)
		p.SetArmed(armed)
		p.Alert()
		assert.Equal(t, armed, bell.Sleep(0))
	}
}

func TestTheBellIsStirredWhileThereMayBeTraffic(t *testing.T) {
	p, bell := started(0, 0, 1)
	stirs := func(do func()) bool {
		bell.Settle()
		do()
		return bell.Stirred()
	}
	assert.False(t, stirs(func() { looks(p, 2*coldStride) }))
	assert.True(t, stirs(p.Alert))
	assert.True(t, stirs(p.Warm))
	assert.True(t, stirs(func() { looks(p, warmPolls) }))
	assert.False(t, stirs(func() { looks(p, 2*coldStride) }))

	p, bell = started(0, 1, 1)
	assert.True(t, stirs(func() { looks(p, 1) }), "no thread watches for a rank that is alone on its node")
}

package sm

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/fifo"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/sys/cgroup"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/shm"
)

// New joins the ranks of each node. Every rank of the job calls it.
func New(job transport.Job) (transport.Transport, error) {
	t := &module{size: job.Nodes.Len(), heap: job.Heap, useCMA: param.Cma.Get(job.Settings) != "off"}
	t.ranks = slices.Collect(job.Nodes.Ranks(job.Nodes.Node(job.Rank)))
	t.local = slices.Index(t.ranks, job.Rank)
	if len(t.ranks) > maxRanks {
		return nil, fmt.Errorf("sm: %d ranks on one node pass the limit of %d; spread them over more nodes", len(t.ranks), maxRanks)
	}
	t.boxesScarce = len(t.ranks)-1 > boxCount
	t.tune(memcopy.ReplacesLines())
	if err := t.join(job); err != nil {
		if t.segment != nil {
			err = errors.Join(err, t.segment.Close())
		}
		return nil, fmt.Errorf("sm: %w", err)
	}
	return t, nil
}

// join has the node's first rank make the segment, and each rank reserve its own
// area, so that the pages lie on its NUMA node.
func (t *module) join(job transport.Job) error {
	key := fmt.Sprintf("sm/%d", t.ranks[0])
	if t.local == 0 {
		if err := t.create(job.Settings); err != nil {
			return err
		}
		if err := job.Exchange.Put(key, []byte(t.segment.Handle())); err != nil {
			return err
		}
	}
	quota := cgroup.BusyCPUs(len(t.ranks)) // The others read that while they would only wait.
	if err := job.Exchange.Barrier(); err != nil {
		return err
	}
	if t.local != 0 {
		if err := t.attach(job.Exchange, key); err != nil {
			return err
		}
	}
	if err := t.segment.Reserve(t.local*areaSize, areaSize); err != nil {
		return err
	}
	t.layout = layout{t.segment.Bytes(), len(t.ranks)}
	if err := t.moveIn(job.Launcher); err != nil {
		return err
	}
	if err := job.Exchange.Barrier(); err != nil {
		return err
	}
	t.oversubscribed = len(t.ranks) > min(quota, t.countCPUs())
	_ = t.segment.Unlink() // Close tries again, and Sweep after a crash
	return nil
}

func (t *module) create(settings *param.Values) (err error) {
	options := param.Segments(settings)
	options.Deferred = true
	size := segmentSize(len(t.ranks))
	if t.segment, err = shm.Create(size, options); err != nil {
		return fmt.Errorf("%w (the settings are %s and %s)", err, param.ShmDir.Name(), param.Hugepages.Name())
	}
	directory := len(t.ranks) * areaSize
	return t.segment.Reserve(directory, size-directory)
}

func (t *module) attach(exchange transport.Exchange, key string) error {
	handle, err := exchange.Get(key)
	if err != nil {
		return err
	}
	if t.segment, err = shm.Attach(string(handle)); err != nil {
		return fmt.Errorf("%w (ranks of one node must see the same %s, or else set btl to ^sm)", err, param.ShmDir.Name())
	}
	if len(t.segment.Bytes()) != segmentSize(len(t.ranks)) {
		return fmt.Errorf("rank %d lays out shared memory differently; build all ranks with one version of Tandem", t.ranks[0])
	}
	return nil
}

// moveIn opens this rank's area and fills in its part of the directory.
func (t *module) moveIn(launcher int) (err error) {
	t.area = t.layout.area(t.local)
	t.bell = t.layout.bell(t.local)
	for local, rank := range t.ranks {
		t.seats = append(t.seats, seat{peer: rank, area: t.layout.area(local)})
	}
	t.pool.cells = t.area.cells()
	t.bounces = make([]bounce, bounceCount, bounceCount*len(t.ranks))
	for i := range t.bounces {
		t.bounces[i].number = uint32(t.local*bounceCount + i)
	}
	if t.queue, err = fifo.NewQueueReader(t.area.queue(), slotSize); err != nil {
		return err
	}
	t.writeCard(launcher)

	allowed, err := binding.Affinity()
	if err != nil {
		return err
	}
	cpus := t.layout.cpus()
	for cpu := range allowed.All() {
		cpus[cpu/32%len(cpus)].Or(1 << (cpu % 32))
	}
	return nil
}

// countCPUs counts those that any neighbour may use.
func (t *module) countCPUs() (n int) {
	cpus := t.layout.cpus()
	for i := range cpus {
		word := cpus[i].Load()
		for _, h := range t.guests.homes {
			word |= h.cpus()[i].Load()
		}
		n += bits.OnesCount32(word)
	}
	return n
}

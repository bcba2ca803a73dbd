package core

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/launch/profile"
	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// clockRounds is how often a node asks rank 0 for the time. It believes the quickest answer.
const clockRounds = 32

// recording is this rank's part in a profile or a trace. Its messages have a
// context of their own, and between two ranks always come in the same order.
type recording struct {
	*Job
	files    profile.Files
	recorder *recorder.Recorder
	epoch    float64 // the job's, as Wtime
}

// prepareRecording comes before the job's first barrier, so that a bad file name fails
// Init, and no rank makes its part before rank 0 has removed those of an earlier job.
func (j *Job) prepareRecording() (err error) {
	files, err := profile.FilesOf(j.settings)
	watching.Store(Books != nil || files != profile.Files{})
	if files == (profile.Files{}) || err != nil {
		return err
	}
	if !recorder.Supported {
		return errors.New("the settings profile and trace work only on amd64 and arm64")
	}
	if j.launcher.Facts().Spawned {
		files = files.OfWorld(j.launcher.Name())
	}
	if j.recording = (&recording{Job: j, files: files}); j.launcher.Rank() == 0 {
		return files.Prepare()
	}
	return nil
}

func (r *recording) begin() error {
	if r == nil {
		return nil
	}
	world := &r.world.base
	r.engine.OpenServed(world.Context+uint64(comm.Recording), world.Local)
	r.epoch = Wtime()
	if err := r.agreeOnEpoch(); err != nil {
		return err
	}
	host, _ := os.Hostname()
	job := recorder.Job{Rank: world.Rank, Size: world.Size(), Host: host, Command: os.Args[:min(len(os.Args), 16)], Profile: r.files.Profile, Trace: r.files.Trace}
	room := 0
	if r.files.Trace != "" {
		room = param.TraceBuffer.Get(r.settings)
	}
	_ = os.Mkdir(r.files.Parts(), 0o777) // it is there already, unless this host has files of its own
	var err error
	if r.recorder, err = recorder.New(r.files.LivePart(world.Rank), job, timeOf(r.epoch), room); err != nil {
		return fmt.Errorf("no memory for the profile or the trace: %w", err)
	}
	r.engine.Record(r.recorder, func(context uint64) bool {
		_, use := comm.UseOf(context)
		return use == comm.PointToPoint || use == comm.Partitions
	})
	r.recorder.Start()
	return nil
}

// RecordSend counts a message that the C library has sent by itself.
func (c *Comm) RecordSend(call *recorder.Track, dest, size int) {
	if c.CanSend(dest, 0) {
		call.Moved(recorder.Sent, int(c.base.Peers[dest]), size)
	}
}

func timeOf(wtime float64) time.Time {
	c := nodeClock()
	return c.start.Add(time.Duration(wtime*float64(time.Second)) - c.sinceBoot)
}

func (r *recording) send(to int, data []byte) error {
	b := datatype.Bytes(data)
	return r.engine.Send(&b, to, r.world.base.Envelope(comm.Recording, r.world.base.Rank, 0), 0)
}

func (r *recording) receive(from int, data []byte) error {
	_, err := r.engine.RecvBytes(data, r.world.base.Envelope(comm.Recording, from, 0))
	return err
}

func (r *recording) sendNumber(to int, x float64) error {
	return r.send(to, binary.LittleEndian.AppendUint64(nil, math.Float64bits(x)))
}

func (r *recording) receiveNumber(from int) (float64, error) {
	data := make([]byte, 8)
	err := r.receive(from, data)
	return math.Float64frombits(binary.LittleEndian.Uint64(data)), err
}

// agreeOnEpoch finds rank 0's on this node's clock. The first rank of each node asks, and tells the others.
func (r *recording) agreeOnEpoch() (err error) {
	me, nodes := r.world.base.Rank, r.procs.Nodes()
	if leader := nodes.First(nodes.Node(me)); leader != me {
		r.epoch, err = r.receiveNumber(leader)
		return err
	}
	for node := 1; me == 0 && node < nodes.Count(); node++ {
		err = cmp.Or(err, r.tellTime(nodes.First(node)))
	}
	if me != 0 {
		err = r.askTime()
	}
	for rank := range nodes.Ranks(nodes.Node(me)) {
		if rank != me {
			err = cmp.Or(err, r.sendNumber(rank, r.epoch))
		}
	}
	return err
}

func (r *recording) tellTime(to int) (err error) {
	for round := 0; round < clockRounds && err == nil; round++ {
		if err = r.receive(to, nil); err == nil {
			err = r.sendNumber(to, Wtime()-r.epoch)
		}
	}
	return err
}

func (r *recording) askTime() error {
	for round, quickest := 0, math.Inf(1); round < clockRounds; round++ {
		before := Wtime()
		if err := r.send(0, nil); err != nil {
			return err
		}
		elapsed, err := r.receiveNumber(0)
		if err != nil {
			return err
		}
		if took := Wtime() - before; took < quickest {
			quickest, r.epoch = took, before+took/2-elapsed
		}
	}
	return nil
}

// end follows Finalize's last collective. The ranks send their parts to rank 0, since
// hosts need share no files. Whatever fails, the parts stay where they are.
func (r *recording) end() {
	if r == nil || r.recorder == nil {
		return
	}
	r.recorder.Stop()
	if r.agreeOnEpoch() == nil {
		r.recorder.SetDrift(timeOf(r.epoch))
	}
	if me := r.world.base.Rank; me != 0 {
		part := r.recorder.Bytes()
		if r.sendNumber(0, float64(len(part))) == nil && r.receive(0, nil) == nil && r.send(0, part) == nil {
			if kept, _ := r.receiveNumber(0); kept == 1 {
				_ = os.Remove(r.files.LivePart(me))
				_ = os.Remove(r.files.Parts()) // if this host has a folder of its own, and this was the last part in it
			}
		}
		return
	}
	for rank := 1; rank < r.world.base.Size(); rank++ {
		if r.procs.State(rank) != proc.Dead {
			r.fetch(rank)
		}
	}
}

func (r *recording) fetch(rank int) {
	size, err := r.receiveNumber(rank)
	if err != nil || r.send(rank, nil) != nil {
		return
	}
	part, kept := make([]byte, int(size)), 0.0
	if r.receive(rank, part) == nil && os.WriteFile(r.files.SentPart(rank), part, 0o666) == nil {
		kept = 1
	}
	_ = r.sendNumber(rank, kept) // the rank is about to leave anyway
}

// report is for the very end of Finalize. Rank 0 writes the files, unless a launcher of Tandem's will.
func (r *recording) report() {
	if r == nil || r.recorder == nil || r.world.base.Rank != 0 {
		return
	}
	if os.WriteFile(r.files.SentPart(0), r.recorder.Bytes(), 0o666) == nil {
		_ = os.Remove(r.files.LivePart(0))
	}
	if !r.files.Claimed() {
		fmt.Fprintln(os.Stderr, "tandem:", r.files.Conclude())
	}
}

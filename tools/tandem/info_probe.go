package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/cma"
	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/shm"
)

// The hidden commands of the processes that the probes start.
const (
	cmaTargetCommand = "info-cma-target"
	cmaReaderCommand = "info-cma-reader"
	exchangeCommand  = "info-exchange"
)

const probeTimeout = 20 * time.Second

func probeCommands() []*cobra.Command {
	return []*cobra.Command{
		hiddenCommand(cmaTargetCommand, cmaTarget),
		hiddenCommand(cmaReaderCommand, cmaReader),
		hiddenCommand(exchangeCommand, func() error {
			mpi.Main(exchangeOnce)
			return nil
		}),
	}
}

// A feature has a detail if it works, and else a reason and a remedy.
type feature struct {
	Name   string `json:"name"`
	Works  bool   `json:"works"`
	Detail string `json:"detail,omitempty"`
	Reason string `json:"reason,omitempty"`
	Remedy string `json:"remedy,omitempty"`
}

func working(format string, args ...any) feature {
	return feature{Works: true, Detail: fmt.Sprintf(format, args...)}
}

// broken splits an error in Tandem's form, "cause; remedy". Any other gets the given remedy.
func broken(err error, remedy string) feature {
	text := err.Error()
	if at := strings.LastIndex(text, "; "); at >= 0 {
		text, remedy = text[:at], text[at+2:]
	}
	return feature{Reason: text, Remedy: remedy}
}

func probeFeatures(settings *param.Values) (features []feature) {
	add := func(name string, f feature) {
		f.Name = name
		features = append(features, f)
	}
	add("cma", probeCMA(settings))
	add("hugetlb", probeHugeTLB(settings))
	add("transparent_hugepages", probeTransparent())
	add("numa_policy", probeNUMA())
	for _, t := range param.Btl.Get(nil) {
		f := probeTransport(t)
		if f.Works && !param.Btl.Get(settings).Has(t) {
			f.Detail += ", but the setting btl leaves it out"
		}
		add(string(t), f)
	}
	add(string(param.OFI), probeOFI(settings))
	return features
}

// probeCMA has one child read another's memory. Ranks are siblings too, which Yama
// treats otherwise than a parent and its child.
func probeCMA(settings *param.Values) feature {
	f, err := askSiblings()
	if err != nil {
		return broken(fmt.Errorf("the probe could not run: %w", err), "let tandem start processes")
	}
	if f.Works && param.Cma.Get(settings) == "off" {
		f.Detail += ", but the setting cma is off"
	}
	return f
}

func askSiblings() (f feature, err error) {
	self, err := os.Executable()
	if err != nil {
		return f, err
	}
	target, reader := exec.Command(self, cmaTargetCommand), exec.Command(self, cmaReaderCommand)
	lifeline, err := target.StdinPipe()
	if err != nil {
		return f, err
	}
	if reader.Stdin, err = target.StdoutPipe(); err != nil {
		return f, err
	}
	if err := target.Start(); err != nil {
		return f, err
	}
	answer, err := reader.Output()
	if err := errors.Join(err, lifeline.Close(), target.Wait()); err != nil {
		return f, err
	}
	err = json.Unmarshal(answer, &f)
	return f, err
}

// cmaTarget prints its token, and lives until its input ends.
func cmaTarget() error {
	_ = cma.Allow(os.Getppid()) // as ranks do; if Yama still refuses, the reader says so
	token := cma.Self()
	if _, err := os.Stdout.Write(token[:]); err != nil {
		return err
	}
	_, err := io.Copy(io.Discard, os.Stdin)
	return err
}

// cmaReader probes the token on its input, and prints the feature.
func cmaReader() error {
	var token cma.Token
	if _, err := io.ReadFull(os.Stdin, token[:]); err != nil {
		return err
	}
	f := working("a process read and wrote its sibling's memory")
	if refusal, ok := errors.AsType[*cma.UnavailableError](cma.Probe(token)); ok {
		f = feature{Reason: refusal.Reason, Remedy: refusal.Remedy}
	}
	return json.NewEncoder(os.Stdout).Encode(f)
}

func probeHugeTLB(settings *param.Values) feature {
	segment, err := shm.Create(1, shm.Options{Dir: param.ShmDir.Get(settings), HugePages: hugepage.Required})
	if err != nil {
		return broken(err, "raise vm.nr_hugepages")
	}
	f := working("%s", segment.Backing())
	_ = segment.Close()          // first, so that its page counts as free
	pools, _ := hugepage.Pools() // a detail, which may be missing
	for _, p := range pools {
		if p.Total > 0 {
			f.Detail += fmt.Sprintf(", %d of %d pages of %s free", p.Free, p.Total, humanize.IBytes(uint64(p.PageSize)))
		}
	}
	return f
}

// probeTransparent tries them on shared memory, for which the kernel has rules of its own.
func probeTransparent() feature {
	size := hugepage.TransparentSize()
	if size == 0 {
		return feature{Reason: "the kernel has no transparent huge pages", Remedy: "use a kernel with CONFIG_TRANSPARENT_HUGEPAGE"}
	}
	segment, err := shm.Create(size, shm.Options{HugePages: hugepage.Off})
	if err != nil {
		return broken(err, "make room in "+shm.DefaultDir)
	}
	defer segment.Close()
	clear(segment.Bytes())
	if err := hugepage.Collapse(segment.Bytes()); err != nil {
		return broken(err, "use Linux 6.1 or later, keep transparent_hugepage/shmem_enabled from being deny, and free some memory")
	}
	return working("shared memory moved onto a page of %s", humanize.IBytes(uint64(size)))
}

func probeNUMA() feature {
	if err := binding.ProbeNUMA(); err != nil {
		return broken(err, "allow the system calls get_mempolicy and mbind")
	}
	return working("memory can be bound to NUMA nodes")
}

// probeTransport runs a job of two ranks. A job on one node listens on loopback alone.
func probeTransport(t param.Transport) feature {
	remedy := "bring the loopback interface up, and check the settings port_range and connect_timeout"
	if t == param.SM {
		remedy = "check the settings shm_dir and hugepages, and the room in that directory"
	}
	self, err := os.Executable()
	if err != nil {
		return broken(err, "mount /proc")
	}
	var stdout, stderr bytes.Buffer
	status := launch.Run(launch.Job{
		Programs: []launch.Program{launch.Command(2, self, exchangeCommand)},
		Settings: map[string]string{param.Btl.Name(): string(t)},
		Policy:   place.Policy{Oversubscribe: true},
		Output:   launch.Output{Stdout: &stdout, Stderr: &stderr},
		Timeout:  probeTimeout,
	})
	if status == 0 && stdout.String() == string(t) {
		return working("two ranks exchanged small and large messages")
	}
	first, _, _ := strings.Cut(stderr.String(), "\n")
	return broken(errors.New(cmp.Or(strings.TrimPrefix(first, "tandem: "), fmt.Sprintf("the job ended with status %d", status))), remedy)
}

// exchangeOnce swaps a message of each protocol, and prints the transport that carried them.
func exchangeOnce(world *mpi.Comm) error {
	peer := 1 - world.Rank()
	for _, repeats := range []int{1, 1 << 17} {
		from := func(rank int) []byte { return bytes.Repeat(fmt.Append(nil, "rank ", rank, "."), repeats) }
		got := make([]byte, len(from(peer)))
		if _, err := mpi.Sendrecv(world, from(world.Rank()), peer, 0, got, peer, 0); err != nil {
			return err
		}
		if !bytes.Equal(got, from(peer)) {
			return fmt.Errorf("a message of %d bytes arrived changed; report this as a bug", len(got))
		}
	}
	traffic, err := world.Traffic(peer)
	if world.Rank() == 0 {
		fmt.Print(traffic.Transport)
	}
	return err
}

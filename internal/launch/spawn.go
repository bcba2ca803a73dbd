package launch

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// errEnding refuses a spawn of which nothing has started.
var errEnding = errors.New("the job is ending")

// spawn is the request for a world. It is answered once all ranks have finished
// Init, or else once they are gone. Until then their failure is not the job's.
type spawn struct {
	values  map[string]string
	answer  func(id string, err error) // nil once it has been called
	joined  int
	failure error
}

// spawn starts a world. Under Job.PretendNodes, home is the node for ranks that name none.
func (h *head) spawn(request pmiwire.Spawn, home int, answer func(id string, err error)) {
	job, err := h.spawnedJob(request, home)
	if h.verdict != nil {
		err = errEnding
	}
	if err != nil {
		answer("", err)
		return
	}
	h.begin(job, &spawn{values: request.Values, answer: answer})
}

func (w *world) starting() bool { return w.spawn != nil && w.spawn.answer != nil }

func (w *world) countJoined() {
	if s := w.spawn; w.starting() && s.failure == nil {
		if s.joined++; s.joined == len(w.ranks) {
			if owner := w.head.owner; owner.watched {
				owner.log.Add(notice.Notice{Kind: notice.Spawned, Process: owner.Process, Status: len(w.ranks), Reason: w.id})
			}
			s.answer(w.id, nil)
			s.answer = nil
		}
	}
}

// abandon ends the ranks of a world that cannot start.
func (w *world) abandon(cause error) {
	if w.spawn.failure == nil {
		w.spawn.failure = cause
		w.head.after(lastWords, func() { w.command(node.Command{Kind: node.Stop}) })
	}
}

// refuseSpawn answers for a world that has gone, unless it had started.
func (w *world) refuseSpawn() {
	if w.starting() && w.head.verdict != nil {
		w.spawn.answer("", errors.New("the job has failed while the ranks were starting"))
	} else if w.starting() {
		w.spawn.answer("", w.spawn.failure)
	}
}

// spawnedJob describes a spawned world. Of the job's policy it keeps only the choice of CPUs.
func (h *head) spawnedJob(request pmiwire.Spawn, home int) (Job, error) {
	commands, policy := request.Commands, h.job.Policy
	job := Job{Env: request.Environ, Inherit: InheritNone, Universe: h.job.Universe, ReportBindings: h.job.ReportBindings, Helper: h.job.Helper,
		Policy: place.Policy{Oversubscribe: true, HWThreads: policy.HWThreads, CoreKind: policy.CoreKind, Cores: policy.Cores}}
	if policy.BindTo == unbound {
		job.Policy.BindTo = unbound
	}
	unplaced := 0
	for _, c := range commands {
		if len(c.Hosts) == 0 {
			unplaced += c.Ranks
		}
	}
	room := h.room(unplaced)
	for _, c := range commands {
		p := Program{Program: node.Program{Args: append([]string{c.Path}, c.Args...), Env: c.Env, Dir: c.Dir}, Count: c.Ranks, Hosts: room}
		var err error
		if h.job.PretendNodes != nil {
			job.PretendNodes = append(job.PretendNodes, pretend(c, home)...)
		} else if len(c.Hosts) > 0 {
			p.Hosts, err = h.namedHosts(c.Hosts)
		}
		if err != nil {
			return job, err
		}
		job.Programs = append(job.Programs, p)
	}
	if h.job.Wrapper != nil && len(commands) > 0 && commands[0].Path == h.job.Programs[0].Args[0] {
		job.Wrapper = func(int) []string { return h.job.Wrapper(AllRanks) }
	}
	return job, nil
}

// hostKey is equal for all names of this machine.
func hostKey(n place.Node) string {
	if n.Local {
		return ""
	}
	return strings.ToLower(n.Host)
}

// reach returns how many hosts these nodes and the job's later spawns may lie on.
func (h *head) reach(nodes []place.Node) int {
	keys := map[string]bool{}
	for _, n := range slices.Concat(h.hosts, nodes) {
		keys[hostKey(n)] = true
	}
	if len(h.hosts) == 0 {
		keys[""] = true
	}
	return len(keys)
}

// load returns the number of living processes by hostKey.
func (h *head) load() map[string]int {
	load := map[string]int{"": h.owner.ranks}
	for _, w := range h.worlds {
		for _, r := range w.ranks {
			if !r.exited && !r.dead {
				load[hostKey(w.planner.layout.Nodes[r.node])]++
			}
		}
	}
	return load
}

// room returns the job's free slots if there are enough. Otherwise it returns
// all, those of the least busy hosts first.
func (h *head) room(ranks int) []place.Host {
	load, total := h.load(), 0
	offer := func(n place.Node, slots int) place.Host {
		return place.Host{Name: n.Host, User: n.User, Port: n.Port, Slots: slots, Wrap: true}
	}
	var free, all []place.Host
	for _, n := range h.hosts {
		if slots := n.Slots - load[hostKey(n)]; slots > 0 {
			free, total = append(free, offer(n, slots)), total+slots
		}
	}
	if total >= ranks {
		return free
	}
	byLoad := func(a, b place.Node) int { return cmp.Compare(load[hostKey(a)]*b.Slots, load[hostKey(b)]*a.Slots) }
	for _, n := range slices.SortedStableFunc(slices.Values(h.hosts), byLoad) {
		all = append(all, offer(n, n.Slots))
	}
	return all
}

// namedHosts reads a command's hosts. Those that the job knows are reached as before.
func (h *head) namedHosts(list []string) ([]place.Host, error) {
	hosts, err := place.ParseHostList(strings.Join(list, ","), place.Hydra)
	known := map[string]place.Node{}
	for _, n := range h.hosts {
		known[strings.ToLower(n.Host)] = n
	}
	for i, host := range hosts {
		hosts[i].User, hosts[i].Port = cmp.Or(host.User, known[host.Name].User), known[host.Name].Port
	}
	return hosts, err
}

func (w *world) pretendedNode(rank int) int {
	if w.job.PretendNodes == nil {
		return 0
	}
	return w.job.PretendNodes[rank]
}

// pretend returns the nodes of a command's ranks, which go round its hosts. A
// host that is not a number stands for home.
func pretend(c pmiwire.Command, home int) []int {
	nodes := slices.Repeat([]int{home}, c.Ranks)
	for i := 0; i < len(nodes) && len(c.Hosts) > 0; i++ {
		if number, err := strconv.ParseUint(c.Hosts[i%len(c.Hosts)], 10, 16); err == nil {
			nodes[i] = int(number)
		}
	}
	return nodes
}

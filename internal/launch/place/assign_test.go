package place

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// parsePolicy reads flags in short, such as "map=node bind=core N=2 oversubscribe".
func parsePolicy(flags string) (p Policy, err error) {
	for _, flag := range strings.Fields(flags) {
		switch name, value, _ := strings.Cut(flag, "="); name {
		case "N":
			p.PerHost, err = parseCount(name, value, 1)
		case "oversubscribe":
			p.Oversubscribe = true
		case "threads":
			p.HWThreads = true
		default:
			err = map[string]func(string) error{
				"map": p.SetMapBy, "rank": p.SetRankBy, "bind": p.SetBindTo, "kind": p.SetCoreKind, "cores": p.SetCores,
			}[name](value)
		}
		if err != nil {
			break
		}
	}
	return p, err
}

// newJob plans for hosts of 4 cores in 2 objects. Commas part the hostfile's lines.
func newJob(t *testing.T, hostfile, flags string, programs ...Program) Job {
	policy, err := parsePolicy(flags)
	require.NoError(t, err)
	job := Job{Policy: policy, Programs: programs, IsLocal: func(name string) bool { return name == "me" }}
	if hostfile != "" {
		job.Hosts, err = parseHostfile("f", strings.ReplaceAll(hostfile, ",", "\n"), OpenMPI)
		require.NoError(t, err)
	}
	job.Survey = func(nodes []Node) (capacities []Capacity, _ error) {
		for range nodes {
			capacities = append(capacities, Capacity{Cores: 4, Objects: 2})
		}
		return capacities, nil
	}
	return job
}

// outcome returns each rank's host, or "!" and the error.
func outcome(job Job) string {
	layout, err := Assign(job)
	if err != nil {
		return "!" + err.Error()
	}
	hosts := make([]string, layout.Size)
	for _, node := range layout.Nodes {
		for _, rank := range node.Ranks {
			hosts[rank.World] = strings.Replace(node.Host, localhost, "L", 1)
		}
	}
	return strings.Join(hosts, " ")
}

// expect compares an outcome, of which an error need only hold the words wanted.
func expect(t *testing.T, want, got string, context ...any) {
	t.Helper()
	if words, isError := strings.CutPrefix(want, "!"); isError && strings.HasPrefix(got, "!") {
		assert.Contains(t, got, words, fmt.Sprintln(context...))
	} else {
		assert.Equal(t, want, got, fmt.Sprintln(context...))
	}
}

func TestAssign(t *testing.T) {
	const two = "a slots=2,b slots=3"
	for _, c := range []struct {
		hosts, flags string
		n            int
		want         string
	}{
		{"", "", 0, "L L L L"},
		{"", "", 6, "L L L L L L"},
		{"", "map=slot:PE=2", 0, "L L"},
		{"", "map=:nooversubscribe", 5, "!not enough slots for 5 ranks"},
		{"", "", maxRanks + 1, "!a job may have"},
		{"localhost,localhost,localhost", "", 0, "L L L"},
		{"me slots=1,localhost slots=1", "", 0, "me me"},
		{"localhost slots=2", "", 3, "!add --oversubscribe"},
		{"a slots=2,b slots=1,A slots=3", "", 0, "a a a a a b"},
		{"job.1-w0 slots=1,job.1-w1 slots=1", "", 2, "job.1-w0 job.1-w1"},
		{"a,b", "", 5, "a a a a b"},
		{two, "", 6, "!5 free on a:2,b:3"},
		{two, "oversubscribe", 8, "a a a a b b b b"},
		{"a slots=1 max_slots=1,b slots=1", "oversubscribe", 4, "a b b b"},
		{"a slots=1 max_slots=2", "oversubscribe", 3, "!max_slots allows only 2"},
		{two, "map=node", 5, "a b a b b"},
		{two, "map=node rank=slot", 4, "a a b b"},
		{two, "rank=node", 3, "a b a"},
		{"a,b", "map=package:span", 6, "a a b b a a"},
		{"a,b,a", "map=seq", 0, "a b a"},
		{"a:2,b,a:1", "", 7, "a a b a a a b"},
		{"a:4,b:4", "N=1", 3, "a b a"},
		{"a,b", "N=2", 0, "a a b b"},
		{two, "N=3", 0, "!host a has 2 slots, too few for 3 ranks"},
		{"a,b", "map=ppr:1:package", 0, "a a b b"},
		{"a,b", "map=ppr:1:node", 3, "!not enough slots"},
		{"a,b", "map=ppr:1:node N=2", 0, "!give one of them"},
		{"me slots=0,b slots=1", "oversubscribe", 2, "b b"},
		{"a slots=0,a slots=1,b slots=1", "map=node", 0, "a b"},
		{"a slots=0", "", 1, "!has slots=0"},
		{"// spare,a slots=1 // old,b /* slots=9 */ slots=2 /* c,d # */,e slots=1#x /*", "", 0, "a b b e"},
		{"a port=22 slots=1,a port=23", "", 0, "!two ports"},
		{"me,b", "map=slot:nolocal", 2, "b b"},
		{"", "map=slot:nolocal", 2, "!leaves no host"},
	} {
		expect(t, c.want, outcome(newJob(t, c.hosts, c.flags, Program{Ranks: c.n})), c)
	}
}

func TestAssignPrograms(t *testing.T) {
	on := func(n int, list string) Program {
		hosts, err := ParseHostList(list, OpenMPI)
		require.NoError(t, err)
		return Program{n, hosts}
	}
	const two = "a slots=2,b slots=3"
	expect(t, "a a b b b", outcome(newJob(t, two, "", Program{Ranks: 1}, Program{})))
	expect(t, "b b b a", outcome(newJob(t, two, "", on(0, "b"), on(0, "a:1"))))
	expect(t, "a a b", outcome(newJob(t, "", "", on(0, "a,b,a"))))
	expect(t, "!host c is not in", outcome(newJob(t, two, "", on(1, "c"))))
	expect(t, "!give each program its -n", outcome(newJob(t, two, "", Program{}, Program{})))
	expect(t, "!has slots=0", outcome(newJob(t, "a slots=0,b", "", on(1, "a"))))
	expect(t, "a b a a", outcome(newJob(t, two, "map=node oversubscribe", Program{Ranks: 2}, on(1, "a"), on(1, "a"))))
	expect(t, "a a b b b a a b", outcome(newJob(t, "a:2,b:3", "", Program{Ranks: 1}, Program{Ranks: 3}, Program{Ranks: 4})))
}

func TestARoundVisitsOnlyTheTurnsThatItTakes(t *testing.T) {
	const hosts = 1000
	var turns round
	for range hosts {
		turns = append(turns, turn{new(member), 2})
	}
	load, visits := map[*member]int{}, 0
	for range 2 * hosts {
		require.Len(t, turns.take(1, load, func(*member) int { visits++; return 2 }), 1)
	}
	assert.Empty(t, turns)
	assert.LessOrEqual(t, visits, 4*hosts)
}

func TestOnlyHostsWithoutCountsAreSurveyed(t *testing.T) {
	job := newJob(t, "a slots=2,b,c,c", "", Program{})
	job.Survey = func(nodes []Node) ([]Capacity, error) {
		assert.Equal(t, []Node{{Host: "b"}}, nodes)
		return []Capacity{{3, 1}}, nil
	}
	expect(t, "a a b b b c c", outcome(job))
}

func TestAssignByRankfile(t *testing.T) {
	const pins = "rank 1=a slot=0\nrank 0=+n1 slot=0\nrank 2=b slot=1\n"
	for _, c := range []struct {
		hosts string
		n     int
		want  string
	}{
		{"a,b", 0, "b a b"},
		{"a,b", 2, "b a"},
		{"a,b", 4, "!no line places rank 3"},
		{"a,c", 0, "!f:3: host b is not among"},
		{"", 0, "!f:2: there is no host +n1"},
	} {
		job := newJob(t, c.hosts, "", Program{Ranks: c.n})
		require.NoError(t, job.Policy.SetMapBy("RankFile:FILE="+save(t, pins)))
		expect(t, c.want, outcome(job), c)
	}
}

func TestBadPolicies(t *testing.T) {
	for _, flag := range strings.Fields(`map= map=gpu map=ppr:2 map=ppr:0:core map=core:pe=x map=core:wide map=rankfile
		map=seq:file=f rank=none rank=core:x bind= bind=slot bind=core:0 bind=user: bind=none:2 kind=fast cores=x`) {
		_, err := parsePolicy(flag)
		assert.Error(t, err, flag)
	}
}

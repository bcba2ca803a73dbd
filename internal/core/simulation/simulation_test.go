package simulation

import (
	"cmp"
	"flag"
	"math/bits"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/core"
)

var (
	nodes       = flag.Int("nodes", 2, "the nodes of the job whose figures to print")
	perNode     = flag.Int("per-node", 4, "its ranks on each")
	cyclic      = flag.Bool("cyclic", false, "deal them to the nodes in turn")
	coordinated = flag.Bool("coordinator", false, "start it without a launcher")
)

func (j *job) call(c call) cost {
	return j.step(func(r *rank) error { return c.run(r.job.World(), j.cluster) })
}

// some returns only the first under -short.
func some(all ...cluster) []cluster {
	if testing.Short() {
		return all[:1]
	}
	return all
}

// TestFigures leaves out the calls whose buffers would not fit one machine.
func TestFigures(t *testing.T) {
	const buffers, inAll = 4 << 30, 7 << 30
	c := cluster{*nodes, *perNode, *cyclic, *coordinated}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(inAll))
	show := func(name string, c cost) {
		t.Logf("| %s | %d | %.2f, %d | %.0f, %d | %.2f, %d | %.2f, %d | %d |", name, c.rounds, c.messages.mean, c.messages.most,
			c.bytes.mean, c.bytes.most, c.connections.mean, c.connections.most, c.requests.mean, c.requests.most, c.hubBytes)
	}
	t.Log("| Step | Rounds | Messages of a rank | Bytes of a node | Connections so far | Requests to the launcher | Bytes from the launcher |")
	show("Finalize", simulate(t, c, func(j *job, init cost, heap int) {
		show("Init", init)
		t.Logf("%d bytes of heap for each rank", heap)
		for _, call := range slices.Concat(shortCalls, otherCalls) {
			if n := len(j.ranks); call.memory == nil || n*call.memory(n) <= buffers {
				show(call.name, j.call(call))
			}
		}
	}))
}

func TestInitCostsARankTheSameInAnyJob(t *testing.T) {
	for _, c := range some(cluster{}, cluster{cyclic: true}, cluster{coordinated: true}) {
		var inits []cost
		var heaps []int
		c.perNode = 16
		for _, c.nodes = range []int{8, 64} {
			simulate(t, c, func(_ *job, init cost, heap int) { inits, heaps = append(inits, init), append(heaps, heap) })
		}
		t.Logf("%+v: %v bytes of heap for each rank", c, heaps)
		small, large := inits[0], inits[1]
		assert.Zero(t, large.connections.most)
		assert.InDelta(t, small.requests.mean, large.requests.mean, 0.1, "%+v", c)
		assert.Less(t, large.hubBytes, 8*small.hubBytes*3/2, "%+v", c)
		assert.Less(t, heaps[1], heaps[0]+2000, "%+v: nothing may be kept for each rank", c)
	}
}

func TestShortCallsGrowAsATree(t *testing.T) {
	for _, c := range some(cluster{nodes: 50, perNode: 6}, cluster{nodes: 33, perNode: 9, cyclic: true}) {
		depth := bits.Len(uint(c.nodes))
		finalize := simulate(t, c, func(j *job, _ cost, _ int) {
			for _, call := range shortCalls {
				cost, trees := j.call(call), 1
				if strings.HasPrefix(call.name, "Split") {
					trees = 3
				}
				if c.cyclic && strings.HasPrefix(call.name, "Scan") { // which must run among all ranks
					continue
				}
				assert.LessOrEqual(t, cost.rounds, trees*(depth+1), "%s, %+v", call.name, c)
				assert.LessOrEqual(t, cost.messages.most, trees*(depth+1), "%s, %+v", call.name, c)
				assert.LessOrEqual(t, cost.messages.mean, float64(trees*depth)/float64(c.perNode), "%s, %+v", call.name, c)
				assert.LessOrEqual(t, cost.requests.most, 4*depth, "%s, %+v", call.name, c)
				if trees == 3 {
					assert.Less(t, cost.bytes.mean, float64(depth*(100+64*c.perNode)), "%s, %+v", call.name, c)
				}
			}
		})
		assert.LessOrEqual(t, finalize.rounds, depth+1)
	}
}

func TestLeadersSpeakForTheirNodes(t *testing.T) {
	for _, c := range some(cluster{nodes: 12, perNode: 2}, cluster{nodes: 35, perNode: 2, cyclic: true}) {
		simulate(t, c, func(j *job, _ cost, _ int) {
			const size, headers = 8 * long, 8 << 10
			costs, share := map[string]cost{}, float64(c.nodes-1)/float64(c.nodes)
			for _, call := range otherCalls {
				costs[call.name] = j.call(call)
			}
			for name, messages := range map[string]int{"Gatherv, 8 B": 1, "Scatterv, 8 B": 1, "Alltoall, 8 B": c.nodes} {
				assert.InDelta(t, messages*(c.nodes-1), costs[name].messages.mean*float64(len(j.ranks)), 0.5, "%s, %+v", name, c)
			}
			for name, times := range map[string]float64{"Bcast, 1 MiB": 1, "Reduce, 1 MiB": 1, "Allreduce, 1 MiB": 2} {
				assert.InDelta(t, times*share*size, costs[name].bytes.mean, float64(headers+size/c.nodes), "%s, %+v", name, c)
				assert.Less(t, float64(costs[name].bytes.most), (times+1)*size+headers, "%s, %+v", name, c)
			}
		})
	}
}

func TestALargeSplitAgreesWithTheModel(t *testing.T) {
	simulate(t, cluster{nodes: 30, perNode: 10}, func(j *job, _ cost, _ int) {
		for _, choose := range []func(rank int, _ cluster) (color, key int){
			func(int, cluster) (int, int) { return 0, 0 },
			func(rank int, _ cluster) (int, int) { return rank, 0 },
			func(rank int, _ cluster) (int, int) { return rank / 5 % 6, 0 },
			func(rank int, _ cluster) (int, int) { return rank / 7 % 3, -rank },
			func(rank int, _ cluster) (int, int) { return 1 << 40, rank % 10 },
			func(rank int, _ cluster) (int, int) {
				return []int{core.Undefined, 0, 1}[rank*rank%7%3], rank * 31 % 17
			},
			func(int, cluster) (int, int) { return core.Undefined, 0 },
		} {
			j.call(call{run: split(choose)})
		}
		j.call(call{run: func(c *core.Comm, _ cluster) error {
			d, err := c.Split(c.Rank()%7, -c.Rank())
			if err != nil {
				return err
			}
			return cmp.Or(reduction(coll.Allreduce, 3)(d, j.cluster), d.Free())
		}})
	})
}

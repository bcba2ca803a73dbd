package pmi

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	mappingKey = "PMI_process_mapping"
	// maxNesting bounds the parser's stack. Launchers nest one list at most.
	maxNesting = 16
)

// Nodes returns each rank's node. Nodes are numbered from 0 in the order of
// their lowest ranks. If the launcher does not say, the first call includes
// barriers, so every rank must make it at the same point. The slice is shared.
func (c *Client) Nodes() ([]int, error) { return c.nodes() }

func (c *Client) findNodes() ([]int, error) {
	text, err := c.getText(mappingKey)
	if err != nil && !errors.Is(err, errNotFound) {
		return nil, err
	}
	if nodes, ok := parseMapping(text, c.size); ok {
		return renumber(nodes), nil
	}
	return c.exchangeHosts()
}

// exchangeHosts has rank 0 compare the ranks' hosts and publish the mapping,
// so that no other rank reads more in a larger job.
func (c *Client) exchangeHosts() ([]int, error) {
	const resultKey = "tandem.nodes"
	hostKey := func(rank int) string { return "tandem.host." + strconv.Itoa(rank) }
	if err := c.Put(hostKey(c.rank), hostIdentity()); err != nil {
		return nil, err
	}
	if err := c.Barrier(); err != nil {
		return nil, err
	}
	text, err := c.broadcast(resultKey, func() ([]byte, error) {
		hosts := make([]string, c.size)
		for rank := range hosts {
			host, err := c.Get(hostKey(rank))
			if err != nil {
				return nil, err
			}
			hosts[rank] = string(host)
		}
		return []byte(formatMapping(renumber(hosts))), nil
	})
	if err != nil {
		return nil, err
	}
	nodes, ok := parseMapping(string(text), c.size)
	if !ok {
		return nil, fmt.Errorf("rank 0 published the malformed mapping %.80q", text)
	}
	return renumber(nodes), nil
}

// hostIdentity is equal for processes that can share memory. The boot id tells
// apart machines of one name, and the rest containers on one machine. A part
// that cannot be read stays empty.
func hostIdentity() []byte {
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	name, _ := os.Hostname()
	var shm unix.Stat_t
	_ = unix.Stat("/dev/shm", &shm)
	return fmt.Appendf(boot, "%s %d", name, shm.Dev)
}

// renumber replaces each distinct value by the order of its first appearance.
func renumber[T comparable](values []T) []int {
	numbers := make(map[T]int)
	nodes := make([]int, len(values))
	for i, value := range values {
		if _, seen := numbers[value]; !seen {
			numbers[value] = len(numbers)
		}
		nodes[i] = numbers[value]
	}
	return nodes
}

// formatMapping writes nodes in the classic grammar, which every client reads.
func formatMapping(nodes []int) string {
	type block struct{ first, nodes, ranks int }
	var blocks []block
	for start, end := 0, 0; start < len(nodes); start = end {
		for end < len(nodes) && nodes[end] == nodes[start] {
			end++
		}
		if n := len(blocks) - 1; n >= 0 && blocks[n].ranks == end-start && blocks[n].first+blocks[n].nodes == nodes[start] {
			blocks[n].nodes++
		} else {
			blocks = append(blocks, block{nodes[start], 1, end - start})
		}
	}
	text := []byte("(vector")
	for _, b := range blocks {
		text = fmt.Appendf(text, ",(%d,%d,%d)", b.first, b.nodes, b.ranks)
	}
	return string(text) + ")"
}

// parseMapping expands a mapping to size ranks, cutting or repeating it to fit:
//
//	mapping = "(vector," list ")"
//	list    = item {"," item}
//	item    = node | "(" first "," nodes "," ranks ")" | "[" list "]x" times
func parseMapping(text string, size int) ([]int, bool) {
	p := mappingParser{rest: text, size: size}
	p.expect("(vector,")
	nodes := p.list(0)
	p.expect(")")
	if p.bad || p.rest != "" || len(nodes) == 0 {
		return nil, false
	}
	return p.repeat(nil, nodes, size)[:size], true
}

// mappingParser never expands much past size, whatever numbers it reads.
type mappingParser struct {
	rest string
	size int
	bad  bool
}

func (p *mappingParser) list(depth int) []int {
	var nodes []int
	p.bad = p.bad || depth > maxNesting
	for more := true; more && !p.bad; more = p.accept(",") {
		switch {
		case p.accept("["):
			group := p.list(depth + 1)
			p.expect("]x")
			nodes = p.repeat(nodes, group, p.number(""))
		case p.accept("("):
			first, count, ranks := p.number(","), p.number(","), p.number(")")
			for i := range min(count, p.size) {
				nodes = p.repeat(nodes, []int{first + i}, ranks)
			}
		default:
			nodes = append(nodes, p.number(""))
		}
	}
	return nodes
}

func (p *mappingParser) repeat(nodes, group []int, times int) []int {
	for i := 0; i < min(times, p.size) && len(nodes) < p.size; i++ {
		nodes = append(nodes, group...)
	}
	return nodes
}

func (p *mappingParser) accept(token string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *mappingParser) expect(token string) { p.bad = !p.accept(token) || p.bad }

// number reads a number and the token that must follow it.
func (p *mappingParser) number(then string) int {
	after := strings.TrimLeft(p.rest, "0123456789")
	n, err := strconv.Atoi(p.rest[:len(p.rest)-len(after)])
	p.rest, p.bad = after, p.bad || err != nil
	p.expect(then)
	return n
}

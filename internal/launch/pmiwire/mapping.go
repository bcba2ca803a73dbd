package pmiwire

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
)

// MappingKey is the key under which a launcher tells each rank's node.
const MappingKey = "PMI_process_mapping"

// maxNesting bounds the parser's stack. Launchers nest one list at most.
const maxNesting = 16

// FormatMapping writes nodes in the classic grammar, which every client reads.
func FormatMapping(nodes []int) string {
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

// ParseMapping expands a mapping to size ranks, cutting or repeating it to fit:
//
//	mapping = "(vector," list ")"
//	list    = item {"," item}
//	item    = node | "(" first "," nodes "," ranks ")" | "[" list "]x" times
func ParseMapping(text string, size int) (nodemap.Map, bool) {
	p := mappingParser{rest: text, size: size}
	p.expect("(vector,")
	all := p.list(0)
	p.expect(")")
	if p.bad || p.rest != "" || all.ranks == 0 {
		return nodemap.Map{}, false
	}
	return nodemap.Collect(func(yield func(node, ranks int) bool) {
		for i, left := 0, size; left > 0; i = (i + 1) % len(all.spans) {
			s := all.spans[i]
			if !yield(s.node, min(s.ranks, left)) {
				return
			}
			left -= s.ranks
		}
	}), true
}

// A span is some ranks in a row, on one node.
type span struct{ node, ranks int }

// An expansion is what a list stands for.
type expansion struct {
	spans []span
	ranks int
}

// mappingParser never expands much past size, whatever numbers it reads.
type mappingParser struct {
	rest string
	size int
	bad  bool
}

func (p *mappingParser) list(depth int) (e expansion) {
	p.bad = p.bad || depth > maxNesting
	for more := true; more && !p.bad; more = p.accept(",") {
		switch {
		case p.accept("["):
			group := p.list(depth + 1)
			p.expect("]x")
			for times := p.number(""); times > 0 && group.ranks > 0 && e.ranks < p.size; times-- {
				e.spans, e.ranks = append(e.spans, group.spans...), e.ranks+group.ranks
			}
		case p.accept("("):
			first, count, ranks := p.number(","), p.number(","), min(p.number(")"), p.size)
			for i := 0; i < count && ranks > 0 && e.ranks < p.size; i++ {
				e.spans, e.ranks = append(e.spans, span{first + i, ranks}), e.ranks+ranks
			}
		default:
			e.spans, e.ranks = append(e.spans, span{p.number(""), 1}), e.ranks+1
		}
	}
	return e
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

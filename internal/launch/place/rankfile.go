package place

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/binding"
)

// A pin is one line of a rankfile.
type pin struct {
	host     Host
	relative int // N of the host "+nN", if host has no name
	slot     string
	origin   string
}

// parseRankfile returns the lines by rank.
func parseRankfile(path, text string) (map[int]pin, error) {
	pins := map[int]pin{}
	err := eachRecord(path, text, func(fields []string, origin string) error {
		rank, p, err := parsePin(fields)
		if err != nil {
			return err
		}
		if earlier, ok := pins[rank]; ok {
			return fmt.Errorf("rank %d was already placed at %s", rank, earlier.origin)
		}
		p.origin = origin
		pins[rank] = p
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(pins) == 0 {
		return nil, fmt.Errorf("%s: places no rank", path)
	}
	return pins, nil
}

func parsePin(fields []string) (rank int, p pin, err error) {
	errSyntax := errors.New("want a line such as: rank 0=node1 slot=1:0-2")
	if len(fields) < 3 || !strings.EqualFold(fields[0], "rank") {
		return 0, p, errSyntax
	}
	number, host, _ := strings.Cut(fields[1], "=")
	key, slot, _ := strings.Cut(strings.Join(fields[2:], " "), "=")
	if !strings.EqualFold(key, "slot") && !strings.EqualFold(key, "slots") {
		return 0, p, errSyntax
	}
	if rank, err = parseCount("the rank", number, 0); err != nil {
		return 0, p, err
	}
	if index, ok := strings.CutPrefix(strings.ToLower(host), "+n"); ok {
		p.relative, err = parseCount("the index after +n", index, 0)
	} else if p.host, err = parseHost(host); err == nil && !p.host.Bare {
		err = errSyntax
	}
	if err != nil {
		return 0, p, err
	}
	p.slot = slot
	_, err = parseSlot(slot)
	return rank, p, err
}

// A slotItem selects cores by logical index. An empty sequence stands for "*".
type slotItem struct {
	inPackages      bool // cores count from each package's first
	packages, cores iter.Seq[int]
}

// parseSlot reads "2-3", "1:0-2", "0:0,3", "0:*" or "0:1;1:0-2". A package
// holds for the items after it, up to the next package or semicolon.
func parseSlot(slot string) ([]slotItem, error) {
	const maxItems = 1024
	if strings.Count(slot, ",")+strings.Count(slot, ";") >= maxItems {
		return nil, fmt.Errorf("a slot may have %d items at most: use ranges", maxItems)
	}
	valid := true
	indexes := func(text string) iter.Seq[int] {
		if strings.TrimSpace(text) == "*" {
			return binding.CPUSet{}.All()
		}
		low, high, isRange := strings.Cut(text, "-")
		if !isRange {
			high = low
		}
		first, errFirst := strconv.ParseUint(strings.TrimSpace(low), 10, 16)
		last, errLast := strconv.ParseUint(strings.TrimSpace(high), 10, 16)
		valid = valid && errFirst == nil && errLast == nil && first <= last
		return func(yield func(int) bool) {
			for i := first; i <= last && yield(int(i)); i++ {
			}
		}
	}
	var items []slotItem
	for group := range strings.SplitSeq(slot, ";") {
		var item slotItem
		for cores := range strings.SplitSeq(group, ",") {
			if packages, rest, ok := strings.Cut(cores, ":"); ok {
				item.inPackages, item.packages, cores = true, indexes(packages), rest
			}
			item.cores = indexes(cores)
			items = append(items, item)
		}
	}
	if !valid {
		return nil, fmt.Errorf("bad slot %.40q: want cores as in 2-3, or a package and its cores as in 1:0,2 or 1:*", slot)
	}
	return items, nil
}

// resolveSlot returns the CPUs that a slot names; unit is Core or Thread.
func resolveSlot(t *binding.Topology, slot string, unit binding.Kind) (binding.CPUSet, error) {
	var cpus binding.CPUSet
	items, err := parseSlot(slot)
	if err != nil {
		return cpus, err
	}
	for _, item := range items {
		scopes := []*binding.Object{t.Root()}
		if item.inPackages {
			if scopes, err = pick(t.Objects(binding.Package), item.packages, "the host"); err != nil {
				return cpus, err
			}
		}
		for _, scope := range scopes {
			name := "the host"
			if item.inPackages {
				name = fmt.Sprintf("package %d", scope.Index)
			}
			units, err := pick(overlapping(t.Objects(unit), scope.CPUs), item.cores, name)
			if err != nil {
				return cpus, err
			}
			cpus = cpus.Union(cpusOf(units))
		}
	}
	return cpus, nil
}

// pick returns the objects at the indexes, or all if there are none.
func pick(objects []*binding.Object, indexes iter.Seq[int], scope string) ([]*binding.Object, error) {
	var picked []*binding.Object
	for i := range indexes {
		if kind := objects[0].Kind; i >= len(objects) {
			return nil, fmt.Errorf("there is no %v %d: %s has %s, numbered from 0 (see tandem topo)", kind, i, scope, plural(len(objects), "usable "+kind.String()))
		}
		picked = append(picked, objects[i])
	}
	if picked == nil {
		return objects, nil
	}
	return picked, nil
}

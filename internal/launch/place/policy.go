package place

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tandem-mpi/tandem/binding"
)

// A Level is what ranks are mapped by, ranked by or bound to: a kind of object,
// or one of a few rules. The empty Level is the default.
type Level string

const (
	bySlot     Level = "slot"
	byNode     Level = "node"
	bySequence Level = "seq"
	byFill     Level = "fill"
	bySpan     Level = "span"
	toNothing  Level = "none"
	toEachCPU  Level = "rr"
	toUserCPUs Level = "user"
)

var (
	objectKinds = map[Level]binding.Kind{
		"hwthread": binding.Thread, "core": binding.Core, "l1cache": binding.L1Cache, "l2cache": binding.L2Cache,
		"l3cache": binding.L3Cache, "numa": binding.NUMANode, "die": binding.Die, "package": binding.Package, "board": binding.Machine,
	}
	synonyms = map[string]Level{
		"socket": "package", "sockets": "package", "cores": "core", "thread": "hwthread", "threads": "hwthread",
		"numanode": "numa", "machine": "board", "l1": "l1cache", "l2": "l2cache", "l3": "l3cache",
		"l1dcache": "l1cache", "l2ucache": "l2cache", "l3ucache": "l3cache",
	}
)

const objectNames = "hwthread, core, l1cache, l2cache, l3cache, numa, die, package, board"

// kind returns the kind of object that l names, if it names one.
func (l Level) kind() (binding.Kind, bool) {
	kind, ok := objectKinds[l]
	return kind, ok
}

// parseLevel reads the name of an object, or one of rules.
func parseLevel(word string, rules ...Level) (Level, error) {
	level := Level(strings.ToLower(word))
	if other, ok := synonyms[string(level)]; ok {
		level = other
	}
	_, known := level.kind()
	choices := ""
	for _, rule := range rules {
		known, choices = known || level == rule, choices+string(rule)+", "
	}
	if !known {
		return "", fmt.Errorf("unknown word %.40q: choose from %s%s", word, choices, objectNames)
	}
	return level, nil
}

// A Policy holds a job's placement options. The zero Policy is the default.
// The first group of fields are plain flags; the Set methods fill the rest.
type Policy struct {
	PerHost       int    // -N, -ppn: ranks on each host
	PE            int    // --cpus-per-proc, PE=n: cores for each rank
	HWThreads     bool   // --use-hwthread-cpus: count hardware threads as cores
	Oversubscribe bool   // --oversubscribe
	Strict        bool   // --nooversubscribe: not even on the local machine, or with Hydra's lists
	NoLocal       bool   // --nolocal
	Rankfile      string // --rankfile: a path, which Assign reads

	MapBy, RankBy, BindTo Level
	MapWidth, BindWidth   int              // Hydra's "core:2": so many objects count as one
	PerObject             int              // ppr: ranks on each MapBy object
	Span                  bool             // go round the MapBy objects of all hosts
	Overload              bool             // explicit bindings may overlap
	UserCPUs              []binding.CPUSet // Hydra's "user:0+1,2+3"
	CoreKind              binding.CoreKind // 0 for all
	Cores                 binding.CPUSet   // logical indexes; empty for all
}

// SetMapBy takes the value of --map-by. As with the other Set methods, the
// error does not name the flag.
func (p *Policy) SetMapBy(value string) (err error) {
	// A path may hold colons, so it takes the rest of the value.
	if at := indexFold(value, ":file="); at >= 0 {
		if value, p.Rankfile = value[:at], value[at+len(":file="):]; p.Rankfile == "" {
			return errors.New("file= needs the path of a rankfile")
		}
		if head, _, _ := strings.Cut(value, ":"); !strings.EqualFold(head, "rankfile") {
			return errors.New("file= goes only with rankfile; name a list of hosts with --hostfile")
		}
	}
	parts := strings.Split(strings.ToLower(strings.TrimSpace(value)), ":")
	modifiers := parts[1:]
	p.MapBy, p.MapWidth, p.PerObject = "", 0, 0
	switch head := parts[0]; {
	case head == "" && len(parts) > 1, head == "none":
	case strings.HasPrefix(head, "pe-list="):
		modifiers = parts
	case head == "rankfile":
		if p.Rankfile == "" {
			return errors.New("name the file, as in rankfile:file=PATH")
		}
	case head == "ppr":
		if len(parts) < 3 {
			return errors.New("want ppr:COUNT:OBJECT, as in ppr:2:package")
		}
		if p.PerObject, err = parseCount("the count of ppr", parts[1], 1); err != nil {
			return err
		}
		// Open MPI's manual also writes "ppr:2:socket,pe=4".
		object, more, _ := strings.Cut(parts[2], ",")
		modifiers = append([]string{more}, parts[3:]...)
		if p.MapBy, err = parseLevel(object, byNode); p.MapBy == byNode {
			p.MapBy = "board"
		}
	default:
		p.MapBy, err = parseLevel(head, bySlot, byNode, bySequence)
	}
	if err != nil {
		return err
	}
	for _, modifier := range modifiers {
		if list, ok := strings.CutPrefix(modifier, "pe-list="); ok {
			err = p.SetCores(list)
		} else {
			err = eachWord(modifier, p.setMapModifier)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *Policy) setMapModifier(modifier string) (err error) {
	_, isObject := p.MapBy.kind()
	switch key, value, _ := strings.Cut(modifier, "="); {
	case key == "pe":
		p.PE, err = parseCount("PE", value, 1)
	case modifier == "span":
		p.Span = true
	case modifier == "oversubscribe":
		p.Oversubscribe, p.Strict = true, false
	case modifier == "nooversubscribe":
		p.Oversubscribe, p.Strict = false, true
	case modifier == "hwtcpus", modifier == "corecpus":
		p.HWThreads = modifier == "hwtcpus"
	case modifier == "nolocal":
		p.NoLocal = true
	case isObject && p.PerObject == 0 && isDigit(modifier[0]):
		p.MapWidth, err = parseCount("the number of objects", modifier, 1)
	default:
		err = fmt.Errorf("unknown modifier %.40q: choose from PE=n, PE-LIST=a-b, SPAN, OVERSUBSCRIBE, NOOVERSUBSCRIBE, HWTCPUS, CORECPUS, NOLOCAL", modifier)
	}
	return err
}

// SetRankBy takes the value of --rank-by.
func (p *Policy) SetRankBy(value string) (err error) {
	head, modifier, _ := strings.Cut(strings.ToLower(strings.TrimSpace(value)), ":")
	if p.RankBy, err = parseLevel(head, bySlot, byNode, byFill, bySpan); err != nil {
		return err
	}
	switch rule := Level(modifier); rule { // Open MPI 4 wrote "socket:span"
	case "":
	case byFill, bySpan:
		p.RankBy = rule
	default:
		return fmt.Errorf("unknown modifier %.40q: choose from FILL, SPAN", modifier)
	}
	return nil
}

// SetBindTo takes the value of --bind-to.
func (p *Policy) SetBindTo(value string) (err error) {
	head, rest, _ := strings.Cut(strings.ToLower(strings.TrimSpace(value)), ":")
	p.BindWidth, p.UserCPUs = 0, nil
	if p.BindTo, err = parseLevel(head, toNothing, toEachCPU, toUserCPUs); err != nil {
		return err
	}
	if p.BindTo == toUserCPUs {
		return p.setUserCPUs(rest)
	}
	_, isObject := p.BindTo.kind()
	return eachWord(strings.ReplaceAll(rest, ":", ","), func(modifier string) (err error) {
		switch {
		case modifier == "overload-allowed", modifier == "overload", modifier == "no-overload":
			p.Overload = modifier != "no-overload"
		case modifier == "if-supported": // ranks run unbound anyway where binding is not
		case isObject && isDigit(modifier[0]):
			p.BindWidth, err = parseCount("the number of objects", modifier, 1)
		default:
			err = fmt.Errorf("unknown modifier %.40q: choose from a number of objects, OVERLOAD-ALLOWED, NO-OVERLOAD, IF-SUPPORTED", modifier)
		}
		return err
	})
}

func (p *Policy) setUserCPUs(list string) error {
	const maxItems = 8192
	if strings.Count(list, ",") >= maxItems {
		return fmt.Errorf("user: may have %d items at most", maxItems)
	}
	for item := range strings.SplitSeq(list, ",") {
		cpus, _ := binding.ParseCPUSet(strings.ReplaceAll(item, "+", ","))
		if cpus.IsEmpty() {
			return fmt.Errorf("bad CPUs %.40q: want each rank's CPU numbers, as in user:0+1,2+3", item)
		}
		p.UserCPUs = append(p.UserCPUs, cpus)
	}
	return nil
}

// SetCoreKind takes the value of --core-kind.
func (p *Policy) SetCoreKind(value string) error {
	switch strings.ToLower(strings.TrimSpace(value)) {
	case "all":
		p.CoreKind = 0
	case "performance", "p":
		p.CoreKind = binding.Performance
	case "efficiency", "e":
		p.CoreKind = binding.Efficiency
	default:
		return fmt.Errorf("unknown kind of core %.40q: choose from performance, efficiency, all", value)
	}
	return nil
}

// SetCores takes the value of --cpu-set or --cpu-list: the logical indexes of
// the cores that the job may use on each host.
func (p *Policy) SetCores(list string) (err error) {
	if p.Cores, err = binding.ParseCPUSet(list); err == nil && p.Cores.IsEmpty() {
		err = errors.New("want a list of cores, as in 0-3,8")
	}
	return err
}

// eachWord calls set for the items of a list with commas, except empty ones.
func eachWord(list string, set func(string) error) error {
	for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		if err := set(word); err != nil {
			return err
		}
	}
	return nil
}

func indexFold(s, part string) int {
	for i := 0; i+len(part) <= len(s); i++ {
		if strings.EqualFold(s[i:i+len(part)], part) {
			return i
		}
	}
	return -1
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

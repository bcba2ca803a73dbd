package cmdline

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// directive returns the one of names that word is, or else the only one that it
// abbreviates, as Open MPI 5 allows. It returns "" if there is none.
func directive(word string, names ...string) string {
	word = strings.ToLower(strings.TrimSpace(word))
	if slices.Contains(names, word) {
		return word
	}
	if names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, word) }); len(names) == 1 {
		return names[0]
	}
	return ""
}

// setDisplay takes Open MPI 5's list of what to show.
func (p *parser) setDisplay(list string) error {
	for item := range strings.SplitSeq(list, ",") {
		switch directive(item, "map", "bindings", "allocation") {
		case "":
			return fmt.Errorf("%q is not map, bindings or allocation; --dry-run shows the whole plan", item)
		case "allocation":
			p.Job.ReportAllocation = true
		default:
			p.Job.ReportBindings = true
		}
	}
	return nil
}

// setOutput takes Open MPI 5's list of directives, which qualifiers follow after colons.
func (p *parser) setOutput(list string) error {
	items := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ':' })
	if len(items) == 0 {
		return errors.New("name a directive, such as tag")
	}
	o := &p.Job.Output
	for _, item := range items {
		word, path, hasPath := strings.Cut(item, "=")
		name := directive(word, "tag", "tag-detailed", "tag-fullname", "rank", "timestamp", "merge-stderr-to-stdout", "directory", "filename", "nocopy", "raw")
		if takesPath := name == "directory" || name == "filename"; takesPath != hasPath || hasPath && path == "" {
			name = ""
		}
		var err error
		switch name {
		case "tag", "tag-fullname", "rank":
			o.Prefix = launch.RankTag
		case "tag-detailed":
			o.Prefix = "[%r on %h] "
		case "timestamp":
			o.Timestamp = true
		case "merge-stderr-to-stdout":
			o.Merge = true
		case "directory":
			err = setPath(&o.Dir, path)
		case "filename":
			err = setPath(&o.Stem, path)
		case "nocopy":
			o.NoCopy = true
		case "raw":
			o.Raw = true
		default:
			err = fmt.Errorf("%q is not tag, timestamp, tag-detailed, merge-stderr-to-stdout, dir=DIR, file=NAME, :nocopy or :raw", item)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// setOutputDir takes Open MPI 4's DIR:nocopy,nojobid. Any other colon is part of the name.
func (p *parser) setOutputDir(text string) error {
	if at := strings.LastIndexByte(text, ':'); at > 0 {
		qualifiers := strings.Split(strings.ToLower(text[at+1:]), ",")
		if !slices.ContainsFunc(qualifiers, func(q string) bool { return q != "nocopy" && q != "nojobid" }) {
			text, p.Job.Output.NoCopy = text[:at], slices.Contains(qualifiers, "nocopy")
		}
	}
	return setPath(&p.Job.Output.Dir, text)
}

// A rankRange is an item of --output-ranks.
type rankRange struct{ first, last int }

func (p *parser) showRanks(text string) error {
	for item := range strings.SplitSeq(text, ",") {
		low, high, isRange := strings.Cut(strings.TrimSpace(item), "-")
		if !isRange {
			high = low
		}
		first, errFirst := strconv.Atoi(low)
		last, errLast := strconv.Atoi(high)
		if errFirst != nil || errLast != nil || first > last || last >= param.MaxRanks {
			return fmt.Errorf("%q is not a list of ranks such as 0,4-7", text)
		}
		p.shown = append(p.shown, rankRange{first, last})
	}
	return nil
}

// finishOutput lists each shown rank once, however often the ranges name it.
func (p *parser) finishOutput() error {
	o, next := &p.Job.Output, 0
	slices.SortFunc(p.shown, func(a, b rankRange) int { return a.first - b.first })
	for _, r := range p.shown {
		for next = max(next, r.first); next <= r.last; next++ {
			o.Ranks = append(o.Ranks, next)
		}
	}
	if o.Dir != "" && o.Stem != "" {
		return errors.New("the output can go to dir=DIR or to file=NAME, but not to both")
	}
	return nil
}

func setPattern(pattern *launch.Pattern, text string, namesFile bool) error {
	*pattern = launch.Pattern(text)
	return pattern.Check(namesFile)
}

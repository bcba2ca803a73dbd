package cmdline

import (
	"fmt"
	"slices"
	"strings"
)

// A flag is one row of the table from which both the parser and the help are made.
type flag struct {
	names  string // the first is the usual one
	values string // a word for each value that it takes
	help   string
	apply  func(p *parser, values []string) error
}

type section struct {
	title string
	flags []flag
}

func one(apply func(p *parser, value string) error) func(*parser, []string) error {
	return func(p *parser, values []string) error { return apply(p, values[0]) }
}

func two(apply func(p *parser, name, value string) error) func(*parser, []string) error {
	return func(p *parser, values []string) error { return apply(p, values[0], values[1]) }
}

func none(apply func(p *parser)) func(*parser, []string) error {
	return func(p *parser, _ []string) error {
		apply(p)
		return nil
	}
}

var sections = []section{
	{"Ranks and hosts", []flag{
		{"n np c", "N", "run N ranks of the program; by default, one for each slot",
			one(func(p *parser, v string) error { return parseCount(v, &p.program.Count) })},
	}},
	{"Environment", []flag{
		{"set", "NAME VALUE", "choose a setting, also as NAME=VALUE; \"tandem info\" lists them", two((*parser).set)},
		{"mca gmca", "NAME VALUE", "choose a setting by Open MPI's name for it", two((*parser).setMCA)},
		{"x", "NAME[=VALUE]", "set a variable, or pass it on to other hosts; NAME* passes on many", one((*parser).export)},
		{"genv", "NAME VALUE", "set a variable for all programs",
			two(func(p *parser, name, v string) error { return setVariable(&p.env, name, v) })},
		{"env", "NAME VALUE", "set a variable for the next program",
			two(func(p *parser, name, v string) error { return setVariable(&p.program.Env, name, v) })},
		{"genvlist envlist", "NAMES", "pass on these variables, separated by commas", one((*parser).exportList)},
		{"wdir wd", "DIR", "run the next program in DIR",
			one(func(p *parser, v string) error { return setPath(&p.program.Dir, v) })},
		{"gwdir", "DIR", "run all programs in DIR",
			one(func(p *parser, v string) error { return setPath(&p.dir, v) })},
	}},
	{"Input and output", []flag{
		{"stdin", "RANK", "give the input to this rank, all or none; by default, to rank 0", one((*parser).setStdin)},
		{"tag-output prepend-rank l", "", "start each line with its rank",
			none(func(p *parser) { p.Job.Output.Tag = true })},
		{"output-ranks", "RANKS", "show only the output of these ranks, such as 0,4-7", one((*parser).showRanks)},
		{"output-filename", "DIR", "also write each rank's output to DIR/rank.N/stdout and stderr",
			one(func(p *parser, v string) error { return setPath(&p.Job.Output.Dir, v) })},
	}},
	{"Control", []flag{
		{"timeout", "TIME", "after TIME (seconds, or 90s, 2h) say where each rank is, and end the job", one((*parser).setTimeout)},
		{"verbose v", "", "log each step of the launch", none(func(p *parser) { p.Job.Verbose = true })},
		{"allow-run-as-root", "", "accepted, and never needed", none(func(*parser) {})},
		{"version V", "", "print the version", none(func(p *parser) { p.Version = true })},
		{"help h", "", "print this text", none(func(p *parser) { p.Help = true })},
	}},
}

func lookUp(name string) *flag {
	for _, s := range sections {
		for i, f := range s.flags {
			if slices.Contains(strings.Fields(f.names), name) {
				return &s.flags[i]
			}
		}
	}
	return nil
}

func allNames() []string {
	var names []string
	for _, s := range sections {
		for _, f := range s.flags {
			for name := range strings.FieldsSeq(f.names) {
				names = append(names, "--"+name)
			}
		}
	}
	return names
}

// Flags returns the part of the help that lists the flags.
func Flags() string {
	var text strings.Builder
	for _, s := range sections {
		fmt.Fprintf(&text, "\n%s:\n", s.title)
		for _, f := range s.flags {
			names := strings.Fields(f.names)
			for i, name := range names {
				if names[i] = "-" + name; len(name) > 2 {
					names[i] = "--" + name
				}
			}
			fmt.Fprintf(&text, "  %s\n        %s\n", strings.TrimSpace(strings.Join(names, ", ")+" "+f.values), f.help)
		}
	}
	return text.String()
}

package cmdline

import (
	"fmt"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/remote"
	"github.com/tandem-mpi/tandem/internal/sys/param"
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

func policy(set func(*place.Policy, string) error) func(*parser, []string) error {
	return one(func(p *parser, value string) error { return set(&p.Job.Policy, value) })
}

// fixed is an older flag that stands for a value of a newer one.
func fixed(set func(*place.Policy, string) error, value string) func(*parser, []string) error {
	return func(p *parser, _ []string) error { return set(&p.Job.Policy, value) }
}

var sections = []section{
	{"Ranks and hosts", []flag{
		{"n np c", "N", "run N ranks of the program; by default, one for each slot",
			one(func(p *parser, v string) error { return parseCount(v, &p.program.Count) })},
		{"app configfile", "FILE", "take the programs from FILE, with lines such as \"-n 4 ./worker\"", one((*parser).setAppFile)},
		{"N ppn npernode perhost", "N", "run N ranks on each host",
			one(func(p *parser, v string) error { return parseCount(v, &p.Job.Policy.PerHost) })},
		{"pernode", "", "run one rank on each host", none(func(p *parser) { p.Job.Policy.PerHost = 1 })},
		{"host H", "LIST", "run the program on these hosts, such as a,b:4",
			one(func(p *parser, v string) error {
				return addHosts(&p.program.Hosts, place.ParseHostList, v, place.OpenMPI)
			})},
		{"hostfile machinefile default-hostfile", "FILE", "take the hosts from FILE, with lines such as \"a slots=4\"",
			one(func(p *parser, v string) error { return p.addHostfile(v, place.OpenMPI) })},
		{"hosts", "LIST", "as in Hydra: extra ranks go round the list again",
			one(func(p *parser, v string) error { return addHosts(&p.hosts, place.ParseHostList, v, place.Hydra) })},
		{"f", "FILE", "as in Hydra: a hostfile with lines such as \"a:4\"",
			one(func(p *parser, v string) error { return p.addHostfile(v, place.Hydra) })},
		{"oversubscribe", "", "allow more ranks than slots",
			none(func(p *parser) { p.Job.Policy.Oversubscribe, p.Job.Policy.Strict = true, false })},
		{"nooversubscribe", "", "refuse more ranks than slots, even on this machine",
			none(func(p *parser) { p.Job.Policy.Oversubscribe, p.Job.Policy.Strict = false, true })},
		{"nolocal", "", "run no rank on this machine", none(func(p *parser) { p.Job.Policy.NoLocal = true })},
		{"usize", "SIZE", "set MPI_UNIVERSE_SIZE to a number, SYSTEM (the slots) or INFINITE", one((*parser).setUniverse)},
		{"launcher bootstrap", "NAME", "reach other hosts by ssh, rsh or slurm; fork pretends them on this machine", one((*parser).setLauncher)},
		{"launcher-exec bootstrap-exec", "PATH", "reach other hosts by this program",
			one(func(p *parser, v string) error { return p.set(param.LaunchAgent.Name(), remote.Quote(v)) })},
		{"iface", "NAME", "use only this network interface", one(func(p *parser, v string) error { return p.set("if_include", v) })},
	}},
	{"Placement", []flag{
		{"map-by", "OBJECT", "spread ranks by slot, node, core, numa, package, ppr:N:OBJECT...; :PE=n gives each n cores", policy((*place.Policy).SetMapBy)},
		{"rank-by", "OBJECT", "number ranks by slot, node, fill, span or an object", policy((*place.Policy).SetRankBy)},
		{"bind-to", "OBJECT", "bind ranks to none, hwthread, core, l3cache, numa, package...; by default they share the cores evenly", policy((*place.Policy).SetBindTo)},
		{"bynode", "", "the same as --map-by node", fixed((*place.Policy).SetMapBy, "node")},
		{"byslot", "", "the same as --map-by slot", fixed((*place.Policy).SetMapBy, "slot")},
		{"bycore", "", "the same as --map-by core", fixed((*place.Policy).SetMapBy, "core")},
		{"bysocket", "", "the same as --map-by package", fixed((*place.Policy).SetMapBy, "package")},
		{"bind-to-core", "", "the same as --bind-to core", fixed((*place.Policy).SetBindTo, "core")},
		{"bind-to-socket", "", "the same as --bind-to package", fixed((*place.Policy).SetBindTo, "package")},
		{"npersocket", "N", "the same as --map-by ppr:N:package",
			one(func(p *parser, v string) error { return p.Job.Policy.SetMapBy("ppr:" + v + ":package") })},
		{"cpus-per-proc cpus-per-rank", "N", "give each rank N cores",
			one(func(p *parser, v string) error { return parseCount(v, &p.Job.Policy.PE) })},
		{"cpu-set cpu-list", "CORES", "use only these cores, such as 0-3,8", policy((*place.Policy).SetCores)},
		{"core-kind", "KIND", "use only performance or efficiency cores", policy((*place.Policy).SetCoreKind)},
		{"use-hwthread-cpus", "", "count hardware threads as cores", none(func(p *parser) { p.Job.Policy.HWThreads = true })},
		{"rankfile rf", "FILE", "place each rank as FILE says, with lines such as \"rank 0=a slot=1:0-2\"",
			one(func(p *parser, v string) error { p.Job.Policy.Rankfile = v; return nil })},
		{"report-bindings display-map", "", "print each rank's CPUs as it starts", none(func(p *parser) { p.Job.ReportBindings = true })},
		{"display-allocation", "", "print each host's slots as the job starts", none(func(p *parser) { p.Job.ReportAllocation = true })},
		{"display", "LIST", "the same, given any of map, bindings and allocation", one((*parser).setDisplay)},
		{"dry-run do-not-launch", "", "print the plan, and start nothing", none(func(p *parser) { p.DryRun = true })},
	}},
	{"Environment", []flag{
		{"set", "NAME VALUE", "choose a setting, also as NAME=VALUE; \"tandem info\" lists them", two((*parser).set)},
		{"mca gmca prtemca pmixmca", "NAME VALUE", "choose a setting by Open MPI's name for it", two((*parser).setMCA)},
		{"x", "NAME[=VALUE]", "set a variable, or pass it on to other hosts; NAME* passes on many", one((*parser).export)},
		{"genv", "NAME VALUE", "set a variable for all programs",
			two(func(p *parser, name, v string) error { return p.setVariable(&p.Job.Env, name, v) })},
		{"env", "NAME VALUE", "set a variable for the next program",
			two(func(p *parser, name, v string) error { return p.setVariable(&p.program.Env, name, v) })},
		{"genvlist", "NAMES", "pass on these variables, separated by commas, to all programs",
			one(func(p *parser, v string) error { return p.exportList(&p.Job.Env, v) })},
		{"envlist", "NAMES", "pass them on to the next program",
			one(func(p *parser, v string) error { return p.exportList(&p.program.Env, v) })},
		{"genvall", "", "pass on all variables, to other hosts too", none(func(p *parser) { p.Job.Inherit = launch.InheritAll })},
		{"envall", "", "the same, and for the next program even after --genvnone", none((*parser).inheritAll)},
		{"genvnone", "", "pass on none but the settings, those named, and those of any login", none(func(p *parser) { p.Job.Inherit = launch.InheritNone })},
		{"envnone", "", "the same for the next program", none(func(p *parser) { p.program.Inherit = launch.InheritNone })},
		{"env-file", "FILE", "set the variables in FILE, with lines such as NAME=VALUE", one((*parser).exportFile)},
		{"path", "DIRS", "look for programs in these folders, separated by colons, before PATH", one((*parser).setSearchPath)},
		{"wdir wd", "DIR", "run the next program in DIR",
			one(func(p *parser, v string) error { return setPath(&p.program.Dir, v) })},
		{"gwdir", "DIR", "run all programs in DIR",
			one(func(p *parser, v string) error { return setPath(&p.dir, v) })},
	}},
	{"Input and output", []flag{
		{"stdin", "RANK", "give the input to this rank, all or none; by default, to rank 0", one((*parser).setStdin)},
		{"tag-output prepend-rank l", "", "start each line with its rank",
			none(func(p *parser) { p.Job.Output.Prefix = launch.RankTag })},
		{"prepend-pattern", "PATTERN", "start each line with PATTERN, in which %r is the rank, %h its host and %t the seconds so far",
			one(func(p *parser, v string) error { return setPattern(&p.Job.Output.Prefix, v, false) })},
		{"timestamp-output", "", "start each line with the date and time", none(func(p *parser) { p.Job.Output.Timestamp = true })},
		{"merge-stderr-to-stdout", "", "make each rank's standard error its standard output", none(func(p *parser) { p.Job.Output.Merge = true })},
		{"outfile-pattern", "PATTERN", "send standard output to the files that PATTERN names, such as out.%r",
			one(func(p *parser, v string) error { return setPattern(&p.Job.Output.Files[node.Stdout], v, true) })},
		{"errfile-pattern", "PATTERN", "the same for standard error",
			one(func(p *parser, v string) error { return setPattern(&p.Job.Output.Files[node.Stderr], v, true) })},
		{"output-ranks", "RANKS", "show only the output of these ranks, such as 0,4-7", one((*parser).showRanks)},
		{"output-filename output-directory", "DIR", "also write each rank's output to DIR/rank.N/stdout and stderr; with DIR:nocopy, only there", one((*parser).setOutputDir)},
		{"output", "LIST", "as in Open MPI 5: any of tag, timestamp, merge-stderr-to-stdout, dir=DIR and file=NAME, then :nocopy or :raw", one((*parser).setOutput)},
		{"stream-buffering", "MODE", "leave a C program's output unbuffered (0), or buffer lines (1) or blocks (2)",
			one(func(p *parser, v string) error { return p.setMCA("ompi_stream_buffering", v) })},
	}},
	{"Control", []flag{
		{"timeout", "TIME", "after TIME (seconds, or 90s, 2h) say where each rank is, and end the job", one((*parser).setTimeout)},
		{"profile", "FILE", "at the end, say where the time went and who waited for whom, and keep that in FILE",
			one(func(p *parser, v string) error { return p.setFile(param.Profile.Name(), v) })},
		{"trace", "FILE", "write a timeline of calls and messages to FILE, for Perfetto",
			one(func(p *parser, v string) error { return p.setFile(param.Trace.Name(), v) })},
		{"print-all-exitcodes", "", "print every rank's exit status at the end", none(func(p *parser) { p.Job.PrintExitCodes = true })},
		{"verbose v", "", "log each step of the launch", none(func(p *parser) { p.Job.Verbose = true })},
		{"allow-run-as-root report-state-on-timeout get-stack-traces noprefix quiet q", "", "accepted, and never needed", none(func(*parser) {})},
		{"prefix", "DIR", "likewise", none(func(*parser) {})},
		{"version V", "", "print the version", none(func(p *parser) { p.Version = true })},
		{"help h", "", "print this text", none(func(p *parser) { p.Help = true })},
	}},
}

func flagsByName() map[string]*flag {
	flags := map[string]*flag{}
	for _, s := range sections {
		for i, f := range s.flags {
			for name := range strings.FieldsSeq(f.names) {
				flags[name] = &s.flags[i]
			}
		}
	}
	return flags
}

// FlagNames returns every name of every flag, with two dashes.
func FlagNames() []string {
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

// Help returns what the flag of a name, with any dashes, does.
func Help(name string) string { return flagsByName()[strings.TrimLeft(name, "-")].help }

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

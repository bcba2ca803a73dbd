// Package cmdline turns the command line of "tandem run" into a job. It takes
// the flags of Open MPI's mpirun and of Hydra's mpiexec, with one dash or two.
package cmdline

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/scheduler"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/suggest"
)

// Request is what a command line asks for.
type Request struct {
	Job      launch.Job // without its input, output writers and signals
	Warnings []string

	Help, Version bool // if either is set, nothing else is
	DryRun        bool
	NoStdin       bool
}

// parser holds a Request while its flags are applied.
type parser struct {
	Request
	program    launch.Program // the one whose flags are being read
	dir        string         // for programs that name none
	searchPath string         // likewise
	hosts      []place.Host   // for every program
	shown      []rankRange
	mca        mcaParts
	appFile    string // holds the programs, if it is named
	inAppFile  bool
	flags      map[string]*flag // the table by name, whose rows could not name it themselves

	hostfiles     map[string]bool     // those that were read
	envFiles      map[string][]string // likewise, with their variables
	variableBytes int
	warned        map[string]bool
}

// Parse reads the words after "tandem run", and the files that they name.
func Parse(args []string) (*Request, error) {
	p := &parser{flags: flagsByName(), hostfiles: map[string]bool{}, envFiles: map[string][]string{}, warned: map[string]bool{}}
	p.Job.Settings = map[string]string{}
	if err := p.readEnvironment(); err != nil {
		return nil, err
	}
	args, err := p.readFlags(args)
	switch {
	case err != nil, p.Help, p.Version:
	case p.appFile == "":
		err = p.readPrograms(slices.Concat([]string{"--"}, args))
	case len(args) > 0:
		err = fmt.Errorf("the programs are in %s, so %q is one too many", p.appFile, args[0])
	default:
		err = p.readAppFile()
	}
	if p.Help || p.Version {
		return &Request{Help: p.Help, Version: p.Version}, nil
	}
	if err != nil {
		return nil, err
	}
	return &p.Request, p.finish()
}

func (p *parser) warn(text string) {
	if !p.warned[text] {
		p.warned[text], p.Warnings = true, append(p.Warnings, text)
	}
}

var errNoProgram = errors.New("no program is named")

// readPrograms reads programs that colons separate, each after its flags.
func (p *parser) readPrograms(args []string) (err error) {
	for more := true; more; {
		if args, err = p.readFlags(args); err != nil {
			return err
		}
		command := args
		end := slices.Index(args, ":")
		if more = end >= 0; more {
			command, args = args[:end:end], args[end+1:]
		}
		if len(command) == 0 && more {
			return errors.New("no program is named before a colon")
		} else if len(command) == 0 {
			return errNoProgram
		} else if len(p.Job.Programs) == param.MaxRanks {
			return fmt.Errorf("more than the limit of %d programs", param.MaxRanks)
		}
		p.program.Args = command
		p.Job.Programs, p.program = append(p.Job.Programs, p.program), launch.Program{}
	}
	return nil
}

// readEnvironment applies the variables that stand for flags, which may then override them.
func (p *parser) readEnvironment() error {
	for name, set := range map[string]func(string) error{"MPIEXEC_TIMEOUT": p.setTimeout, param.UniverseVariable: p.setUniverse} {
		if text := os.Getenv(name); text != "" {
			if err := set(text); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return p.readMCAVariables()
}

// chooseHosts settles the job's hosts. Within an allocation, the user's lists
// only choose among its hosts.
func (p *parser) chooseHosts() (err error) {
	unnamed := func(program launch.Program) bool { return program.Hosts == nil }
	for _, fallback := range []struct {
		name, path string
		dialect    place.Dialect
	}{
		{"the default hostfile", p.mca.hostfile, place.OpenMPI},
		{"HYDRA_HOST_FILE", os.Getenv("HYDRA_HOST_FILE"), place.Hydra},
		{"I_MPI_HYDRA_HOST_FILE", os.Getenv("I_MPI_HYDRA_HOST_FILE"), place.Hydra},
	} {
		if fallback.path != "" && p.hosts == nil && unnamed(p.Job.Programs[0]) {
			if p.hosts, err = place.ReadHostfile(fallback.path, fallback.dialect); err != nil {
				return fmt.Errorf("%s: %w", fallback.name, err)
			}
		}
	}
	if p.Job.Hosts, err = scheduler.Hosts(os.Getenv); p.Job.Hosts == nil {
		p.Job.Hosts = p.hosts
		return err
	}
	for i, program := range p.Job.Programs {
		if unnamed(program) {
			p.Job.Programs[i].Hosts = p.hosts
		}
	}
	return nil
}

var gluedCount = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(np?)(\d+)$`) })

// readFlags applies the flags at the front of args, and returns the rest.
func (p *parser) readFlags(args []string) ([]string, error) {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		word := args[0]
		if args = args[1:]; word == "--" {
			break
		}
		name, value, joined := strings.Cut(strings.TrimPrefix(word[1:], "-"), "=")
		if glued := gluedCount().FindStringSubmatch(name); glued != nil && !joined {
			name, value, joined = glued[1], glued[2], true
		}
		f := p.flags[name]
		if f == nil && len(name) <= 3 { // any other short flag would count as near
			return nil, fmt.Errorf("unknown flag %s", word)
		} else if f == nil {
			return nil, fmt.Errorf("unknown flag %s%s", word, suggest.Hint("--"+name, FlagNames()))
		}
		var values []string
		if joined {
			values, word = []string{value}, strings.TrimSuffix(word, "="+value)
		}
		want := len(strings.Fields(f.values))
		for len(values) < want {
			if want == 2 && len(values) == 1 && strings.Contains(values[0], "=") {
				values = strings.SplitN(values[0], "=", 2) // NAME=VALUE for NAME VALUE
			} else if len(args) > 0 {
				values, args = append(values, args[0]), args[1:]
			} else {
				return nil, fmt.Errorf("%s needs %s", word, f.values)
			}
		}
		if len(values) > want {
			return nil, fmt.Errorf("%s takes no value", word)
		}
		if err := f.apply(p, values); err != nil {
			return nil, fmt.Errorf("%s: %w", word, err)
		}
	}
	return args, nil
}

// finish applies what holds for all programs.
func (p *parser) finish() error {
	for i := range p.Job.Programs {
		program := &p.Job.Programs[i]
		program.Dir, program.FirstPath = cmp.Or(program.Dir, p.dir), cmp.Or(program.FirstPath, p.searchPath)
		// A path that the user's shell has completed must survive --wdir.
		if program.Dir == "" || !strings.Contains(program.Args[0], "/") {
			continue
		}
		if _, err := os.Stat(program.Args[0]); err == nil {
			if program.Args[0], err = filepath.Abs(program.Args[0]); err != nil {
				return err
			}
		}
	}
	return errors.Join(p.finishMCA(), p.finishOutput(), p.chooseHosts())
}

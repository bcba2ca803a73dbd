package cmdline

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

func parseCount(text string, count *int) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > param.MaxRanks {
		return fmt.Errorf("%q is not a number from 1 to %d", text, param.MaxRanks)
	}
	*count = n
	return nil
}

func (p *parser) setTimeout(text string) error {
	timeout, err := time.ParseDuration(text)
	if err != nil {
		timeout, err = time.ParseDuration(text + "s")
	}
	if err != nil || timeout < 0 {
		return fmt.Errorf("%q is not a number of seconds, or a duration such as 90s or 2h", text)
	}
	p.Job.Timeout = timeout
	return nil
}

func (p *parser) setStdin(text string) (err error) {
	p.Job.StdinRank, p.NoStdin = 0, false
	switch strings.ToLower(text) {
	case "none":
		p.NoStdin = true
	case "all":
		p.Job.StdinRank = launch.AllRanks
	default:
		if p.Job.StdinRank, err = strconv.Atoi(text); err != nil || p.Job.StdinRank < 0 {
			return fmt.Errorf("%q is not a rank, all or none", text)
		}
	}
	return nil
}

func (p *parser) setUniverse(text string) error {
	switch strings.ToLower(text) {
	case "system":
		p.Job.Universe = launch.UniverseSlots
	case "infinite", strconv.Itoa(launch.UniverseInfinite):
		p.Job.Universe = launch.UniverseInfinite
	case "0":
		p.Job.Universe = 0
	default:
		if parseCount(text, &p.Job.Universe) != nil {
			return fmt.Errorf("%q is not SYSTEM, INFINITE or a number up to %d", text, param.MaxRanks)
		}
	}
	return nil
}

// setSearchPath makes the folders absolute, so that they survive --wdir.
func (p *parser) setSearchPath(list string) error {
	dirs := filepath.SplitList(list)
	for i, dir := range dirs {
		if err := setPath(&dirs[i], dir); err != nil {
			return err
		}
	}
	if list = strings.Join(dirs, ":"); p.forAll() {
		p.searchPath = list
	} else {
		p.program.FirstPath = list
	}
	return nil
}

// addHostfile reads each file once, though every program may name it.
func (p *parser) addHostfile(path string, dialect place.Dialect) error {
	if p.hostfiles[filepath.Clean(path)] {
		return nil
	}
	p.hostfiles[filepath.Clean(path)] = true
	return addHosts(&p.hosts, place.ReadHostfile, path, dialect)
}

func addHosts(hosts *[]place.Host, read func(string, place.Dialect) ([]place.Host, error), text string, dialect place.Dialect) error {
	more, err := read(text, dialect)
	if *hosts = append(*hosts, more...); len(*hosts) > param.MaxRanks {
		return fmt.Errorf("more than the limit of %d hosts", param.MaxRanks)
	}
	return err
}

func (p *parser) setLauncher(name string) error {
	agent, known := map[string]string{"ssh": "ssh", "rsh": "rsh", "slurm": "", "fork": `/bin/sh -c 'shift $(($#-2)); eval "exec $*"' fork`}[name]
	if !known {
		return fmt.Errorf("%q is not ssh, rsh, slurm or fork; the setting launch_agent takes any command", name)
	}
	if _, chosen := p.Job.Settings[param.LaunchAgent.Name()]; chosen { // by -launcher-exec
		return nil
	}
	return p.set(param.LaunchAgent.Name(), agent)
}

// set keys a setting by one spelling, so that the last flag wins.
func (p *parser) set(name, value string) error {
	p.Job.Settings[strings.ReplaceAll(strings.ToLower(name), "-", "_")] = value
	return nil
}

func (p *parser) setFile(setting, path string) error {
	if path == "" || path[0] == '-' {
		return fmt.Errorf("%q is no name for a file", path)
	}
	return p.set(setting, path)
}

func setPath(path *string, text string) (err error) {
	*path, err = filepath.Abs(text)
	return err
}

package pmix

import (
	"errors"
	"os/exec"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/boot/pmix/proxy"
	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
)

// ValuesVariable holds, as a line of PMI, what a spawned world finds in its store.
const ValuesVariable = "TANDEM_INTERNAL_PMIX_VALUES"

// StartWorld has the launcher start a world, and returns its name once the processes
// exist. The error matches errors.ErrUnsupported if the launcher cannot spawn.
func (c *Client) StartWorld(request pmiwire.Spawn) (world string, err error) {
	values := ValuesVariable + "="
	for key, text := range request.Values {
		values += key + "=" + text + " "
	}
	inherited := slices.DeleteFunc(slices.Clone(request.Environ), describesProcess)
	err = c.do(func(f *proxy.Frame) error {
		var apps []app
		for _, command := range request.Commands {
			a, err := newApp(f, command, slices.Concat(inherited, command.Env, []string{values}))
			if err != nil {
				return err
			}
			apps = append(apps, a)
		}
		name := f.New(namespace{})
		err := c.call(f, "Spawn", 0, 0, f.New(apps), word(len(apps)), name)
		world = proxy.Load[namespace](f, name).String()
		return err
	})
	if failedWith(err, statusNotSupported) {
		err = errors.ErrUnsupported
	}
	return world, err
}

// describesProcess reports whether a variable is one that a launcher sets anew for each process.
func describesProcess(entry string) bool {
	return slices.ContainsFunc([]string{"PMIX_", "PMI_", "OMPI_", "PRTE_", "SLURM", "HOSTNAME="}, func(prefix string) bool {
		return strings.HasPrefix(entry, prefix)
	})
}

func newApp(f *proxy.Frame, command pmiwire.Command, env []string) (app, error) {
	// A launcher may end the whole job if it cannot start a program.
	path, err := node.Find(node.Program{Args: []string{command.Path}, Env: command.Env, Dir: command.Dir})
	if err != nil {
		return app{}, err
	}
	a := app{Command: f.Text(path), Argv: f.Texts(append([]string{path}, command.Args...)...), Env: f.Texts(lastOfEach(env)...),
		Dir: f.Text(command.Dir), MaxProcs: int32(command.Ranks)}
	if hosts := strings.Join(strings.Fields(strings.Join(command.Hosts, " ")), ","); hosts != "" {
		if _, err := place.ParseHostList(hosts, place.OpenMPI); err != nil {
			return app{}, err
		}
		a.Info, a.Infos = f.New(textInfo(f, keyHost, hosts)), 1
	}
	return a, nil
}

// lastOfEach leaves one entry for each variable, since launchers differ on which would win.
func lastOfEach(env []string) []string { return (&exec.Cmd{Env: env}).Environ() }

package cmdline

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/place"
)

// maxVariableBytes bounds the variables of all programs together, for each line
// of a file of programs may name a whole file of them.
const maxVariableBytes = 32 << 20

// forAll reports whether -x, --env-file and --path hold for all programs, as they
// do before the first. Later, or in a file, they hold only for the next.
func (p *parser) forAll() bool { return len(p.Job.Programs) == 0 && !p.inAppFile }

func (p *parser) export(text string) error {
	if p.forAll() {
		return p.exportTo(&p.Job.Env, text)
	}
	return p.exportTo(&p.program.Env, text)
}

func (p *parser) exportTo(env *[]string, text string) error {
	if name, value, given := strings.Cut(text, "="); given {
		return p.setVariable(env, name, value)
	}
	prefix, isPattern := strings.CutSuffix(text, "*")
	if value, set := os.LookupEnv(text); set && !isPattern {
		return p.setVariable(env, text, value)
	}
	before := len(*env)
	if isPattern {
		for _, entry := range os.Environ() {
			if name, value, _ := strings.Cut(entry, "="); name != "" && strings.HasPrefix(name, prefix) {
				if err := p.setVariable(env, name, value); err != nil {
					return err
				}
			}
		}
	}
	if len(*env) == before {
		p.warn(fmt.Sprintf("cannot pass on the variable %q, which is not set", text))
	}
	return p.countVariable(text)
}

func (p *parser) exportList(env *[]string, text string) error {
	for name := range strings.SplitSeq(text, ",") {
		if err := p.exportTo(env, name); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) exportFile(path string) (err error) {
	variables, known := p.envFiles[path]
	if !known {
		variables, err = place.ReadEnvFile(path, p.warn)
		p.envFiles[path] = variables
	}
	for i := 0; err == nil && i < len(variables); i++ {
		err = p.export(variables[i])
	}
	return err
}

func (p *parser) setVariable(env *[]string, name, value string) error {
	if name == "" {
		return fmt.Errorf("the variable with the value %q has no name", value)
	}
	entry := name + "=" + value
	*env = append(*env, entry)
	return p.countVariable(entry)
}

func (p *parser) countVariable(text string) error {
	const pointer = 8 // as exec counts it
	if p.variableBytes += len(text) + pointer; p.variableBytes > maxVariableBytes {
		return fmt.Errorf("the programs' variables pass the limit of %d MiB: name those that all share once, on the command line", maxVariableBytes>>20)
	}
	return nil
}

// inheritAll is -envall, which also holds for programs of which nothing else is said.
func (p *parser) inheritAll() {
	p.program.Inherit, p.Job.Inherit = launch.InheritAll, cmp.Or(p.Job.Inherit, launch.InheritAll)
}

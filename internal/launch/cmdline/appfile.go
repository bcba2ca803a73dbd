package cmdline

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/launch"
	"github.com/tandem-mpi/tandem/internal/launch/place"
)

func (p *parser) setAppFile(path string) error {
	if p.appFile != "" || len(p.Job.Programs) > 0 {
		return errors.New("it must be the only source of programs")
	}
	if p.appFile = path; path == "" {
		return errors.New("name a file")
	}
	return nil
}

// readAppFile reads Open MPI's appfile, or Hydra's configfile. What the command
// line says of the next program holds for all of the file's.
func (p *parser) readAppFile() error {
	common := p.program
	p.program, p.inAppFile = launch.Program{}, true
	var words []string // of a line and those that continue it
	err := place.ReadLines(p.appFile, func(line string) error {
		if strings.HasPrefix(line, "//") {
			return nil
		}
		more, err := splitWords(line)
		if err != nil {
			return err
		}
		var continued bool
		if n := len(more) - 1; n >= 0 {
			if more[n], continued = strings.CutSuffix(more[n], `\`); continued && more[n] == "" {
				more = more[:n]
			}
		}
		if words = append(words, more...); continued {
			return nil
		}
		defer func() { words = nil }()
		return p.readAppLine(words)
	})
	switch {
	case err != nil:
		return err
	case words != nil:
		return fmt.Errorf("%s: the last line ends with a backslash", p.appFile)
	case len(p.Job.Programs) == 0:
		return fmt.Errorf("%s: %w", p.appFile, errNoProgram)
	}
	p.Job.Env, p.Job.Inherit = append(p.Job.Env, common.Env...), cmp.Or(common.Inherit, p.Job.Inherit)
	for i := range p.Job.Programs {
		program := &p.Job.Programs[i]
		program.Count, program.Dir = cmp.Or(program.Count, common.Count), cmp.Or(program.Dir, common.Dir)
		if program.Hosts == nil {
			program.Hosts = common.Hosts
		}
	}
	return nil
}

// readAppLine takes programs, or flags that concern the whole job.
func (p *parser) readAppLine(words []string) error {
	err := p.readPrograms(words)
	if errors.Is(err, errNoProgram) && reflect.ValueOf(p.program).IsZero() {
		return nil
	}
	return err
}

var (
	quoted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|'[^']*'`) })
	// token is a comment, a word, or a quote that nothing closes.
	token = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#.*|(?:[^\s"']|` + quoted().String() + `)+|["']`) })
)

// splitWords splits a line at blanks that no quotes enclose, up to a word that starts with #.
func splitWords(line string) (words []string, err error) {
	for _, word := range token().FindAllString(line, -1) {
		switch {
		case word[0] == '#':
		case word == `"` || word == "'":
			return nil, fmt.Errorf("the quote %s is not closed", word)
		default:
			words = append(words, quoted().ReplaceAllStringFunc(word, func(text string) string { return text[1 : len(text)-1] }))
		}
	}
	return words, nil
}

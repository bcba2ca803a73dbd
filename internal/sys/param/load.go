package param

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/suggest"
)

const prefix = "TANDEM_"

// The sources of a value that are not environment variables.
const (
	SourceDefault  = "default"
	SourceOverride = "option"
)

// Values holds the settings of one process. It never changes, and a nil
// *Values holds the defaults.
type Values struct{ given map[*spec]given }

type given struct {
	text, source string
	value        any
}

func (v *Values) lookup(s *spec) (given, bool) {
	if v == nil {
		return given{}, false
	}
	g, ok := v.given[s]
	return g, ok
}

// Load reads the settings from environ, in the form of os.Environ, and from
// overrides by name, which win. Letter case in names and keywords and blanks
// around names and values do not matter. An empty value means unset, so an
// empty override cancels a TANDEM_ variable. The error lists every unknown
// name and bad value; the good values are returned even so.
func Load(environ []string, overrides map[string]string) (*Values, error) {
	var errs []error
	chosen := map[string]given{}
	for _, entry := range environ {
		variable, text, _ := strings.Cut(entry, "=")
		name, ours := strings.CutPrefix(canonical(variable), strings.ToLower(prefix))
		text = strings.TrimSpace(text)
		switch {
		case !ours || text == "":
		case table[name] != nil:
			chosen[name] = given{text: text, source: variable}
		case !fromLauncher(name):
			errs = append(errs, unknown(variable, name, Variable))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(overrides)) {
		name, text := canonical(key), strings.TrimSpace(overrides[key])
		switch {
		case table[name] == nil:
			errs = append(errs, unknown(key, name, canonical))
		case text == "":
			delete(chosen, name)
		default:
			chosen[name] = given{text: text, source: SourceOverride}
		}
	}
	for variable, text := range mcaVariables(environ) {
		if name, text, ok := FromMCA(variable[len(mcaPrefix):], text); ok && chosen[name].text == "" {
			chosen[name] = given{text: text, source: variable}
		}
	}

	v := &Values{given: map[*spec]given{}}
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		s, g := table[name], chosen[name]
		var err error
		if g.value, err = s.parse(g.text); err != nil {
			if g.source != SourceOverride {
				name += " (from " + g.source + ")"
			}
			errs = append(errs, fmt.Errorf("setting %s: %w", name, err))
			continue
		}
		v.given[s] = g
	}
	return v, errors.Join(errs...)
}

// fromLauncher reports whether the launcher tells its ranks this name.
func fromLauncher(name string) bool {
	return strings.HasPrefix(name, "internal_") ||
		slices.Contains([]string{"local_rank", "local_size"}, name)
}

// unknown reports a name that is not in the table. spell writes the suggestion
// in the way that the user wrote the name.
func unknown(written, name string, spell func(string) string) error {
	if near := suggest.Nearest(strings.TrimPrefix(name, strings.ToLower(prefix)), names()); near != "" {
		return fmt.Errorf("unknown setting %q; did you mean %q?", written, spell(near))
	}
	return fmt.Errorf("unknown setting %q; `tandem info` lists the settings", written)
}

// Info describes one setting and its present value, for people to read.
type Info struct {
	Name     string   `json:"name"`
	Variable string   `json:"variable"`
	Type     string   `json:"type"`
	Default  string   `json:"default"`
	Help     string   `json:"help"`
	MCA      []string `json:"mca,omitempty"` // Open MPI's names for it
	Value    string   `json:"value"`         // "(hidden)" for a secret that is set
	Source   string   `json:"source"`        // SourceDefault, SourceOverride or a variable
}

// All lists every setting, sorted by name.
func (v *Values) All() []Info {
	var all []Info
	for _, name := range names() {
		s := table[name]
		g, set := v.lookup(s)
		if set && s.secret {
			g.text = hidden
		}
		all = append(all, Info{
			Name: name, Variable: Variable(name), Type: s.typ, Default: s.def, Help: s.help,
			MCA: mcaNames(s), Value: cmp.Or(g.text, s.def), Source: cmp.Or(g.source, SourceDefault),
		})
	}
	return all
}

// Overrides returns, as variables, those overrides that hold for processes which
// this one spawns: all but its place in its own job.
func (v *Values) Overrides() (variables []string) {
	for _, name := range names() {
		own := slices.Contains([]string{Coordinator.Name(), Rank.Name(), Size.Name(), JobSecret.Name()}, name)
		if g, _ := v.lookup(table[name]); g.source == SourceOverride && !own {
			variables = append(variables, Variable(name)+"="+g.text)
		}
	}
	return variables
}

// String lists the chosen values, so that printing a Values shows no secret.
func (v *Values) String() string {
	var chosen []string
	for _, s := range v.All() {
		if s.Source != SourceDefault {
			chosen = append(chosen, s.Name+"="+s.Value)
		}
	}
	return strings.Join(chosen, " ")
}

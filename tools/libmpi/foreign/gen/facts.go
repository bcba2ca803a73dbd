package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

// An abi is what a foreign ABI's folder says, together with the standard's table.
type abi struct {
	table.Table // with the extension among its chapters and constants
	standard    map[string]table.Constant
	types       string          // the text of types.h
	byHand      map[string]bool // the PMPI_ names that the folders' C defines
	sizes       map[string]int64
	constants   []constant
	domains     []string
	aliases     map[string][]string // by the name in the table
	unsupported []string
}

// A constant is one of the foreign ABI.
type constant struct {
	kind, name string
	value      int64  // where handles are addresses, a handle's is that of Fortran
	object     string // whose address a handle is, if it is one
	means      string // its name in the standard ABI
}

var (
	fact       = regexp.MustCompile(`^(\w+)(?:=([\w-]+))?(?:@(\w+))?(?:>(\w+))?$`)
	definition = regexp.MustCompile(`(?m)^int (PMPIX?_\w+)\(`)
)

func readABI(folder string, t table.Table) (*abi, error) {
	t.Chapters, t.Constants = t.Exported(), slices.Concat(t.Constants, t.ExtensionConstants)
	a := &abi{Table: t, standard: map[string]table.Constant{}, byHand: map[string]bool{}, sizes: map[string]int64{}, aliases: map[string][]string{}}
	for _, c := range t.Constants {
		a.standard[c.Name] = c
	}
	shared, _ := filepath.Glob("layer/*.c") // fails only for a bad pattern
	own, _ := filepath.Glob(folder + "/*.c")
	for _, file := range slices.Concat(shared, own) {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for _, m := range definition.FindAllSubmatch(text, -1) {
			a.byHand[string(m[1])] = true
		}
	}
	types, err := os.ReadFile(folder + "/types.h")
	if err != nil {
		return nil, err
	}
	a.types = string(types)
	facts, err := os.ReadFile(folder + "/facts.def")
	for line := range strings.Lines(string(facts)) {
		kind, list, _ := strings.Cut(line, ":")
		if isDomain(kind) && !slices.Contains(a.domains, kind) {
			a.domains = append(a.domains, kind)
		}
		for _, text := range strings.Fields(list) {
			if err := a.add(kind, text); err != nil {
				return nil, fmt.Errorf("%s/facts.def: %q: %w", folder, text, err)
			}
		}
	}
	return a, err
}

func isHandle(kind string) bool { return slices.Contains(table.HandleTypes, kind) }

func isDomain(kind string) bool {
	return !isHandle(kind) && !slices.Contains([]string{"size", "macro", "alias", "unsupported"}, kind)
}

func (a *abi) add(kind, text string) error {
	m := fact.FindStringSubmatch(text)
	if m == nil {
		return strconv.ErrSyntax
	}
	name, value, object, means := m[1], m[2], m[3], m[4]
	switch kind {
	case "alias":
		a.aliases[value] = append(a.aliases[value], name)
		return nil
	case "unsupported":
		a.unsupported = append(a.unsupported, name)
		return nil
	}
	number, err := strconv.ParseInt(value, 0, 64)
	if kind == "size" {
		a.sizes[name] = number
		return err
	}
	if a.sizes[kind] != 0 {
		object = cmp.Or(object, "ompi_mpi_"+strings.ToLower(name))
	}
	a.constants = append(a.constants, constant{kind, fullName(name), int64(int32(number)), object, fullName(cmp.Or(means, name))})
	return err
}

// fullName adds MPI_ to a name, unless it is an extension's.
func fullName(name string) string {
	if strings.HasPrefix(name, "MPIX_") || strings.HasPrefix(name, "OMPI_") {
		return name
	}
	return "MPI_" + name
}

// shortName is the opposite of fullName.
func shortName(name string) string { return strings.TrimPrefix(name, "MPI_") }

// standardValue returns the value of a constant in the standard ABI, if that has it.
func (a *abi) standardValue(name string) (int64, bool) {
	value, err := strconv.ParseInt(a.standard[name].Value, 0, 64)
	return value, err == nil
}

func (a *abi) find(name string) (constant, bool) {
	i := slices.IndexFunc(a.constants, func(c constant) bool { return c.name == name })
	if i < 0 {
		return constant{}, false
	}
	return a.constants[i], true
}

func (a *abi) hasObjects() bool { return len(a.sizes) > 0 }

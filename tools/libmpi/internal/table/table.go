// Package table reads the table of the ABI, which tools/libmpi/table describes,
// for the generators of the C library and of the layers over it.
package table

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Table is the whole ABI.
type Table struct {
	Chapters  []Chapter
	Callbacks []Function
	Constants []Constant
	// Extension is what mpi-ext.h adds. Its IDs follow those of the chapters.
	Extension          Chapter
	ExtensionConstants []Constant
}

// A Chapter is one file of functions.
type Chapter struct {
	Name      string
	Functions []Function
}

// A Function is one C symbol and its twins. Its names have no MPI_ prefix.
type Function struct {
	ID      int
	Extends bool // its prefix is MPIX_
	Name    string
	Serves  string // the name whose implementation it uses
	Large   bool
	Params  []Param
	Returns string // empty for an error code
}

// A Param is a parameter in C. Its base type has no MPI_ prefix.
type Param struct {
	ReadOnly     bool
	Base, Suffix string // "int" and "*", or "int" and "[][3]"
	Name         string
}

// A Constant has its MPI_ prefix. Its kind is a type, "macro", "enum" or "enum Name".
type Constant struct{ Kind, Name, Value string }

// HandleTypes are the base types of handles, but for those of the tool interface.
var HandleTypes = strings.Fields("Comm Datatype Errhandler File Group Info Message Op Request Session Win")

// ToolTypes are the handles of the tool interface, without their T_ prefix.
var ToolTypes = strings.Fields("enum cvar_handle pvar_handle pvar_session event_registration event_instance")

var (
	functionLine = regexp.MustCompile(`^(\w+)\((.*)\)(?: (\w+))?(?: = (\w+))?$`)
	paramText    = regexp.MustCompile(`^(const )?(\w+|\.\.\.)(?:\|(\w+))?(\S*) ?(\w*)$`)
)

// Read reads the table in dir.
func Read(dir string) (t Table, err error) {
	files, _ := filepath.Glob(filepath.Join(dir, "*.txt")) // fails only for a bad pattern
	id := 0
	for _, file := range files {
		c := Chapter{Name: strings.TrimSuffix(filepath.Base(file), ".txt")}
		if c.Functions, err = readFunctions(file); err != nil {
			return t, err
		}
		for i := range c.Functions {
			c.Functions[i].ID = id
			id++
		}
		t.Chapters = append(t.Chapters, c)
	}
	if t.Callbacks, err = readFunctions(filepath.Join(dir, "callbacks.def")); err != nil {
		return t, err
	}
	t.Extension.Name = "extension"
	if t.Extension.Functions, err = readFunctions(filepath.Join(dir, "extension.def")); err != nil {
		return t, err
	}
	for i := range t.Extension.Functions {
		t.Extension.Functions[i].ID, t.Extension.Functions[i].Extends = id+i, true
	}
	if t.ExtensionConstants, err = readConstants(filepath.Join(dir, "extension_constants.def"), "MPIX_"); err != nil {
		return t, err
	}
	t.Constants, err = readConstants(filepath.Join(dir, "constants.def"), "MPI_")
	return t, err
}

// Symbol returns f's name in C.
func (f Function) Symbol() string {
	if f.Extends {
		return "MPIX_" + f.Name
	}
	return "MPI_" + f.Name
}

// Exported returns the chapters and the extension: all that the library has.
func (t Table) Exported() []Chapter { return append(slices.Clip(t.Chapters), t.Extension) }

func readConstants(file, prefix string) (constants []Constant, err error) {
	text, err := os.ReadFile(file)
	for line := range strings.Lines(string(text)) {
		kind, list, _ := strings.Cut(line, ":")
		for _, pair := range strings.Fields(list) {
			name, value, _ := strings.Cut(pair, "=")
			constants = append(constants, Constant{kind, prefix + name, value})
		}
	}
	return constants, err
}

// Functions returns those of all chapters, in the order of their IDs.
func (t Table) Functions() (all []Function) {
	for _, c := range t.Chapters {
		all = append(all, c.Functions...)
	}
	return all
}

func readFunctions(file string) (list []Function, err error) {
	text, err := os.ReadFile(file)
	for line := range strings.Lines(string(text)) {
		m := functionLine.FindStringSubmatch(strings.TrimSpace(line))
		if m == nil {
			return nil, fmt.Errorf("%s: %q is not a function", file, line)
		}
		f := Function{Name: m[1], Serves: cmp.Or(m[4], m[1]), Returns: m[3]}
		large := f
		large.Name, large.Large = f.Name+"_c", true
		for text := range strings.FieldsFuncSeq(m[2], func(r rune) bool { return r == ',' }) {
			m := paramText.FindStringSubmatch(strings.TrimSpace(text))
			if m == nil {
				return nil, fmt.Errorf("%s: %s: %q is not a parameter", file, f.Name, text)
			}
			p := Param{m[1] != "", m[2], m[4], m[5]}
			f.Params = append(f.Params, p)
			p.Base = cmp.Or(m[3], p.Base)
			large.Params = append(large.Params, p)
		}
		list = append(list, f)
		if !slices.Equal(f.Params, large.Params) {
			list = append(list, large)
		}
	}
	return list, err
}

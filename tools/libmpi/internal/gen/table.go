package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A param is a parameter in C. Its base type has no MPI_ prefix.
type param struct {
	readOnly     bool
	base, suffix string // "int" and "*", or "int" and "[][3]"
	name         string
}

// A function is one C symbol and its PMPI_ twin.
type function struct {
	id      int
	name    string
	serves  string // the name whose implementation it uses
	large   bool
	params  []param
	returns string // empty for an error code
}

type chapter struct {
	name      string
	functions []function
}

type constant struct{ kind, name, value string }

type table struct {
	chapters  []chapter
	callbacks []function
	constants []constant
}

var (
	functionLine = regexp.MustCompile(`^(\w+)\((.*)\)(?: (\w+))?(?: = (\w+))?$`)
	paramText    = regexp.MustCompile(`^(const )?(\w+|\.\.\.)(?:\|(\w+))?(\S*) ?(\w*)$`)
)

func readTable(dir string) (t table, err error) {
	files, _ := filepath.Glob(filepath.Join(dir, "*.txt")) // fails only for a bad pattern
	id := 0
	for _, file := range files {
		c := chapter{name: strings.TrimSuffix(filepath.Base(file), ".txt")}
		if c.functions, err = readFunctions(file); err != nil {
			return t, err
		}
		for i := range c.functions {
			c.functions[i].id = id
			id++
		}
		t.chapters = append(t.chapters, c)
	}
	if t.callbacks, err = readFunctions(filepath.Join(dir, "callbacks.def")); err != nil {
		return t, err
	}
	text, err := os.ReadFile(filepath.Join(dir, "constants.def"))
	for line := range strings.Lines(string(text)) {
		kind, list, _ := strings.Cut(line, ":")
		for _, pair := range strings.Fields(list) {
			name, value, _ := strings.Cut(pair, "=")
			t.constants = append(t.constants, constant{kind, "MPI_" + name, value})
		}
	}
	return t, err
}

func readFunctions(file string) (list []function, err error) {
	text, err := os.ReadFile(file)
	for line := range strings.Lines(string(text)) {
		m := functionLine.FindStringSubmatch(strings.TrimSpace(line))
		if m == nil {
			return nil, fmt.Errorf("%s: %q is not a function", file, line)
		}
		f := function{name: m[1], serves: m[1], returns: m[3]}
		if m[4] != "" {
			f.serves = m[4]
		}
		large := f
		large.name, large.large = f.name+"_c", true
		for text := range strings.FieldsFuncSeq(m[2], func(r rune) bool { return r == ',' }) {
			m := paramText.FindStringSubmatch(strings.TrimSpace(text))
			if m == nil {
				return nil, fmt.Errorf("%s: %s: %q is not a parameter", file, f.name, text)
			}
			p := param{m[1] != "", m[2], m[4], m[5]}
			f.params = append(f.params, p)
			if m[3] != "" {
				p.base = m[3]
			}
			large.params = append(large.params, p)
		}
		list = append(list, f)
		if !slices.Equal(f.params, large.params) {
			list = append(list, large)
		}
	}
	return list, err
}

// passed returns what C hands to Go: the parameters, and a place for the result.
func (f function) passed() []param {
	list := slices.DeleteFunc(slices.Clone(f.params), func(p param) bool { return p.base == "..." })
	if f.returns != "" {
		list = append(list, param{base: f.returns, suffix: "*", name: "result"})
	}
	return list
}

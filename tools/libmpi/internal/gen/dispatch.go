package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

// A signature holds the types of an implementation, as they are written.
type signature struct {
	params, results []string
	used            bool
}

var implementationName = regexp.MustCompile(`^(mpi|coll)[A-Z]`)

// readSignatures finds the implementations among the hand-written files of dir.
func readSignatures(dir string) (map[string]*signature, error) {
	files, _ := filepath.Glob(filepath.Join(dir, "*.go")) // fails only for a bad pattern
	found := map[string]*signature{}
	for _, name := range files {
		if strings.HasSuffix(name, "_gen.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && implementationName.MatchString(f.Name.Name) {
				found[f.Name.Name] = &signature{params: typesOf(f.Type.Params), results: typesOf(f.Type.Results)}
			}
		}
	}
	return found, nil
}

func typesOf(fields *ast.FieldList) (list []string) {
	if fields != nil {
		for _, field := range fields.List {
			list = append(list, slices.Repeat([]string{types.ExprString(field.Type)}, max(len(field.Names), 1))...)
		}
	}
	return list
}

func goName(prefix, name string) string {
	for word := range strings.SplitSeq(name, "_") {
		prefix += strings.ToUpper(word[:1]) + word[1:]
	}
	return prefix
}

// implementation returns the Go function that serves f. If that only describes a
// collective, via is the method of Comm that carries it out.
func implementation(f table.Function, all map[string]*signature) (name, via string) {
	for _, try := range [][2]string{
		{goName("mpi", f.Serves), ""},
		{goName("coll", f.Serves), "collective"},
		{goName("coll", strings.TrimPrefix(f.Serves, "I")), "startCollective"},
		{goName("coll", strings.TrimSuffix(f.Serves, "_init")), "collectiveInit"},
	} {
		if s := all[try[0]]; s != nil {
			s.used = true
			return try[0], try[1]
		}
	}
	return "", ""
}

// owner returns the Go expression that finds whose handler takes f's errors.
func owner(f table.Function) string {
	for i, p := range f.Params {
		if (p.Base == "Comm" || p.Base == "Win" || p.Base == "File" || p.Base == "Session") && f.Name != "File_open" {
			if p.Suffix == "" {
				return fmt.Sprintf("owner{%sKind, %d, false}", strings.ToLower(p.Base), i)
			} else if len(f.Params) == 1 && f.Name != "Comm_get_parent" {
				return fmt.Sprintf("owner{%sKind, %d, true}", strings.ToLower(p.Base), i)
			}
		}
	}
	if i := slices.IndexFunc(f.Params, func(p table.Param) bool { return p.Base == "Errhandler" && p.Suffix == "" }); i >= 0 {
		return fmt.Sprintf("owner{errhandlerKind, %d, false}", i)
	}
	if f.Name == "File_open" || f.Name == "File_delete" {
		return "owner{fileKind, -1, false}"
	}
	return "owner{}"
}

func isWide(p table.Param) bool { return p.Base != "int" && p.Base != "Fint" }

func tableOf(base string) string { return strings.ToLower(base) + "s" }

// argument converts the C parameters from i on to one of Go's, and says how many it took.
func argument(f table.Function, params []table.Param, i int, goType string) (text string, took int) {
	if goType == "Large" {
		return fmt.Sprint(f.Large), 0
	}
	if i >= len(params) {
		return "", 1
	}
	p, word := params[i], fmt.Sprintf("a[%d]", i)
	scalar := p.Suffix == ""
	switch {
	case goType == "datatype.Buffer" || goType == "Region":
		if i+2 >= len(params) || p.Base != "void" || params[i+2].Base != "Datatype" {
			return "", 3
		}
		text = fmt.Sprintf("Region{Addr(%s), a[%d], Handle(a[%d])}", word, i+1, i+2)
		if goType != "Region" {
			text += ".buffer()"
		}
		return text, 3
	case goType == "*Info" && p.Base == "Info" && scalar:
		text = "infoOrNil(Handle(" + word + "))"
	case goType == "*"+p.Base && scalar:
		text = tableOf(p.Base) + ".get(Handle(" + word + "))"
	case goType == "*Handle" && slices.Contains(table.HandleTypes, p.Base) && !scalar:
		text = "required[Handle](" + word + ")"
	case goType == "*Status" && p.Base == "Status":
		text = "at[Status](Addr(" + word + "))"
	case goType == "string" && p.Base == "char":
		text = "Addr(" + word + ").text()"
	case goType == "Ints" && !scalar:
		text = fmt.Sprintf("Ints{Addr(%s), %t}", word, isWide(p))
	case goType == "bool" && scalar:
		text = word + " != 0"
	case goType == "int" && scalar:
		text = word
	case goType == "Addr" || scalar && goType[0] != '*':
		text = goType + "(" + word + ")"
	}
	return text, 1
}

// result stores a Go result through a C parameter. Some are stored after an error too.
func result(f table.Function, p table.Param, i int, goType string) (text string, always bool) {
	to, value := fmt.Sprintf("Addr(a[%d])", i), fmt.Sprintf("r%d", i)
	switch {
	case p.Suffix != "*":
		return "", false
	case goType == "p2p.Status" && p.Base == "Status":
		return fmt.Sprintf("at[Status](%s).set(%s)", to, value), true
	case goType == "p2p.Request" && p.Base == "Request":
		return fmt.Sprintf("*at[Handle](%s) = started(%s, %s.site(a))", to, value, owner(f)), false
	case goType == "*core.Persistent" && p.Base == "Request":
		return fmt.Sprintf("*at[Handle](%s) = persistent(%s, %s.site(a))", to, value, owner(f)), false
	case goType == "core.Group" && p.Base == "Group":
		return fmt.Sprintf("*at[Handle](%s) = newGroup(%s)", to, value), false
	case goType == "*"+p.Base:
		return fmt.Sprintf("*at[Handle](%s) = %s.handleOf(%s)", to, tableOf(p.Base), value), true
	case goType == "Handle" || goType == "Addr":
		return fmt.Sprintf("*at[%s](%s) = %s", goType, to, value), false
	case goType == "bool" && p.Base == "int":
		return fmt.Sprintf("*at[int32](%s) = flag(%s)", to, value), false
	case slices.Contains([]string{"int", "Fint", "Count", "Aint", "Offset"}, p.Base):
		if goType != "int" {
			value = "int(" + value + ")"
		}
		return fmt.Sprintf("Ints{%s, %t}.set(%s)", to, isWide(p), value), false
	}
	return "", false
}

// body returns the statements that convert f's arguments, call name and store its results.
func body(f table.Function, name, via string, s *signature) (string, error) {
	params, i, results := passed(f), 0, s.results
	var arguments []string
	for _, goType := range s.params {
		text, took := argument(f, params, i, goType)
		if text == "" {
			return "", fmt.Errorf("%s: its %s does not fit parameter %d of MPI_%s", name, goType, i+1, f.Name)
		}
		arguments, i = append(arguments, text), i+took
	}
	call := name + "(" + strings.Join(arguments, ", ") + ")"
	if via != "" {
		comm := slices.IndexFunc(params, func(p table.Param) bool { return p.Base == "Comm" })
		call = fmt.Sprintf("comms.get(Handle(a[%d])).%s(%s)", comm, via, call)
		results = map[string][]string{
			"collective":      {"error"},
			"startCollective": {"p2p.Request"},
			"collectiveInit":  {"*core.Persistent", "error"},
		}[via]
		i = len(params) - 1
		if via == "collective" {
			i++
		}
	}
	fails := slices.Contains(results, "error")
	if fails {
		results = results[:len(results)-1]
	}
	if i+len(results) != len(params) {
		return "", fmt.Errorf("%s accounts for %d of the %d parameters of MPI_%s", name, i+len(results), len(params), f.Name)
	}
	switch {
	case len(results) == 0 && fails:
		return "return " + call, nil
	case len(results) == 0:
		return call + "\nreturn nil", nil
	}
	var checks, names, early, late []string
	for _, goType := range results {
		text, always := result(f, params[i], i, goType)
		if text == "" {
			return "", fmt.Errorf("%s: its result %s does not fit parameter %d of MPI_%s", name, goType, i+1, f.Name)
		}
		if params[i].Base != "Status" {
			checks = append(checks, fmt.Sprintf("need(a[%d], %q)", i, params[i].Name))
		}
		if names = append(names, fmt.Sprintf("r%d", i)); always {
			early = append(early, text)
		} else {
			late = append(late, text)
		}
		i++
	}
	end := "return nil"
	if fails {
		if names, end = append(names, "err"), "return err"; len(late) > 0 {
			late = slices.Concat([]string{"if err == nil {"}, late, []string{"}"})
		}
	}
	return strings.Join(slices.Concat(checks, []string{strings.Join(names, ", ") + " := " + call}, early, late, []string{end}), "\n"), nil
}

// dispatch returns the Go file that enters c's functions into the table of package abi.
func dispatch(c table.Chapter, all map[string]*signature) (string, error) {
	var b strings.Builder
	for _, f := range c.Functions {
		run := "unsupported"
		if name, via := implementation(f, all); name != "" {
			text, err := body(f, name, via, all[name])
			if err != nil {
				return "", err
			}
			run = "func(a *Args) error {\n" + text + "\n}"
		}
		fmt.Fprintf(&b, "functions[%d] = function{\"%s\", %s, %s}\n", f.ID, f.Symbol(), owner(f), run)
	}
	imports := ""
	for _, name := range []string{"core", "datatype", "fileio", "rma"} {
		if regexp.MustCompile(`\b` + name + `\.[A-Z]`).MatchString(b.String()) {
			imports += "import \"github.com/tandem-mpi/tandem/internal/" + name + "\"\n"
		}
	}
	return generated + "package abi\n\n" + imports + "\nfunc init() {\n" + b.String() + "}\n", nil
}

func goConstants(t table.Table) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%spackage abi\n\nconst functionCount = %d\n\nconst (\n", generated, len(t.Functions())+len(t.Extension.Functions))
	for _, c := range slices.Concat(t.Constants, t.ExtensionConstants) {
		fmt.Fprintf(&b, "%s = %s\n", c.Name, c.Value)
	}
	return b.String() + ")\n"
}

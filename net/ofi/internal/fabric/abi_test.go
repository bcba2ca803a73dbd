package fabric

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

const headers = "#include <rdma/fi_cm.h>\n#include <rdma/fi_rma.h>\n"

var wordStart = regexp.MustCompile(`([a-z])([A-Z])|([A-Z])([A-Z][a-z])`)

// cName turns fiCQFormatMsg into fi_cq_format_msg.
func cName(name string) string {
	for range 2 { // matches may overlap
		name = wordStart.ReplaceAllString(name, "${1}${3}_${2}${4}")
	}
	return strings.ToLower(name)
}

// noImports gives abi.go its one import, as a package with an empty struct.
type noImports struct{}

func (noImports) Import(path string) (*types.Package, error) {
	p := types.NewPackage(path, path)
	p.Scope().Insert(types.NewTypeName(token.NoPos, p, "HostLayout", types.NewStruct(nil, nil)))
	p.MarkComplete()
	return p, nil
}

// The C compiler checks every constant and field of abi.go against the installed headers.
func TestLayouts(t *testing.T) {
	compile := func(source string) (string, error) {
		cc := exec.Command(testenv.Program(t, "cc"), "-fsyntax-only", "-w", "-x", "c", "-")
		cc.Stdin = strings.NewReader(source)
		output, err := cc.CombinedOutput()
		return string(output), err
	}
	if _, err := compile(headers); err != nil {
		testenv.Missing(t, "needs libfabric's headers")
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "abi.go", nil, 0)
	require.NoError(t, err)
	abi, err := (&types.Config{Importer: noImports{}}).Check("fabric", files, []*ast.File{file}, nil)
	require.NoError(t, err)

	source, sizes := headers, types.SizesFor("gc", runtime.GOARCH)
	check := func(format string, args ...any) {
		source += fmt.Sprintf("_Static_assert("+format+", \"\");\n", args...)
	}
	for _, name := range abi.Scope().Names() {
		object := abi.Scope().Lookup(name)
		if c, ok := object.(*types.Const); ok {
			check("%s == %sULL", strings.ToUpper(cName(name)), c.Val().ExactString())
		}
		s, ok := object.Type().Underlying().(*types.Struct)
		if !ok {
			continue
		}
		fields := slices.Collect(s.Fields())
		name = strings.Replace(cName(name), "fi_msg_send", "fi_msg", 1)
		for i, offset := range sizes.Offsetsof(fields) {
			switch field, size := strings.Replace(cName(fields[i].Name()), "kind", "type", 1), sizes.Sizeof(fields[i].Type()); {
			case field != "_":
				check("offsetof(struct %[1]s, %[2]s) == %[3]d && sizeof((struct %[1]s *)0)->%[2]s == %[4]d", name, field, offset, size)
			case size > 0:
				check("sizeof(struct %s) <= %d", name, offset+size)
			}
		}
	}
	for _, name := range []string{"fiCqMsgEntry", "iovec", "fiRmaIov", "fiMsgRma"} { // ours, and without spare room
		check("sizeof(struct %s) == %d", cName(name), sizes.Sizeof(abi.Scope().Lookup(name).Type()))
	}
	check("sizeof(struct fi_context2) == %d", contextSize)
	output, err := compile(source)
	require.NoError(t, err, output)
	require.Greater(t, strings.Count(source, "\n"), 150)
}

package mpi_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// declaredNames returns the package's names, with methods and fields as Type.Name.
func declaredNames() map[string]bool {
	names := map[string]bool{}
	declare := func(prefix string, idents ...*ast.Ident) {
		for _, ident := range idents {
			names[prefix+ident.Name] = ident.IsExported()
		}
	}
	visit := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil {
				declare("", node.Name)
			} else {
				declare(firstIdent(node.Recv.List[0].Type)+".", node.Name)
			}
			return false
		case *ast.ValueSpec:
			declare("", node.Names...)
			return false
		case *ast.TypeSpec:
			declare("", node.Name)
			if fields, ok := node.Type.(*ast.StructType); ok {
				for _, field := range fields.Fields.List {
					declare(node.Name.Name+".", field.Names...)
				}
			}
		}
		return true
	}
	for _, file := range made(filepath.Glob("*.go")) {
		if !strings.HasSuffix(file, "_test.go") {
			ast.Inspect(made(parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)), visit)
		}
	}
	return names
}

func firstIdent(expr ast.Expr) string {
	for node := range ast.Preorder(expr) {
		if ident, ok := node.(*ast.Ident); ok {
			return ident.Name
		}
	}
	return ""
}

func TestDocumentedNamesExist(t *testing.T) {
	names := declaredNames()
	patterns := map[string]string{"mpi-names.md": "`([A-Z][\\w.]*)`"}
	for _, page := range []string{"guide", "datatypes", "operators", "collectives", "windows", "files", "testing"} {
		patterns[page+".md"] = `\bmpi\.([A-Z]\w*)`
	}
	for page, pattern := range patterns {
		text := string(made(os.ReadFile(filepath.Join("..", "docs", page))))
		mentions := regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
		require.NotEmpty(t, mentions, page)
		for _, mention := range mentions {
			assert.True(t, names[mention[1]], "%s names %s, which package mpi lacks", page, mention[1])
		}
	}
}

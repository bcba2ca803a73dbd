package mpi

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// typeErrors checks a call against the operators' declarations. The rest of the
// package is left out, so only errors in the call itself count.
func typeErrors(t *testing.T, call string) (found string) {
	fset := token.NewFileSet()
	var files []*ast.File
	for name, src := range map[string]any{"op.go": nil, "op_predefined.go": nil, "float16.go": nil, "coll_average.go": nil, "call.go": "package mpi; var _ = " + call} {
		file, err := parser.ParseFile(fset, name, src, 0)
		require.NoError(t, err)
		files = append(files, file)
	}
	config := types.Config{Error: func(err error) {
		if strings.HasPrefix(err.Error(), "call.go") {
			found += err.Error()
		}
	}}
	_, _ = config.Check("mpi", fset, files, nil)
	return found
}

func TestIllegalOperatorDoesNotCompile(t *testing.T) {
	assert.Empty(t, typeErrors(t, "ReduceLocal([]int{}, nil, BitAnd)"))
	assert.Contains(t, typeErrors(t, "ReduceLocal([]float64{}, nil, BitAnd)"), "does not satisfy Integer")
	assert.Contains(t, typeErrors(t, "ReduceLocal([]complex64{}, nil, Max)"), "does not satisfy Real")
	assert.Contains(t, typeErrors(t, "ReduceLocal([]bool{}, nil, Sum)"), "does not satisfy Number")
	assert.Contains(t, typeErrors(t, "ReduceLocal([]Float16{}, nil, BitAnd)"), "does not satisfy Integer")
	assert.Contains(t, typeErrors(t, "Average(nil, []int{}, nil)"), "does not satisfy Fractional")
}

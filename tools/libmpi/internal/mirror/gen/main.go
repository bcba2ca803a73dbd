// Gen writes layout_gen.h: the structs and constants of Go's that the library's C
// uses. It runs in tools/libmpi/internal/mirror/gen.
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/abi"
	"github.com/tandem-mpi/tandem/tools/libmpi/internal/mirror"
)

//go:generate go run .

const (
	root   = "../../../../.."
	header = "../../../layout_gen.h"
)

// constants lists those that C needs, after their package's folder.
var constants = []string{
	"fifo headerSize recordAlign lineSize prefetchAhead padding lengthBits lengthMask stampShift stampMask",
	"internal/data/datatype Int32 Int64 Uint32 Uint64 Float64",
	"internal/data/reduce Sum Min Max BitAnd BitOr BitXor LogicalAnd LogicalOr Replace NoOp",
	"internal/transport MaxShort Waiter Background",
	"internal/transport/sm areaSize cellSize bouncesAt bounceSize bounceCount inBounce reviewEvery " +
		"formShort formFragment formWord headerSize fragmentSize wordSize wordABits",
	"internal/progress spins briskPolls",
	"internal/p2p scanLimit pollEvery messageCost kindMask sourceMask tagMask kindEager kindSync kindFIN idSize complete Synchronous",
	"internal/comm PointToPoint",
	"internal/coll blocking nonblocking Barrier Bcast Gather Scatter Allgather Alltoall Reduce Allreduce ReduceScatterBlock Scan Exscan " +
		"Gatherv Scatterv Allgatherv Alltoallv NeighborAllgather NeighborAllgatherv NeighborAlltoall NeighborAlltoallv",
	"internal/coll/digest typeBits typeMask historyCodes maxRuns",
	"internal/coll/sm slotCount slotSize maxInline writeAhead readAhead stepBits MaxSteps ofScratch ofSlots copyBytes fold " +
		"copyTable lookUp entrySize offsetUnit far",
	"internal/rma mayAccess mayFlush holdShift idle fenced fenceUsed started locked lockedAll " +
		"unheld inTransit unchecked heldShared heldExclusive heldAsGuest posted",
	"tools/libmpi/internal/abi firstPage predefinedHandles slotBits slotMask nextGeneration shortcuts " +
		"commKind datatypeKind groupKind messageKind opKind requestKind winKind",
}

func main() {
	text, err := generate()
	if err == nil {
		err = os.WriteFile(header, []byte(text), 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate() (string, error) {
	var b strings.Builder
	b.WriteString("// Code generated from Go's declarations by tools/libmpi/internal/mirror/gen. DO NOT EDIT.\n\n")
	b.WriteString("#include <stdbool.h>\n#include <stdint.h>\n\n")
	for _, line := range constants {
		names := strings.Fields(line)
		p, err := load(filepath.Join(root, names[0]))
		if err != nil {
			return "", err
		}
		for _, name := range names[1:] {
			c, ok := p.Scope().Lookup(name).(*types.Const)
			if !ok || c.Val().Kind() != constant.Int {
				return "", fmt.Errorf("%s has no integer constant %s that stands on its own", names[0], name)
			}
			value, _ := constant.Uint64Val(c.Val())
			fmt.Fprintf(&b, "#define %s_%s %#x\n", mirror.Prefix(names[0]), name, value)
		}
	}
	structs, sum := abi.Layouts()
	fmt.Fprintf(&b, "\n#define LAYOUT_SUM %#x\n\n%s", sum, structs)
	return b.String(), nil
}

// load checks a package without its imports, which few constants need.
func load(dir string) (*types.Package, error) {
	folder, err := build.ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	set := token.NewFileSet()
	files := make([]*ast.File, len(folder.GoFiles))
	for i, name := range folder.GoFiles {
		if files[i], err = parser.ParseFile(set, filepath.Join(dir, name), nil, parser.SkipObjectResolution); err != nil {
			return nil, err
		}
	}
	config := types.Config{Importer: onlyMath{}, IgnoreFuncBodies: true, Error: func(error) {}}
	p, _ := config.Check(dir, set, files, nil) // it complains of the imports
	return p, nil
}

// onlyMath imports the one constant of another package that those above need.
type onlyMath struct{}

func (onlyMath) Import(path string) (*types.Package, error) {
	if path != "math" {
		return nil, errors.ErrUnsupported
	}
	p := types.NewPackage(path, path)
	p.Scope().Insert(types.NewConst(token.NoPos, p, "MaxUint32", types.Typ[types.UntypedInt], constant.MakeUint64(math.MaxUint32)))
	p.MarkComplete()
	return p, nil
}

package mpi_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/tandem-mpi/tandem/mpi"
)

// Each rank writes one column of a table that has three rows.
func ExampleOpenFile() {
	world := exampleWorld()
	name := filepath.Join(os.TempDir(), fmt.Sprint("table-", os.Getppid()))
	f, err := mpi.OpenFile(world, name, mpi.FileReadWrite|mpi.FileCreate|mpi.FileDeleteOnClose, nil)
	check(err)

	cell := mpi.TypeOf[int16]()
	column, err := mpi.Subarray([]int{3, world.Size()}, []int{3, 1}, []int{0, world.Rank()}, mpi.RowMajor, cell)
	check(err)
	check(f.SetView(0, cell, column, mpi.External32))
	check(mpi.WriteAll(f, []int16{1, 2, 3}, 0))

	stored, err := io.ReadAll(io.NewSectionReader(f, 0, 6))
	check(err)
	fmt.Printf("%d\n", stored)
	check(f.Close())
	// Output: [0 1 0 2 0 3]
}

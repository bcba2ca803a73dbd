package mpi_test

import (
	"fmt"
	"log"

	"github.com/tandem-mpi/tandem/mpi"
)

// Copy the last column of a 3 x 3 grid over the first, as a halo exchange would.
func ExampleBlock() {
	grid := []float64{
		0, 1, 2,
		0, 3, 4,
		0, 5, 6,
	}
	shape, column := []int{3, 3}, []int{3, 1}
	packed, err := mpi.Pack(nil, mpi.Block(grid, shape, []int{0, 2}, column))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := mpi.Unpack(packed, mpi.Block(grid, shape, []int{0, 0}, column)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(grid)
	// Output: [2 1 2 4 3 4 6 5 6]
}

// A column whose extent is one element: consecutive instances transpose a matrix.
func ExampleResized() {
	matrix := []byte("abc" + "def")
	column, err := mpi.Vector(2, 1, 3, mpi.TypeOf[byte]())
	if err != nil {
		log.Fatal(err)
	}
	if column, err = mpi.Resized(column, 0, 1); err != nil {
		log.Fatal(err)
	}
	transposed, err := mpi.Pack(nil, mpi.View(matrix, 3, column))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(transposed))
	// Output: adbecf
}

func ExampleTypeOf() {
	type particle struct {
		Charge   int8
		Position [3]float64
	}
	t := mpi.TypeOf[particle]()
	_, extent := t.Extent()
	fmt.Println(t.Size(), "bytes travel, out of", extent)
	// Output: 25 bytes travel, out of 32
}

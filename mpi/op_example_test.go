package mpi_test

import (
	"fmt"
	"log"

	"github.com/tandem-mpi/tandem/mpi"
)

func ExampleReduceLocal() {
	best := []mpi.Loc[float64]{{Value: 5, Index: 9}, {Value: 2, Index: 7}}
	found := []mpi.Loc[float64]{{Value: 3, Index: 1}, {Value: 2, Index: 4}}
	if err := mpi.ReduceLocal(found, best, mpi.MinLoc); err != nil {
		log.Fatal(err)
	}
	fmt.Println(best)
	// Output: [{3 1} {2 4}]
}

func ExampleNewOp() {
	type interval struct{ Lo, Hi float64 }
	hull := mpi.NewOp(func(a, b interval) interval {
		return interval{min(a.Lo, b.Lo), max(a.Hi, b.Hi)}
	}, true)

	bounds := []interval{{0, 2}}
	if err := mpi.ReduceLocal([]interval{{1, 5}}, bounds, hull); err != nil {
		log.Fatal(err)
	}
	fmt.Println(bounds)
	// Output: [{0 5}]
}

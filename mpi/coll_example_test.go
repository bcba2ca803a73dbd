package mpi_test

import (
	"fmt"

	"github.com/tandem-mpi/tandem/mpi"
)

// The same slice twice means in place.
func ExampleAllreduce() {
	world := exampleWorld()
	totals := []float64{1.5, 2}
	check(mpi.Allreduce(world, totals, totals, mpi.Sum))
	fmt.Println(totals)
	// Output: [1.5 2]
}

// The ranks first tell each other how much they have.
func ExampleAllgatherv() {
	world := exampleWorld()
	mine := []int32{7, 8, 9}
	counts, total := make([]int, world.Size()), 0
	check(mpi.Allgather(world, []int{len(mine)}, counts))
	for _, n := range counts {
		total += n
	}
	all := make([]int32, total)
	check(mpi.Allgatherv(world, mine, all, counts, nil))
	fmt.Println(all)
	// Output: [7 8 9]
}

// Each start reduces what the buffer holds then.
func ExampleAllreduceInit() {
	world := exampleWorld()
	residual, worst := []float64{0}, []float64{0}
	reduction, err := mpi.AllreduceInit(world, residual, worst, mpi.Max)
	check(err)
	for _, residual[0] = range []float64{0.5, 0.25} {
		request := reduction.Start()
		// Other work goes here.
		check(mpi.WaitAll(request))
		fmt.Println(worst[0])
	}
	// Output:
	// 0.5
	// 0.25
}

package hugepage_test

import (
	"fmt"
	"log"

	"github.com/tandem-mpi/tandem/hugepage"
)

func ExamplePools() {
	pools, err := hugepage.Pools()
	if err != nil {
		log.Fatal(err)
	}
	for _, pool := range pools {
		byNode, err := pool.FreeByNode()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d KiB: %d of %d free, by node %v\n", pool.PageSize>>10, pool.Free, pool.Total, byNode)
	}
}

func ExampleParseMode() {
	mode, err := hugepage.ParseMode("Required")
	fmt.Println(mode, err)
	// Output: required <nil>
}

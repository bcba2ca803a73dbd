package binding_test

import (
	"fmt"
	"log"

	"github.com/tandem-mpi/tandem/binding"
)

func ExampleParseCPUSet() {
	cpus, err := binding.ParseCPUSet("0-3,2048")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cpus.Len(), cpus.Without(binding.NewCPUSet(1)))
	// Output: 5 0,2-3,2048
}

func ExampleDiscover() {
	machine, err := binding.Discover()
	if err != nil {
		log.Fatal(err)
	}
	for _, cache := range machine.Objects(binding.L3Cache) {
		fmt.Printf("CPUs %v share %d MiB\n", cache.CPUs, cache.Size>>20)
	}
}

// Move the whole process to its first core, and back.
func ExampleBindProcess() {
	machine, err := binding.Discover()
	if err != nil {
		log.Fatal(err)
	}
	for _, cpus := range []binding.CPUSet{machine.Objects(binding.Core)[0].CPUs, machine.CPUs()} {
		if err := binding.BindProcess(cpus); err != nil {
			log.Fatal(err)
		}
		now, _ := binding.Affinity()
		fmt.Println(now == cpus)
	}
	// Output:
	// true
	// true
}

func ExampleTopology_Pairs() {
	machine, err := binding.Discover()
	if err != nil {
		log.Fatal(err)
	}
	for a, b := range machine.Pairs(binding.AcrossPackages) {
		fmt.Println("a message from CPU", a, "to CPU", b, "leaves its package")
		break
	}
}

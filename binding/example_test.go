package binding_test

import (
	"fmt"
	"log"
	"syscall"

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

// Put fresh memory on the NUMA node of the first usable CPU.
func ExampleBindMemory() {
	machine, err := binding.Discover()
	if err != nil {
		log.Fatal(err)
	}
	node := machine.Enclosing(binding.NUMANode, binding.NewCPUSet(machine.CPUs().First()))
	if err := binding.ProbeNUMA(); err != nil || node == nil {
		return // the memory goes where the kernel likes
	}
	mem, err := syscall.Mmap(-1, 0, 1<<20, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		log.Fatal(err)
	}
	if err := binding.BindMemory(mem, binding.Policy{Mode: binding.Bind, Nodes: []int{node.ID}}); err != nil {
		log.Fatal(err)
	}
	mem[0] = 1
	if found, err := binding.PageNode(mem); err != nil || found != node.ID {
		fmt.Println("the page is on node", found, err)
	}
	// Output:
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

// Gen writes the sources of the Fortran libraries from the table of the ABI. The
// build scripts run it in tools/libmpi/fortran:
//
//	go run ./gen FOLDER [HEADERS]
//
// FOLDER gets Tandem's own mpif.h, modules and C file. With HEADERS, where
// tools/libmpi/foreign has put its own, it gets the C files for MPICH and Open MPI instead.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

const generated = "Generated from the table of Tandem's ABI. Do not edit.\n"

func main() {
	if len(os.Args) != 2 && len(os.Args) != 3 {
		log.Fatal("usage: gen FOLDER [HEADERS]")
	}
	t, err := table.Read("../table")
	check(err)
	write := func(name, text string) { check(os.WriteFile(filepath.Join(os.Args[1], name), []byte(text), 0o666)) }
	all := routinesOf(t)
	if len(os.Args) == 2 {
		write("mpif.h", mpifHeader(t, all))
		write("types.f90", typesModule())
		write("mpi.f90", mpiModule(t, all))
		write("mpi_f08.f90", f08Module(t, all))
		write("extension.f90", extensionModules(t))
		write("mpif-ext.h", "! The MPIX_ names are in mpif.h.\n")
		write("standard.c", standardLibrary(all))
		return
	}
	for abi, library := range map[string]func([]routine, []fint) string{"mpich": mpichLibrary, "openmpi": openMPILibrary} {
		header, err := os.ReadFile(filepath.Join(os.Args[2], abi, "mpi.h"))
		check(err)
		write(abi+".c", library(all, fintsOf(string(header))))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Gen writes the sources of the Fortran libraries from the table of the ABI. The
// build scripts run it in tools/libmpi/fortran:
//
//	go run ./gen FOLDER
//
// FOLDER gets one C file for each ABI, and Tandem's own mpif.h and modules.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

const generated = "Generated from the table of Tandem's ABI. Do not edit.\n"

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gen FOLDER")
	}
	files, err := generate("../table")
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), []byte(text), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the text of each file, by its name.
func generate(dir string) (map[string]string, error) {
	t, err := table.Read(dir)
	if err != nil {
		return nil, err
	}
	all := routinesOf(t)
	files := map[string]string{
		"mpif.h":      mpifHeader(t),
		"types.f90":   typesModule(),
		"mpi.f90":     mpiModule(t, all),
		"mpi_f08.f90": f08Module(t, all),
		"standard.c":  standardLibrary(all),
	}
	return files, nil
}

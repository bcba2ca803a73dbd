// Gen writes the regular part of the layers that have other MPIs' ABIs. The script
// build runs it in tools/libmpi/foreign:
//
//	go run ./gen FOLDER
//
// FOLDER/mpich and FOLDER/openmpi each get these files:
//
//	mpi.h       that ABI's header
//	standard.h  the standard ABI under other names, and the conversions of constants
//	tables.c    the predefined handles, and the rest of those conversions
//	short.c     the functions whose cost matters
//	long.c      the other functions, which are not worth optimizing
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

const generated = "// Code generated from tools/libmpi/table. DO NOT EDIT.\n\n"

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gen FOLDER")
	}
	for _, name := range []string{"mpich", "openmpi"} {
		if err := generate(name, filepath.Join(os.Args[1], name)); err != nil {
			log.Fatal(err)
		}
	}
}

func generate(name, folder string) error {
	t, err := table.Read("../table")
	if err != nil {
		return err
	}
	a, err := readABI(name, t)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	short, long, err := a.functions()
	if err != nil {
		return err
	}
	files := map[string]string{"mpi.h": a.header(), "standard.h": a.standardHeader(), "tables.c": a.tables(), "short.c": short, "long.c": long}
	for file, text := range files {
		if err := os.WriteFile(filepath.Join(folder, file), []byte(generated+text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// Gen writes what follows from the table of the ABI. It runs in tools/libmpi/internal/gen.
package main

import (
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

//go:generate go run .

const (
	generated = "// Code generated from tools/libmpi/table. DO NOT EDIT.\n\n"
	library   = "../../"
	abi       = "../abi/"
)

func main() {
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the text of each generated file, by its path.
func generate() (map[string]string, error) {
	t, err := table.Read(library + "table")
	if err != nil {
		return nil, err
	}
	signatures, err := readSignatures(abi)
	if err != nil {
		return nil, err
	}
	local, err := readHeaders()
	if err != nil {
		return nil, err
	}
	files := map[string]string{abi + "constants_gen.go": goConstants(t)}
	for _, c := range t.Exported() {
		if files[abi+c.Name+"_gen.go"], err = dispatch(c, signatures); err != nil {
			return nil, err
		}
	}
	for name, s := range signatures {
		if !s.used {
			return nil, fmt.Errorf("%s is named like an implementation, but the table has no such function", name)
		}
	}
	for name, text := range files {
		formatted, err := format.Source([]byte(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		files[name] = string(formatted)
	}
	for name, text := range map[string]string{"mpi.h": header(t), "mpi-ext.h": extensionHeader(t)} {
		// C89 has no comments that start with two slashes.
		files[library+"include/"+name] = strings.Replace(text, generated, "/*"+strings.TrimSpace(generated)[2:]+" */\n", 1)
	}
	files[library+"exports.c"] = exports(t, local)
	files[library+"../../docs/c-functions.md"] = page(t, func(f table.Function) bool {
		name, _ := implementation(f, signatures)
		return name != "" || hook(local, "local_", f) != ""
	})
	return files, nil
}

// readHeaders returns the text of the library's own headers.
func readHeaders() (all string, err error) {
	files, _ := filepath.Glob(library + "*.h") // fails only for a bad pattern
	for _, name := range files {
		text, err := os.ReadFile(name)
		if err != nil {
			return "", err
		}
		all += string(text)
	}
	return all, nil
}

const pageStart = `<!-- Generated from tools/libmpi/table. Do not edit. -->
# C functions

Every function of the ABI exists in [the C library](c.md). Names here drop ` + "`MPI_`" + `, and each stands for its
` + "`PMPI_`" + ` twin and its large-count form too. One that is unsupported raises ` + "`MPI_ERR_UNSUPPORTED_OPERATION`" + `.
`

func page(t table.Table, works func(table.Function) bool) string {
	var b strings.Builder
	b.WriteString(pageStart)
	for _, c := range t.Chapters {
		names := map[bool][]string{}
		for _, f := range c.Functions {
			if !f.Large {
				names[works(f)] = append(names[works(f)], "`"+f.Name+"`")
			}
		}
		fmt.Fprintf(&b, "\n## %s\n\n| State | Functions |\n|---|---|\n", goName("", c.Name))
		if list := names[true]; list != nil {
			fmt.Fprintf(&b, "| works | %s |\n", strings.Join(list, ", "))
		}
		if list := names[false]; list != nil {
			fmt.Fprintf(&b, "| unsupported | %s |\n", strings.Join(list, ", "))
		}
	}
	b.WriteString("\n## Extension\n\n`mpi-ext.h` has the functions of [ULFM](failures.md) and of [regions](debugging.md#regions), whose names start with `MPIX_`:\n")
	var names []string
	for _, f := range t.Extension.Functions {
		names = append(names, "`"+f.Name+"`")
	}
	return b.String() + strings.Join(names, ", ") + ".\n"
}

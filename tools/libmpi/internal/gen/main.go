// Gen writes what follows from the table of the ABI. It runs in tools/libmpi/internal/gen.
package main

import (
	"fmt"
	"go/format"
	"log"
	"os"
	"strings"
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
	t, err := readTable(library + "table")
	if err != nil {
		return nil, err
	}
	signatures, err := readSignatures(abi)
	if err != nil {
		return nil, err
	}
	local, err := os.ReadFile(library + "local.h")
	if err != nil {
		return nil, err
	}
	files := map[string]string{abi + "constants_gen.go": t.goConstants()}
	for _, c := range t.chapters {
		if files[abi+c.name+"_gen.go"], err = c.dispatch(signatures); err != nil {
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
	// C89 has no comments that start with two slashes.
	files[library+"include/mpi.h"] = strings.Replace(t.header(), generated, "/*"+strings.TrimSpace(generated)[2:]+" */\n", 1)
	files[library+"exports.c"] = t.exports(string(local))
	files[library+"../../docs/c-functions.md"] = t.page(func(f function) bool {
		name, _ := implementation(f, signatures)
		return name != "" || strings.Contains(string(local), " local_"+f.name+"(")
	})
	return files, nil
}

const pageStart = `<!-- Generated from tools/libmpi/table. Do not edit. -->
# C functions

Every function of the ABI exists in [the C library](c.md). Names here drop ` + "`MPI_`" + `, and each stands for its
` + "`PMPI_`" + ` twin and its large-count form too. One that is unsupported raises ` + "`MPI_ERR_UNSUPPORTED_OPERATION`" + `.
`

func (t table) page(works func(function) bool) string {
	var b strings.Builder
	b.WriteString(pageStart)
	for _, c := range t.chapters {
		names := map[bool][]string{}
		for _, f := range c.functions {
			if !f.large {
				names[works(f)] = append(names[works(f)], "`"+f.name+"`")
			}
		}
		fmt.Fprintf(&b, "\n## %s\n\n| State | Functions |\n|---|---|\n", goName("", c.name))
		if list := names[true]; list != nil {
			fmt.Fprintf(&b, "| works | %s |\n", strings.Join(list, ", "))
		}
		if list := names[false]; list != nil {
			fmt.Fprintf(&b, "| unsupported | %s |\n", strings.Join(list, ", "))
		}
	}
	return b.String()
}

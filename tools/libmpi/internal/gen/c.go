package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

const headerStart = `/* The MPI 5.0 standard ABI, as Tandem provides it. */
#ifndef MPI_H_ABI
#define MPI_H_ABI

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef intptr_t MPI_Aint;
typedef int64_t MPI_Offset;
typedef int64_t MPI_Count;
typedef struct {
	int MPI_SOURCE, MPI_TAG, MPI_ERROR;
	int MPI_internal[5];
} MPI_Status;

/* The standard ABI leaves these out, with the _c2f and _f2c functions. */
typedef int MPI_Fint;
typedef MPI_Status MPI_F08_status;
extern MPI_Fint *MPI_F_STATUS_IGNORE, *MPI_F_STATUSES_IGNORE;
extern MPI_F08_status *MPI_F08_STATUS_IGNORE, *MPI_F08_STATUSES_IGNORE;

`

const declarationsEnd = `
#ifdef __cplusplus
}
#endif
`

func header(t table.Table) string {
	var b strings.Builder
	b.WriteString(generated + headerStart)
	for _, name := range table.HandleTypes {
		fmt.Fprintf(&b, "typedef struct MPI_ABI_%s *MPI_%[1]s;\n", name)
	}
	for _, name := range table.ToolTypes {
		fmt.Fprintf(&b, "typedef struct MPI_ABI_T_%s *MPI_T_%[1]s;\n", name)
	}
	for i, c := range t.Constants {
		first, last := i == 0 || t.Constants[i-1].Kind != c.Kind, i == len(t.Constants)-1 || t.Constants[i+1].Kind != c.Kind
		enum, isEnum := strings.CutPrefix(c.Kind, "enum")
		if first {
			b.WriteString("\n")
		}
		switch {
		case c.Kind == "macro":
			fmt.Fprintf(&b, "#define %s %s\n", c.Name, c.Value)
		case !isEnum:
			fmt.Fprintf(&b, "#define %s ((%s)%s)\n", c.Name, table.CType(c.Kind), c.Value)
		default:
			start, end := "enum {\n", "\n};\n"
			if enum != "" {
				start, end = "typedef enum MPI_"+enum[1:]+" {\n", "\n} MPI_"+enum[1:]+";\n"
			}
			if !first {
				start = ""
			}
			if !last {
				end = ",\n"
			}
			fmt.Fprintf(&b, "%s\t%s = %s%s", start, c.Name, c.Value, end)
		}
	}
	b.WriteString("\n")
	for _, f := range t.Callbacks {
		fmt.Fprintf(&b, "typedef %s;\n", f.Prototype("MPI_"+f.Name))
		if name, ok := strings.CutSuffix(f.Name, "_errhandler_function"); ok {
			fmt.Fprintf(&b, "typedef MPI_%s MPI_%s_errhandler_fn;\n", f.Name, name)
		}
	}
	for _, c := range t.Chapters {
		fmt.Fprintf(&b, "\n/* %s */\n", c.Name)
		for _, f := range c.Functions {
			fmt.Fprintf(&b, "%s;\n%s;\n", f.Prototype("MPI_"+f.Name), f.Prototype("PMPI_"+f.Name))
		}
	}
	return b.String() + declarationsEnd + forMPI4Py(t) + "#endif\n"
}

const mpi4pyStart = `
/* mpi4py expects ULFM only of Open MPI. Unless it is told otherwise, it agrees and shrinks by plain
   collectives, which a dead rank fails. A build for any library of this ABI must do without. */
#if defined(__PYX_HAVE__mpi4py__MPI) && !defined(PYMPIABI)
#include "mpi-ext.h"
`

func forMPI4Py(t table.Table) string {
	text := mpi4pyStart
	for _, c := range t.ExtensionConstants {
		text += fmt.Sprintf("#define PyMPI_HAVE_%s 1\n", c.Name)
	}
	for _, f := range t.Extension.Functions {
		if strings.HasPrefix(f.Name, "Comm_") {
			text += fmt.Sprintf("#define PyMPI_HAVE_%s 1\n", f.Symbol())
		}
	}
	return text + "#endif\n"
}

const extensionStart = `/* User-level failure mitigation (ULFM) and named regions, as Tandem provides them. */
#ifndef MPI_EXT_H
#define MPI_EXT_H

#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

`

func extensionHeader(t table.Table) string {
	var b strings.Builder
	b.WriteString(generated + extensionStart)
	for _, c := range t.ExtensionConstants {
		fmt.Fprintf(&b, "#define %s %s\n", c.Name, c.Value)
	}
	b.WriteString("\n")
	for _, f := range t.Extension.Functions {
		fmt.Fprintf(&b, "%s;\n%s;\n", f.Prototype(f.Symbol()), f.Prototype("P"+f.Symbol()))
	}
	return b.String() + declarationsEnd + "#endif\n"
}

// exports defines each PMPI_ function, and its MPI_ name as a weak alias that a
// profiler can replace. Its Tandem_ name is for the libraries with other ABIs, which
// define the first two themselves. local is the text of the library's own headers.
func exports(t table.Table, local string) string {
	var b strings.Builder
	b.WriteString(generated + "#include \"local.h\"\n\n")
	for _, c := range t.Exported() {
		for _, f := range c.Functions {
			passed := passed(f)
			names := table.Join(passed[:len(passed)-min(len(f.Returns), 1)], func(p table.Param) string { return p.Name })
			words := cmp.Or(table.Join(passed, func(p table.Param) string { return "(word)" + p.Name }), "0")
			body := fmt.Sprintf("return ENTER(%d, %s);", f.ID, words)
			switch whole, quick := hook(local, "local_", f), hook(local, "quick_", f); {
			case whole != "":
				body = fmt.Sprintf("return %s(%s);", whole, names)
			case quick != "" && f.Returns != "":
				body = fmt.Sprintf("%s result[1]; if (!%s(%s, result)) ENTER(%d, %s); return *result;", table.CType(f.Returns), quick, names, f.ID, words)
			case quick != "":
				body = fmt.Sprintf("if (%s(%s)) return MPI_SUCCESS; %s", quick, names, body)
			case f.Returns != "":
				body = fmt.Sprintf("%s result[1]; ENTER(%d, %s); return *result;", table.CType(f.Returns), f.ID, words)
			}
			fmt.Fprintf(&b, "%s { %s }\n#pragma weak %s = P%[3]s\n#pragma weak Tandem_%s = P%[3]s\n", f.Prototype("P"+f.Symbol()), body, f.Symbol(), f.Name)
		}
	}
	return b.String()
}

// hook returns the function or macro with that prefix that the headers have for f, if any.
// It is named as an implementation is, so it also serves the large-count form and any alias.
func hook(headers, prefix string, f table.Function) string {
	if strings.Contains(headers, " "+prefix+f.Serves+"(") {
		return prefix + f.Serves
	}
	return ""
}

// passed returns what C hands to Go: the parameters, and a place for the result.
func passed(f table.Function) []table.Param {
	list := slices.DeleteFunc(slices.Clone(f.Params), func(p table.Param) bool { return p.Base == "..." })
	if f.Returns != "" {
		list = append(list, table.Param{Base: f.Returns, Suffix: "*", Name: "result"})
	}
	return list
}

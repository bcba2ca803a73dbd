package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

const headerStart = `#ifndef MPI_H_FOREIGN
#define MPI_H_FOREIGN
#include <stdint.h>
#pragma GCC visibility push(default)

%stypedef intptr_t MPI_Aint;
typedef int64_t MPI_Offset, MPI_Count;
typedef int MPI_Fint, MPI_T_cb_safety, MPI_T_source_order;
typedef MPI_Status MPI_F08_status;
extern MPI_Fint *MPI_F_STATUS_IGNORE, *MPI_F_STATUSES_IGNORE;
extern MPI_F08_status *MPI_F08_STATUS_IGNORE, *MPI_F08_STATUSES_IGNORE;
`

// removed are the functions of layer/removed.c.
var removed = []string{
	"Address(const void *, MPI_Aint *)",
	"Errhandler_create(MPI_Comm_errhandler_function *, MPI_Errhandler *)",
	"Errhandler_get(MPI_Comm, MPI_Errhandler *)",
	"Errhandler_set(MPI_Comm, MPI_Errhandler)",
	"Type_extent(MPI_Datatype, MPI_Aint *)",
	"Type_hindexed(int, const int[], const MPI_Aint[], MPI_Datatype, MPI_Datatype *)",
	"Type_hvector(int, int, MPI_Aint, MPI_Datatype, MPI_Datatype *)",
	"Type_lb(MPI_Datatype, MPI_Aint *)",
	"Type_struct(int, const int[], const MPI_Aint[], const MPI_Datatype[], MPI_Datatype *)",
	"Type_ub(MPI_Datatype, MPI_Aint *)",
}

func (a *abi) header() string {
	var b strings.Builder
	fmt.Fprintf(&b, headerStart, a.types)
	for _, name := range table.ToolTypes {
		fmt.Fprintf(&b, "typedef struct MPI_ABI_T_%s *MPI_T_%[1]s;\n", name)
	}
	define := func(kind, name string, value any) {
		if kind == "" || kind == "macro" || strings.HasPrefix(kind, "enum") {
			fmt.Fprintf(&b, "#define %s (%v)\n", name, value)
		} else {
			fmt.Fprintf(&b, "#define %s ((%s)%v)\n", name, table.CType(kind), value)
		}
	}
	for _, c := range a.constants {
		if !isHandle(c.kind) {
			define(a.standard[c.name].Kind, c.name, c.value)
			continue
		}
		if c.object != "" {
			fmt.Fprintf(&b, "extern char %s[];\n", c.object)
		}
		define(c.kind, c.name, cmp.Or(c.object, fmt.Sprint(c.value)))
		define("", "TANDEM_FINT_"+shortName(c.name), c.value)
	}
	for _, c := range a.Constants {
		if _, differs := a.find(c.Name); !differs {
			define(c.Kind, c.Name, c.Value)
		}
	}
	for _, f := range a.Callbacks {
		fmt.Fprintf(&b, "typedef %s;\n", f.Prototype("MPI_"+f.Name))
	}
	for _, f := range a.Functions() {
		fmt.Fprintf(&b, "%s;\n%s;\n", foreign(f).Prototype(f.Symbol()), foreign(f).Prototype("P"+f.Symbol()))
	}
	for _, prototype := range removed {
		fmt.Fprintf(&b, "int MPI_%s;\nint PMPI_%[1]s;\n", prototype)
	}
	return b.String() + "#pragma GCC visibility pop\n#endif\n"
}

// foreign returns f as the foreign ABIs have it: their partitioned calls always have large counts.
func foreign(f table.Function) table.Function {
	if f.Name == "Psend_init" || f.Name == "Precv_init" {
		f.Name, f.Params = f.Name+"_c", slices.Clone(f.Params)
		f.Params[2].Base = "Count"
	}
	return f
}

func isCallback(base string) bool { return strings.Contains(base, "_function") }

// standardParam returns p in the types that the layers have for the standard ABI.
func standardParam(p table.Param) table.Param {
	switch {
	case isHandle(p.Base):
		p.Base = "handle"
	case p.Base == "Status":
		p.Base = "struct status"
	case isCallback(p.Base):
		p.Base, p.Suffix = "void", "*"
	}
	return p
}

func (a *abi) standardHeader() string {
	var b strings.Builder
	for _, c := range a.Constants {
		fmt.Fprintf(&b, "#define STD_%s (%s)\n", shortName(c.Name), c.Value)
	}
	for _, f := range a.Functions() {
		params := table.Join(f.Params, func(p table.Param) string { return standardParam(p).Declaration() })
		returns := table.CType(standardParam(table.Param{Base: cmp.Or(f.Returns, "int")}).Base)
		fmt.Fprintf(&b, "__attribute__((visibility(\"default\"))) %s Tandem_%s(%s);\n", returns, f.Name, cmp.Or(params, "void"))
	}
	b.WriteString("\n#pragma GCC visibility push(hidden)\n")
	for _, f := range a.Functions() {
		if a.byHand["P"+f.Symbol()] {
			b.WriteString(f.Prototype("plain_"+f.Name) + ";\n")
		}
	}
	for _, domain := range a.domains {
		inline, _ := a.conversions(domain)
		b.WriteString(inline)
	}
	return b.String() + "#pragma GCC visibility pop\n"
}

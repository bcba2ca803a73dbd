package main

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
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

`

const headerEnd = `
#ifdef __cplusplus
}
#endif
#endif
`

var (
	handleTypes = strings.Fields("Comm Datatype Errhandler File Group Info Message Op Request Session Win")
	toolTypes   = strings.Fields("enum cvar_handle pvar_handle pvar_session event_registration event_instance")
)

func cType(base string) string {
	if unicode.IsUpper(rune(base[0])) {
		return "MPI_" + base
	}
	return base
}

func (p param) declaration() string {
	brackets := strings.TrimLeft(p.suffix, "*")
	text := strings.TrimSpace(cType(p.base) + " " + strings.TrimSuffix(p.suffix, brackets) + p.name + brackets)
	if p.readOnly {
		return "const " + text
	}
	return text
}

func join[T any](list []T, text func(T) string) string {
	parts := make([]string, len(list))
	for i, item := range list {
		parts[i] = text(item)
	}
	return strings.Join(parts, ", ")
}

func (f function) prototype(name string) string {
	return fmt.Sprintf("%s %s(%s)", cType(cmp.Or(f.returns, "int")), name, cmp.Or(join(f.params, param.declaration), "void"))
}

func (t table) header() string {
	var b strings.Builder
	b.WriteString(generated + headerStart)
	for _, name := range handleTypes {
		fmt.Fprintf(&b, "typedef struct MPI_ABI_%s *MPI_%[1]s;\n", name)
	}
	for _, name := range toolTypes {
		fmt.Fprintf(&b, "typedef struct MPI_ABI_T_%s *MPI_T_%[1]s;\n", name)
	}
	for i, c := range t.constants {
		first, last := i == 0 || t.constants[i-1].kind != c.kind, i == len(t.constants)-1 || t.constants[i+1].kind != c.kind
		enum, isEnum := strings.CutPrefix(c.kind, "enum")
		if first {
			b.WriteString("\n")
		}
		switch {
		case c.kind == "macro":
			fmt.Fprintf(&b, "#define %s %s\n", c.name, c.value)
		case !isEnum:
			fmt.Fprintf(&b, "#define %s ((%s)%s)\n", c.name, cType(c.kind), c.value)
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
			fmt.Fprintf(&b, "%s\t%s = %s%s", start, c.name, c.value, end)
		}
	}
	b.WriteString("\n")
	for _, f := range t.callbacks {
		fmt.Fprintf(&b, "typedef %s;\n", f.prototype("MPI_"+f.name))
		if name, ok := strings.CutSuffix(f.name, "_errhandler_function"); ok {
			fmt.Fprintf(&b, "typedef MPI_%s MPI_%s_errhandler_fn;\n", f.name, name)
		}
	}
	for _, c := range t.chapters {
		fmt.Fprintf(&b, "\n/* %s */\n", c.name)
		for _, f := range c.functions {
			fmt.Fprintf(&b, "%s;\n%s;\n", f.prototype("MPI_"+f.name), f.prototype("PMPI_"+f.name))
		}
	}
	return b.String() + headerEnd
}

// exports defines each PMPI_ function, and its MPI_ name as a weak alias that a
// profiler can replace. local is the text of local.h.
func (t table) exports(local string) string {
	var b strings.Builder
	b.WriteString(generated + "#include \"local.h\"\n\n")
	for _, c := range t.chapters {
		for _, f := range c.functions {
			passed := f.passed()
			names := join(passed[:len(passed)-min(len(f.returns), 1)], func(p param) string { return p.name })
			words := cmp.Or(join(passed, func(p param) string { return "(word)" + p.name }), "0")
			body := fmt.Sprintf("return ENTER(%d, %s);", f.id, words)
			switch {
			case strings.Contains(local, " local_"+f.name+"("):
				body = fmt.Sprintf("return local_%s(%s);", f.name, names)
			case strings.Contains(local, " quick_"+f.name+"("):
				body = fmt.Sprintf("if (quick_%s(%s)) return MPI_SUCCESS; %s", f.name, names, body)
			case f.returns != "":
				body = fmt.Sprintf("%s result[1]; ENTER(%d, %s); return *result;", cType(f.returns), f.id, words)
			}
			fmt.Fprintf(&b, "%s { %s }\n#pragma weak MPI_%s = PMPI_%[3]s\n", f.prototype("PMPI_"+f.name), body, f.name)
		}
	}
	return b.String()
}

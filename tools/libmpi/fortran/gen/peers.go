package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

// The libraries of other MPIs also hold what gfortran has compiled their modules to.
// These are its names and layouts, so that no Fortran compiler is needed here.

// everySpelling suits any compiler's way of naming an external procedure.
func everySpelling(name string) []string {
	return []string{strings.ToUpper(name), strings.ToLower(name), gfortran(name), gfortran(name) + "_"}
}

func inModule(module, name string) string { return "__" + module + "_MOD_" + strings.ToLower(name) }

// A fint is a predefined handle with its value in Fortran.
type fint struct{ name, kind, value string }

var fintLines = regexp.MustCompile(`(?m)^#define (\w+) \(\(MPI_(\w+)\).*\n#define TANDEM_FINT_\w+ (.+)$`)

// fintsOf reads the header that tools/libmpi/foreign generates for an ABI.
func fintsOf(header string) (all []fint) {
	for _, m := range fintLines.FindAllStringSubmatch(header, -1) {
		all = append(all, fint{m[1], m[2], m[3]})
	}
	return all
}

// derivedType defines what module has for a type that home declares, given as Mpi_comm.
// Its size is that of a handle, a pointer or a status.
func (l *library) derivedType(module, home, name, like string) {
	unique := home + "_" + name
	var hash uint32
	for _, c := range []byte(unique) {
		hash = hash*65599 + uint32(c)
	}
	prefix := "__" + module + "_MOD_"
	cType := map[string]string{"handle": "MPI_Fint", "pointer": "void *", "status": "MPI_Status"}[like]
	fmt.Fprintf(l, "%s %s__def_init_%s;\n", cType, prefix, unique)
	fmt.Fprintf(l, "struct vtab %s__vtab_%s = {%d, sizeof(%s), NULL, &%[1]s__def_init_%[2]s, f_copy_%[5]s};\n", prefix, unique, hash%100_000_000, cType, like)
	l.export("f_copy_"+like, prefix+"__copy_"+unique)
}

func (l *library) handleTypes(module string) {
	for _, kind := range table.HandleTypes {
		l.derivedType(module, module, "Mpi_"+strings.ToLower(kind), "handle")
	}
	l.derivedType(module, module, "Mpi_status", "status")
}

func (l *library) pointerTypes(module string) {
	l.derivedType(module, "__iso_c_binding", "C_ptr", "pointer")
	l.derivedType(module, "__iso_c_binding", "C_funptr", "pointer")
}

func (l *library) f08Callbacks() {
	for _, p := range predefinedCallbacks {
		l.export(p.function, inModule("mpi_f08_callbacks", "MPI_"+p.name))
	}
}

// eachSize calls do with the function and each name in a list like "4:i,r 8:d".
func eachSize(list string, do func(function, name string)) {
	for group := range strings.FieldsSeq(list) {
		bytes, names, _ := strings.Cut(group, ":")
		for name := range strings.SplitSeq(names, ",") {
			do("f_sizeof_"+bytes, name)
		}
	}
}

package main

import (
	"fmt"
	"strings"
)

// A library is the C source of one ABI's Fortran library.
type library struct {
	strings.Builder
	aliases strings.Builder
	// spellings returns the linker's names of a routine of mpif.h, given as MPI_Send.
	spellings func(name string) []string
}

// gfortran returns the linker's name of an external procedure.
func gfortran(name string) string { return strings.ToLower(name) + "_" }

// newLibrary starts a library. prelude is what the header of its ABI needs from the generator.
func newLibrary(abi, prelude string, spellings func(string) []string) *library {
	l := &library{spellings: spellings}
	fmt.Fprintf(l, "// %s#include \"%s.h\"\n%s\n#include \"binding.h\"\n\n", generated, abi, prelude)
	return l
}

// export gives a C function names. The assembler takes thousands far faster than the compiler.
func (l *library) export(function string, names ...string) {
	for _, name := range names {
		fmt.Fprintf(&l.aliases, "\t\".weak %s; .set %[1]s, %s\\n\"\n", name, function)
	}
}

// exportOld exports a routine of mpif.h, given as MPI_Send, and its twin for profilers.
func (l *library) exportOld(function, name string) {
	l.export(function, l.spellings(name)...)
	l.export(function, l.spellings("P"+name)...)
}

// add defines r, and exports it for mpif.h and the module mpi.
func (l *library) add(r routine) {
	if !byHand.MatchString(r.name) {
		l.WriteString(r.definition())
	}
	switch symbol := r.prefix + r.name; {
	case r.large:
	case r.find("buffer_addr") >= 0:
		name, definition := r.dropsAddress()
		l.WriteString(definition)
		l.exportOld(name, symbol)
	case r.find("baseptr") >= 0:
		l.exportOld(r.body(), symbol+"_cptr")
		fallthrough
	default:
		l.exportOld(r.body(), symbol)
	}
}

// withDescriptors returns the function that serves r where buffers are descriptors of a kind.
func (l *library) withDescriptors(r routine, kind string) string {
	if !r.has(choice) {
		return r.body()
	}
	name, definition := r.takesDescriptors(kind)
	l.WriteString(definition)
	return name
}

// A predefined is a callback that MPI provides.
type predefined struct{ name, callback, function string }

var predefinedCallbacks = []predefined{
	{"NULL_COPY_FN", "Copy_function", "f_null_copy"},
	{"DUP_FN", "Copy_function", "f_dup_integer"},
	{"NULL_DELETE_FN", "Delete_function", "f_null_delete"},
	{"COMM_NULL_COPY_FN", "Comm_copy_attr_function", "f_null_copy"},
	{"COMM_DUP_FN", "Comm_copy_attr_function", "f_dup"},
	{"COMM_NULL_DELETE_FN", "Comm_delete_attr_function", "f_null_delete"},
	{"TYPE_NULL_COPY_FN", "Type_copy_attr_function", "f_null_copy"},
	{"TYPE_DUP_FN", "Type_copy_attr_function", "f_dup"},
	{"TYPE_NULL_DELETE_FN", "Type_delete_attr_function", "f_null_delete"},
	{"WIN_NULL_COPY_FN", "Win_copy_attr_function", "f_null_copy"},
	{"WIN_DUP_FN", "Win_copy_attr_function", "f_dup"},
	{"WIN_NULL_DELETE_FN", "Win_delete_attr_function", "f_null_delete"},
	{"CONVERSION_FN_NULL", "Datarep_conversion_function", "f_null_conversion"},
	{"CONVERSION_FN_NULL_C", "Datarep_conversion_function_c", "f_null_conversion"},
}

// source adds what mpif.h has beside the table in every ABI, and returns the whole.
func (l *library) source() string {
	for _, p := range predefinedCallbacks {
		l.exportOld(p.function, "MPI_"+p.name)
	}
	for name := range strings.FieldsSeq("F_sync_reg Address Type_extent Type_hindexed Type_hvector Type_lb Type_struct Type_ub") {
		l.exportOld("f_"+name, "MPI_"+name)
	}
	for verb := range strings.FieldsSeq("create get set") {
		l.exportOld("f_Comm_"+verb+"_errhandler", "MPI_Errhandler_"+verb)
	}
	return l.String() + "\n__asm__(\n" + l.aliases.String() + ");\n"
}

func standardLibrary(all []routine) string {
	l := newLibrary("standard", "", func(name string) []string {
		return []string{gfortran(name), gfortran(name) + "_"} // the second for -ff2c and -fsecond-underscore
	})
	for _, r := range all {
		l.add(r)
		switch name := r.specific(); {
		case r.bindsC():
			l.export(l.withDescriptors(r, "cfi"), name, "P"+name)
		case r.inF08():
			l.export(l.withDescriptors(r, "native"), gfortran(name), gfortran("P"+name))
		}
	}
	l.export(syncReg.body(), syncReg.specific(), "P"+syncReg.specific())
	l.export("f_Sizeof", gfortran(sizeofSpecific), gfortran("P"+sizeofSpecific))
	return l.source()
}

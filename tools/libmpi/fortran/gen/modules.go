package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

const sizeofSpecific = "MPI_Sizeof_fts"

var (
	twins       = []string{"", "P"}
	numberTypes = map[string]string{"int": "integer", "Fint": "integer", "Aint": "integer(8)", "Count": "integer(8)", "Offset": "integer(8)", "double": "real(8)"}
)

// typesModule has what both modules share, so that a program may use both.
func typesModule() string {
	var s, procedures source
	s.WriteString("! " + generated)
	s.line("module mpi_abi_types")
	s.line("implicit none")
	s.line("type, bind(C) :: MPI_Status")
	s.line("integer :: MPI_SOURCE, MPI_TAG, MPI_ERROR")
	s.line("integer, private :: internal(5)")
	s.line("end type")
	for _, kind := range table.HandleTypes {
		s.line("type, bind(C) :: MPI_%s; integer :: MPI_VAL; end type", kind)
		for _, op := range []struct{ name, sign string }{{"equal", "=="}, {"unequal", "/="}} {
			name := op.name + "_" + kind
			s.line("interface operator(%s); module procedure %s; end interface", op.sign, name)
			s.line("private %s", name)
			procedures.line("elemental logical function %s(a, b)", name)
			procedures.line("type(MPI_%s), intent(in) :: a, b", kind)
			procedures.line("%s = a%%MPI_VAL %s b%%MPI_VAL", name, op.sign)
			procedures.line("end function")
		}
	}
	for _, twin := range twins {
		s.line("interface %sMPI_Sizeof", twin)
		s.line("subroutine %s%s(x, size, ierror)", twin, sizeofSpecific)
		s.line("type(*), intent(in) :: x(..)")
		s.line("integer, intent(out) :: size")
		s.line("integer, optional, intent(out) :: ierror")
		s.line("end subroutine")
		s.line("end interface")
	}
	s.line("contains")
	s.WriteString(procedures.String())
	s.line("end module")
	return s.String()
}

func (s *source) startModule(name string, t table.Table, b binding) {
	s.WriteString("! " + generated)
	s.line("module %s", name)
	s.line("use, intrinsic :: iso_c_binding, only: c_ptr")
	s.line("use mpi_abi_types")
	s.line("implicit none")
	s.constants(t, b)
	s.sentinels(b)
}

// mpiModule declares no generic that it need not: a specific routine also takes an array
// of another rank, or an element of one, as programs for mpif.h expect.
func mpiModule(t table.Table, all []routine) string {
	var s source
	s.startModule("mpi", t, useMPI)
	s.predefinedCallbacks(useMPI)
	for _, twin := range twins {
		for _, r := range append(all, syncReg) {
			switch name := twin + r.prefix + r.name; {
			case r.large:
			case r.find("baseptr") >= 0:
				s.line("interface %s", name)
				s.declare(r, name, style{binding: useMPI})
				s.declare(r, name+"_cptr", style{binding: useMPI, pointers: true})
				s.line("end interface")
			default:
				s.line("interface")
				s.declare(r, name, style{binding: useMPI})
				s.line("end interface")
			}
		}
	}
	s.line("end module")
	return s.String()
}

func f08Module(t table.Table, all []routine) string {
	var s source
	s.startModule("mpi_f08", t, useF08)
	s.line("abstract interface")
	for _, f := range t.Callbacks {
		if r := routineOf(f); r.inF08() && !onlyInC.MatchString(r.name) {
			s.declareCallback(r)
		}
	}
	s.line("end interface")
	s.predefinedCallbacks(useF08)
	for _, twin := range twins {
		var small routine
		for _, r := range append(all, syncReg) {
			if !r.large {
				small = r
			}
			generic := r.generic
			switch {
			case !r.inF08():
				continue
			case r.large && r.has(callback): // procedures tell no specifics apart
				generic = r.name
			case r.large && slices.EqualFunc(r.args, small.args, func(a, b arg) bool { return numberTypes[a.Base] == numberTypes[b.Base] }):
				continue // addresses and counts are of one kind
			}
			s.line("interface %s", twin+r.prefix+generic)
			s.declare(r, twin+r.specific(), style{binding: useF08, pointers: true})
			s.line("end interface")
		}
	}
	s.line("end module")
	return s.String()
}

// extensionModules are where Open MPI keeps the MPIX_ names, which the main modules have here.
func extensionModules(t table.Table) string {
	var s source
	names := table.Join(t.ExtensionConstants, func(c table.Constant) string { return c.Name }) + ", " +
		table.Join(t.Extension.Functions, func(f table.Function) string { return f.Symbol() + ", P" + f.Symbol() })
	s.WriteString("! " + generated)
	for _, module := range []string{"mpi", "mpi_f08"} {
		s.line("module %s_ext; use %[1]s, only: %s; end module", module, names)
	}
	return s.String()
}

// A style is how an interface declares arguments.
type style struct {
	binding  binding
	pointers bool // addresses are C_PTRs
}

func (s *source) declare(r routine, name string, st style) {
	unit, dummies, suffix := "subroutine", table.Join(r.args, func(a arg) string { return a.Name }), ""
	if r.hasIerror() {
		dummies = strings.TrimPrefix(dummies+", ierror", ", ")
	}
	if r.returns != "" {
		unit = numberTypes[r.returns] + " function"
	}
	if st.binding == useF08 && r.bindsC() {
		suffix = fmt.Sprintf(" bind(C, name=%q)", name)
	}
	s.line("%s %s(%s)%s", unit, name, dummies, suffix)
	s.line("import")
	for _, a := range r.args {
		s.dummy(r, a, st)
	}
	if r.hasIerror() {
		s.line("%s :: ierror", map[binding]string{useMPI: "integer", useF08: "integer, optional, intent(out)"}[st.binding])
	}
	s.line("end")
}

func (s *source) declareCallback(r routine) {
	dummies := table.Join(r.args, func(a arg) string { return a.Name })
	if r.returns == "int" {
		dummies += ", ierror"
	}
	s.line("subroutine MPI_%s(%s)", r.name, dummies)
	s.line("import")
	for _, a := range r.args {
		if a.role == choice {
			s.line("type(c_ptr), value :: %s", a.Name)
		} else {
			s.line("%s :: %s", r.typeOf(a, style{binding: useF08}), a.Name)
		}
	}
	if r.returns == "int" {
		s.line("integer :: ierror")
	}
	s.line("end")
}

func (s *source) dummy(r routine, a arg, st style) {
	old := st.binding != useF08
	if old && a.Name == "buffer_addr" {
		a.role = choice
	}
	declaration := r.typeOf(a, st)
	if !old && a.intent != "" {
		declaration += ", intent(" + a.intent + ")"
	}
	// Without TARGET, the optimizer takes it that no later call touches the variable.
	if a.role == choice && r.use() != inCall || a.role == word && r.name == "Grequest_start" || a.Name == "flag" && r.name == "Comm_iagree" {
		declaration += ", target"
	}
	if !old && a.role == choice && r.bindsC() {
		declaration += ", asynchronous"
	}
	if old && a.role == choice {
		s.line("!GCC$ ATTRIBUTES NO_ARG_CHECK :: %s", a.Name)
	}
	s.line("%s :: %s%s", declaration, a.Name, shapeOf(a, old))
}

func (r routine) typeOf(a arg, st style) string {
	f08 := st.binding == useF08
	switch {
	case a.role == logical:
		return "logical"
	case a.role == choice:
		return "type(*)"
	case a.role == text:
		return "character(len=*)"
	case a.role == address && st.pointers:
		return "type(c_ptr)"
	case a.role == address || a.role == word && r.inF08():
		return numberTypes["Aint"]
	case a.role == callback && f08:
		return "procedure(MPI_" + a.Base + ")"
	case a.role == callback:
		return "external"
	case a.role == status && (f08 || a.Base == "F08_status"):
		return "type(MPI_Status)"
	case a.role == handle && f08:
		return "type(MPI_" + a.Base + ")"
	case a.role == number:
		return numberTypes[a.Base]
	}
	return "integer"
}

func shapeOf(a arg, old bool) string {
	switch {
	case a.role == choice && !old:
		return "(..)"
	case a.Base == "Status" && old && a.array:
		return "(MPI_STATUS_SIZE, *)"
	case a.Base == "Status" && old:
		return "(*)"
	case a.Name == "ranges":
		return "(3, *)"
	case a.Name == "array_of_argv":
		return "(count, *)"
	case a.array || a.role == choice:
		return "(*)"
	}
	return ""
}

package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

// A source is Fortran text. Its lines suit both fixed and free form if they are short.
type source struct{ strings.Builder }

func (s *source) line(format string, a ...any) { fmt.Fprintf(s, "      "+format+"\n", a...) }

// A binding is one of the three ways to MPI from Fortran.
type binding int

const (
	mpif binding = iota
	useMPI
	useF08
)

// widenedBy names, for each datatype of a default kind, the constant of mpif.h that
// marks it if the compiler has been told to widen that kind. binding/kinds.h looks for the mark.
var widenedBy = map[string]string{
	"MPI_REAL": "MPI_WIDE_R", "MPI_COMPLEX": "MPI_WIDE_R", "MPI_2REAL": "MPI_WIDE_R",
	"MPI_DOUBLE_PRECISION": "MPI_WIDE_D", "MPI_DOUBLE_COMPLEX": "MPI_WIDE_D", "MPI_2DOUBLE_PRECISION": "MPI_WIDE_D",
}

// kindChecks make a common block too large where the kinds do not suit MPI. That is the
// error in which gfortran prints a name, and so can give the cause.
const kindChecks = `      integer, parameter :: MPI_WIDE_I = min(kind(0)-4, 1)
      integer, parameter :: MPI_MOVED = abs(kind(0._4)+kind(0._8)-12)
      character MPI_PROBE_I(1 + MPI_WIDE_I*2_8**62, 3)
      character MPI_PROBE_R(1 + min(MPI_MOVED, 1)*2_8**62, 3)
      common /MPI_needs_4_byte_INTEGER/ MPI_PROBE_I
      common /MPI_needs_true_REAL_kinds/ MPI_PROBE_R
      integer, parameter :: MPI_WIDE_R = 1024*min(kind(0.0)-4, 1)
      integer, parameter :: MPI_WIDE_D = 1024*min(kind(0d0)-8, 1)
`

func (s *source) constants(t table.Table, b binding) {
	for _, c := range slices.Concat(t.Constants, t.ExtensionConstants) {
		value, _ := strconv.ParseInt(c.Value, 0, 64) // as the header of C has shown
		isHandle := slices.Contains(table.HandleTypes, c.Kind)
		switch {
		case strings.HasPrefix(c.Name, "MPI_T_"):
		case c.Name == "MPI_F_STATUS_SIZE":
			s.line("integer, parameter :: MPI_STATUS_SIZE = %d", value)
		case strings.HasPrefix(c.Name, "MPI_F_"):
			s.line("integer, parameter :: MPI_%s = %d", strings.TrimPrefix(c.Name, "MPI_F_"), value+1)
		case strings.HasPrefix(c.Name, "MPI_MAX_"):
			s.line("integer, parameter :: %s = %d", c.Name, value-1) // C counts the null
		case c.Kind == "Offset":
			s.line("integer(8), parameter :: %s = %d", c.Name, value)
		case isHandle && b == useF08:
			s.line("type(MPI_%s), parameter :: %s = MPI_%[1]s(%[3]d)", c.Kind, c.Name, value)
		case widenedBy[c.Name] != "" && b == mpif:
			s.line("integer, parameter :: %s = %d + %s", c.Name, value, widenedBy[c.Name])
		case isHandle || c.Kind == "enum" || c.Kind == "macro":
			s.line("integer, parameter :: %s = %d", c.Name, value)
		}
	}
	if b != useF08 {
		for i, name := range []string{"HINDEXED", "HVECTOR", "STRUCT"} { // of the removed constructors; never returned
			s.line("integer, parameter :: MPI_COMBINER_%s_INTEGER = %d", name, -1-i)
		}
	}
	s.line("integer, parameter :: MPI_ADDRESS_KIND = 8, MPI_OFFSET_KIND = 8")
	s.line("integer, parameter :: MPI_COUNT_KIND = 8, MPI_INTEGER_KIND = 4")
	s.line("logical, parameter :: MPI_SUBARRAYS_SUPPORTED = .%t.", b == useF08)
	s.line("logical, parameter :: MPI_ASYNC_PROTECTS_NONBLOCKING = .%t.", b == useF08)
}

// sentinels declares the variables that MPI knows by their addresses. binding/standard.h has their twins.
func (s *source) sentinels(b binding) {
	common := func(block, kind, name, shape string) {
		s.line("%s MPI_%s%s", kind, name, shape)
		s.line("common /tandem%s/ MPI_%s", block, name)
	}
	common("bottom", "integer", "BOTTOM", "")
	common("inplace", "integer", "IN_PLACE", "")
	common("automatic", "integer", "BUFFER_AUTOMATIC", "")
	common("errcodes", "integer", "ERRCODES_IGNORE", "(1)")
	common("unweighted", "integer", "UNWEIGHTED", "(1)")
	common("weightsempty", "integer", "WEIGHTS_EMPTY", "(1)")
	common("argv", "character", "ARGV_NULL", "(1)")
	common("argvs", "character", "ARGVS_NULL", "(1,1)")
	if b == useF08 {
		s.line(`type(MPI_Status), bind(C, name="tandem_f08_status"), target :: MPI_STATUS_IGNORE`)
		s.line(`type(MPI_Status), bind(C, name="tandem_f08_statuses"), target :: MPI_STATUSES_IGNORE(1)`)
		return
	}
	common("status", "integer", "STATUS_IGNORE", "(MPI_STATUS_SIZE)")
	common("statuses", "integer", "STATUSES_IGNORE", "(MPI_STATUS_SIZE,1)")
}

func (s *source) predefinedCallbacks(b binding) {
	for _, p := range predefinedCallbacks {
		switch {
		case b != useF08:
			s.line("external MPI_%s", p.name)
		case !firstAttributes.MatchString(p.callback):
			s.line("procedure(MPI_%s) :: MPI_%s", p.callback, p.name)
		}
	}
}

func mpifHeader(t table.Table, all []routine) string {
	var s source
	s.WriteString("! " + generated + kindChecks)
	s.constants(t, mpif)
	s.sentinels(mpif)
	s.predefinedCallbacks(mpif)
	for _, r := range all {
		if r.returns != "" {
			s.line("%s, external :: MPI_%s, PMPI_%[2]s", numberTypes[r.returns], r.name)
		}
	}
	return s.String()
}

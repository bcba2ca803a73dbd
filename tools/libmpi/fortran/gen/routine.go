package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

// A routine is a function of the table as Fortran sees it.
type routine struct {
	prefix  string // MPI_ or MPIX_
	name    string // Send_c
	generic string // Send
	callee  string // in C
	chapter string
	large   bool
	args    []arg // without ierror
	returns string
}

// An arg is a dummy argument.
type arg struct {
	table.Param
	role   role
	array  bool
	intent string // "in", "out", "inout", or empty for none
}

// A role is what an argument means, which C's type does not always tell.
type role int

const (
	number   role = iota
	logical       // an int in C
	choice        // a buffer of any type
	address       // a pointer that MPI returns
	word          // an attribute value or an extra state: a pointer in C, an integer here
	text          // a string, or an array of them
	handle        // or an array of them
	status        // or an array of them
	callback      // a procedure
)

var (
	onlyInC = regexp.MustCompile(`^T_|_(to|from)int$|_(c2f|f2c|c2f08|f082c)$`)
	// These count in MPI_COUNT_KIND alone.
	alwaysLarge = regexp.MustCompile(`^P(send|recv)_init`)
	// MPI 1 had these, with INTEGER values, and mpi_f08 does not.
	firstAttributes = regexp.MustCompile(`^(Attr_|Keyval_|Copy_function|Delete_function)`)
	// These read what their pointer to a handle or a status points at, and may change it.
	updating = regexp.MustCompile(`_(free|commit|close|disconnect|finalize)$|^(Wait|Test|Start|Cancel)$|^Status_set_`)

	logicals = strings.Fields("commute complete flag high is_set logical_false logical_true periods remain_dims reorder weighted")
	updated  = strings.Fields("buflen comm_keyval keyval position pset_len requests type_keyval win_keyval")
	// Keyword arguments need the names of the standard, where the table's are shorter.
	arraysOf = strings.Fields(`addresses blocklengths commands dargs datatypes displacements distribs errcodes gsizes indices
		info integers large_counts maxprocs partitions psizes requests sizes starts statuses subsizes types`)
	renamed = map[string]string{
		"indx": "index", "Precv_init.dest": "source", "Comm_spawn_multiple.argv": "array_of_argv",
		"Status_get_error.error": "err", "Status_set_error.error": "err",
	}
)

func routinesOf(t table.Table) (all []routine) {
	for _, c := range t.Exported() {
		for _, f := range c.Functions {
			if onlyInC.MatchString(f.Name) || alwaysLarge.MatchString(f.Name) && !f.Large {
				continue
			}
			r := routineOf(f)
			r.chapter = c.Name
			if alwaysLarge.MatchString(f.Name) {
				r.name, r.large = r.generic, false
			}
			all = append(all, r)
		}
	}
	return all
}

func routineOf(f table.Function) routine {
	r := routine{prefix: strings.TrimSuffix(f.Symbol(), f.Name), name: f.Name, callee: f.Symbol(), returns: f.Returns}
	r.generic, r.large = strings.CutSuffix(f.Name, "_c")
	if len(f.Params) > 0 && f.Params[0].Name == "argc" {
		f.Params = f.Params[2:]
	}
	for _, p := range f.Params {
		if p.Base != "..." {
			r.args = append(r.args, r.argOf(p))
		}
	}
	return r
}

func (r routine) argOf(p table.Param) arg {
	a := arg{Param: p, role: roleOf(p)}
	a.array = strings.Contains(p.Suffix, "[") && p.Name != "datarep" || p.Name == "statuses" || p.Name == "f_status" || strings.HasSuffix(p.Name, "weights")
	a.intent = r.intentOf(a)
	if p.Name == "flag" && strings.HasSuffix(r.name, "agree") { // a set of bits
		a.role, a.intent = number, "inout"
	}
	if a.array && slices.Contains(arraysOf, p.Name) {
		a.Name = "array_of_" + p.Name
	}
	for _, key := range []string{p.Name, r.generic + "." + p.Name} {
		if name, ok := renamed[key]; ok {
			a.Name = name
		}
	}
	return a
}

func roleOf(p table.Param) role {
	switch {
	case slices.Contains(logicals, p.Name):
		return logical
	case p.Name == "baseptr" || p.Name == "buffer_addr":
		return address
	case p.Name == "extra_state" || strings.HasPrefix(p.Name, "attribute_val"):
		return word
	case p.Base == "void":
		return choice
	case p.Base == "char":
		return text
	case slices.Contains(table.HandleTypes, p.Base):
		return handle
	case p.Base == "Status" || p.Base == "F08_status":
		return status
	case strings.Contains(p.Base, "_function"):
		return callback
	}
	return number
}

func (r routine) intentOf(a arg) string {
	gets := strings.Contains(r.name, "_get")
	switch {
	case a.role == callback:
		return ""
	case a.ReadOnly || a.Suffix == "" || a.Name == "ranges" || a.role == text && a.array:
		return "in"
	case a.role == word && !gets, strings.HasPrefix(a.Name, "logical_") && !gets, r.name == "Cancel":
		return "in"
	case slices.Contains(updated, a.Name) && !strings.Contains(r.name, "_create"), r.name == "Dims_create":
		return "inout"
	case a.role == handle && updating.MatchString(r.name), a.role == status && strings.HasPrefix(r.name, "Status_set_"):
		return "inout"
	case a.Base == "Message" && strings.HasSuffix(r.generic, "recv"):
		return "inout"
	case a.role == choice || a.role == status || a.Name == "errcodes" || strings.HasSuffix(a.Name, "weights"):
		return "" // it may be a sentinel
	}
	return "out"
}

func (r routine) hasIerror() bool {
	return r.returns == "" && r.name != "Pcontrol" && r.name != "F_sync_reg"
}

func (r routine) inF08() bool { return !firstAttributes.MatchString(r.name) }

func (r routine) has(role role) bool {
	return slices.ContainsFunc(r.args, func(a arg) bool { return a.role == role })
}

// find returns the position of the first argument with one of the names, or -1.
func (r routine) find(names ...string) int {
	return slices.IndexFunc(r.args, func(a arg) bool { return slices.Contains(names, a.Name) })
}

// A use says how long MPI uses a routine's buffers, as enum use does in C.
type use string

const (
	inCall       use = "IN_CALL"
	untilDone    use = "UNTIL_DONE"
	whileStarted use = "WHILE_STARTED"
	untilSynced  use = "UNTIL_SYNCED"
	asMemory     use = "AS_MEMORY"
	byAddress    use = "" // only the first element counts
)

var (
	takesAddress = regexp.MustCompile(`^(Get_address|Free_mem|Win_detach|Fetch_and_op|Compare_and_swap|F_sync_reg)$|_end$`)
	takesMemory  = regexp.MustCompile(`attach|^Win_create$`)
)

func (r routine) use() use {
	switch {
	case takesAddress.MatchString(r.generic):
		return byAddress
	case takesMemory.MatchString(r.generic) || alwaysLarge.MatchString(r.name):
		return asMemory
	case r.chapter == "windows" || strings.HasSuffix(r.generic, "_begin"):
		return untilSynced
	case strings.HasSuffix(r.generic, "_init"):
		return whileStarted
	case r.find("request") >= 0:
		return untilDone
	}
	return inCall
}

// bindsC reports whether Tandem's mpi_f08 declares r BIND(C), so that gfortran never
// passes it a copy of a buffer.
func (r routine) bindsC() bool { return r.has(choice) && r.use() != inCall }

// specific returns the name of r in mpi_f08.
func (r routine) specific() string {
	if r.has(choice) {
		return r.prefix + r.name + "_f08ts"
	}
	return r.prefix + r.name + "_f08"
}

// syncReg is the one routine that C lacks, beside the generic MPI_Sizeof.
var syncReg = routineOf(table.Function{Name: "F_sync_reg", Params: []table.Param{{Base: "void", Suffix: "*", Name: "buf"}}})

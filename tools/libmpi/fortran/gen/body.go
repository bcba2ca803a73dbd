package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

var (
	// The folder binding has these routines.
	byHand = regexp.MustCompile(`^(Abort|Comm_spawn(_multiple)?|Info_(create_env|get|get_string)|Init(_thread)?|Pcontrol|Request_free|Session_get_nth_pset|Status_f(2f08|082f))$`)

	// These can take less than some hundred nanoseconds.
	short = regexp.MustCompile(`^(I?[sS]?[sS]end|I?[rR]ecv|Sendrecv|Iprobe|Start(all)?|(Wait|Test)(all|any)?|Get_count|Comm_(rank|size)|` +
		`Barrier|Bcast|Reduce|All(reduce|gather|toall)|Put|Get|Accumulate|Fetch_and_op|Compare_and_swap|Win_(flush|lock|unlock|fence))$`)

	endsRequests   = regexp.MustCompile(`^(Wait|Test)(all|any|some)?$|^Request_get_status`)
	startsRequests = regexp.MustCompile(`^Start(all)?$`)
)

// body returns the C function that serves r where buffers are addresses.
func (r routine) body() string {
	if r.name == "Status_f082f" {
		return "f_Status_f2f08"
	}
	return "f_" + r.name
}

// qualifier returns the macro that starts the definitions of r.
func (r routine) qualifier() string {
	if short.MatchString(r.name) {
		return "SHORT"
	}
	return "ROUTINE"
}

// parameters returns the names and the declarations of the parameters of r's C function.
func (r routine) parameters(buffer string) (names, declarations []string) {
	add := func(cType, name string) {
		names, declarations = append(names, name), append(declarations, cType+name)
	}
	for _, a := range r.args {
		add(r.pointee(a, buffer)+" *", a.Name)
	}
	if r.hasIerror() {
		add("MPI_Fint *", "ierror")
	}
	for _, a := range r.args {
		if a.role == text {
			add("size_t ", a.Name+"_length")
		}
	}
	return names, declarations
}

// pointee returns the C type of what Fortran passes for a.
func (r routine) pointee(a arg, buffer string) string {
	switch a.role {
	case choice:
		return buffer
	case address, status, callback:
		return "void"
	case handle, logical:
		return "MPI_Fint"
	case word:
		if r.inF08() {
			return "MPI_Aint"
		}
		return "MPI_Fint"
	}
	return table.CType(a.Base)
}

// A call is the statements of a C function that converts arguments.
type call struct{ before, arguments, after []string }

func (c *call) first(format string, a ...any) { c.before = append(c.before, fmt.Sprintf(format, a...)) }
func (c *call) pass(format string, a ...any) {
	c.arguments = append(c.arguments, fmt.Sprintf(format, a...))
}
func (c *call) then(format string, a ...any) { c.after = append(c.after, fmt.Sprintf(format, a...)) }

// definition returns the C function r.body().
func (r routine) definition() string {
	var c call
	for _, a := range r.args {
		r.convert(&c, a)
	}
	r.watchRequests(&c)
	if r.find("oldtype") >= 0 {
		c.first("note_derivation(*oldtype);")
	}
	_, declarations := r.parameters("void")
	head := fmt.Sprintf("%s %s %s(%s) {", r.qualifier(), table.CType(cmp.Or(r.returns, "void")), r.body(), cmp.Or(strings.Join(declarations, ", "), "void"))
	invocation := fmt.Sprintf("CALL(%s)(%s);", r.callee, strings.Join(c.arguments, ", "))
	middle := slices.Concat([]string{"int code = " + invocation}, c.after, []string{"finish(ierror, code);"})
	if r.returns != "" {
		middle = []string{"return " + invocation}
	}
	return strings.Join(slices.Concat([]string{head}, c.before, middle), "\n\t") + "\n}\n"
}

func (r routine) convert(c *call, a arg) {
	switch {
	case a.role == handle:
		r.convertHandle(c, a)
	case a.role == text:
		r.convertText(c, a)
	case a.role == word:
		r.convertWord(c, a)
	case a.role == choice:
		c.pass("buffer_in(%s)", a.Name)
	case a.role == status:
		c.pass("status_in(%s)", a.Name)
	case a.role == callback:
		c.pass("callback_in(call_%s, %s)", strings.TrimSuffix(a.Base, "_c"), a.Name)
	case strings.HasSuffix(a.Name, "weights"):
		c.pass("weights_in(%s)", a.Name)
	case strings.HasSuffix(a.Name, "keyval") && strings.Contains(r.name, "_get"):
		c.pass("keyval_in(*%s)", a.Name)
	case a.Suffix == "":
		c.pass("*%s", a.Name)
	case a.Name == "ranges":
		c.pass("(void *)ranges")
	default:
		c.pass("%s", a.Name)
	}
	switch {
	case a.Name == "index" && !a.array:
		c.first("*index = MPI_UNDEFINED;")
		c.then("count_from_one(index, 1);")
	case a.Name == "array_of_indices":
		c.first("*outcount = 0;")
		c.then("count_from_one(array_of_indices, *outcount);")
	}
}

func (r routine) convertHandle(c *call, a arg) {
	if a.Suffix == "" {
		c.pass("%s_in(*%s)", a.Base, a.Name)
		return
	}
	if !a.array {
		initial := fmt.Sprintf("%s_in(*%s)", a.Base, a.Name)
		if a.intent == "out" {
			initial = "MPI_" + strings.ToUpper(a.Base) + "_NULL"
		}
		c.first("MPI_%s %s_c = %s;", a.Base, a.Name, initial)
		c.pass("&%s_c", a.Name)
		if a.intent != "in" {
			c.then("*%s = %s_out(%[1]s_c);", a.Name, a.Base)
		}
		return
	}
	from, to := a.Name, a.Name
	switch a.intent {
	case "in":
		to = "NULL"
	case "out":
		from = "NULL"
	}
	c.first("MPI_Count %s_count = %s;", a.Name, r.length(a))
	c.first("MPI_%s %s_room[ROOM], *%[2]s_c = %[1]ss_in(%[3]s, %[2]s_count, %[2]s_room);", a.Base, a.Name, from)
	c.pass("%s_c", a.Name)
	c.then("%ss_out(%s, %s_count, %[3]s_c);", a.Base, to, a.Name)
}

// length returns the C expression for the length of an array of handles.
func (r routine) length(a arg) string {
	side, typed := strings.CutSuffix(a.Name, "types")
	switch {
	case typed && strings.Contains(r.name, "eighbor_"):
		return fmt.Sprintf("neighbors(*comm, %t)", side == "send")
	case typed && r.chapter == "collectives":
		return fmt.Sprintf("peers(*comm, %sbuf)", side)
	}
	return "*" + r.args[r.find("count", "incount", "max_datatypes")].Name
}

func (r routine) convertText(c *call, a arg) {
	c.pass("%s_c", a.Name)
	if a.intent == "in" {
		trim := "string_in"
		if strings.HasSuffix(r.name, "_set_name") || r.name == "Add_error_string" {
			trim = "name_in"
		}
		c.first("char *%s_c = %s(%[1]s, %[1]s_length);", a.Name, trim)
		c.then("free(%s_c);", a.Name)
		return
	}
	result := ""
	if r.find("resultlen") >= 0 {
		result = "*resultlen = "
	}
	c.first("char %s_c[STRING_ROOM];", a.Name)
	c.then("if (code == MPI_SUCCESS) %sstring_out(%s, %[2]s_length, %[2]s_c);", result, a.Name)
}

func (r routine) convertWord(c *call, a arg) {
	switch {
	case r.name == "Grequest_start":
		c.pass("extra_state")
	case a.Name == "extra_state":
		c.pass("(void *)(MPI_Aint)*extra_state")
	case a.intent == "in":
		c.first("void *cell = tandem_new_cell(*attribute_val, 1);")
		c.pass("cell")
		c.then("tandem_count_cell((intptr_t)cell, -1);")
	default:
		c.first("void *value;")
		c.pass("&value")
		c.then("if (code == MPI_SUCCESS && *flag) *attribute_val = attribute_of(*%s, value);", r.args[1].Name)
	}
}

// watchRequests moves the data of array sections that requests have copies of.
func (r routine) watchRequests(c *call) {
	requests := "request, 1"
	if at := r.find("array_of_requests"); at >= 0 {
		requests = "array_of_requests, " + r.length(r.args[at])
	}
	switch {
	case startsRequests.MatchString(r.name):
		c.first("if (any_stages()) start_stages(%s);", requests)
	case endsRequests.MatchString(r.name):
		c.first("struct stage **taken = any_stages() ? take_stages(%s) : NULL;", requests)
		c.then("if (taken) return_stages(taken, %s);", requests)
	}
}

// dropsAddress returns the C function for mpif.h of a routine that detaches a buffer:
// there the argument is the buffer, and no place for its address.
func (r routine) dropsAddress() (name, definition string) {
	names, declarations := r.parameters("void")
	names[r.find("buffer_addr")] = "&(void *){NULL}"
	name = "mpif_" + r.name
	return name, fmt.Sprintf("ROUTINE void %s(%s) { %s(%s); }\n", name, strings.Join(declarations, ", "), r.body(), strings.Join(names, ", "))
}

// takesDescriptors returns the C function that serves r where buffers are descriptors of
// a kind, native or cfi.
func (r routine) takesDescriptors(kind string) (name, definition string) {
	names, declarations := r.parameters("struct " + kind)
	direct := slices.Clone(names)
	var contiguous, buffers []string
	var checks string
	for i, a := range r.args {
		if a.role == choice {
			direct[i] += "->base"
			contiguous = append(contiguous, fmt.Sprintf("%s_contiguous(%s)", kind, a.Name))
			buffers = append(buffers, fmt.Sprintf("{%d, %t, %t}", i, !a.ReadOnly, r.typed(i)))
			if datatype := r.datatypeOf(i); datatype != "" {
				checks += fmt.Sprintf("\tcheck_buffer(%s->type, %[1]s->element, *%s);\n", a.Name, datatype)
			}
		}
	}
	name = "ts_" + r.name
	head := fmt.Sprintf("%s void %s(%s) {\n%s", r.qualifier(), name, strings.Join(declarations, ", "), checks)
	plain := fmt.Sprintf("%s(%s);\n", r.body(), strings.Join(direct, ", "))
	if r.use() == byAddress {
		return name, head + "\t" + plain + "}\n"
	}
	site, at := "SELF", slices.IndexFunc(r.args, func(a arg) bool { return a.Suffix == "" && slices.Contains([]string{"Comm", "File", "Win"}, a.Base) })
	if at >= 0 {
		site = r.args[at].Base
	}
	plan := fmt.Sprintf("%q, %s, %s_section, %s, %t, ON_%s, %d, %d, %d, %d, %d, {%s}",
		r.generic, r.body(), kind, r.use(), r.large, site, max(at, 0), r.find("request"), len(r.args), len(names), len(buffers), strings.Join(buffers, ", "))
	return name, fmt.Sprintf("%s\tstatic const struct plan plan = {%s};\n\tif (%s) %s\telse with_sections(&plan, %s);\n}\n",
		head, plan, strings.Join(contiguous, " && "), plain, strings.Join(names, ", "))
}

// datatypeOf returns the argument that describes the elements of buffer i, if one alone does.
func (r routine) datatypeOf(i int) string {
	at := slices.IndexFunc(r.args[i:], func(a arg) bool { return a.Base == "Datatype" })
	if packed := strings.HasPrefix(r.name, "Unpack") && r.args[i].Name == "inbuf"; packed || at < 0 || r.args[i+at].Suffix != "" {
		return ""
	}
	return r.args[i+at].Name
}

// typed reports whether a count and a datatype follow buffer i, which may be replaced by
// others with the same signature. In a collective they often count a part, or serve two buffers.
func (r routine) typed(i int) bool {
	collective := r.chapter == "collectives" || r.chapter == "operators"
	return i+2 < len(r.args) && strings.HasSuffix(r.args[i+1].Name, "count") && r.args[i+2].Base == "Datatype" && (!collective || r.args[i].Name == "buffer")
}

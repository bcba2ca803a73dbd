package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/tools/libmpi/internal/table"
)

// functions returns the text of short.c and long.c.
func (a *abi) functions() (short, long string, err error) {
	files := map[bool]*strings.Builder{true: {}, false: {}}
	for _, b := range files {
		b.WriteString("#include \"layer.h\"\n\n")
	}
	for _, f := range a.Functions() {
		body, err := a.body(foreign(f))
		if err != nil {
			return "", "", fmt.Errorf("%s: %w", f.Symbol(), err)
		}
		short := isShort.MatchString(f.Name)
		b, profiled := files[short], "P"+f.Symbol()
		if short && !f.Large {
			b.WriteString("SHORT ")
		}
		if a.byHand[profiled] {
			fmt.Fprintf(b, "%s {\n%s}\n", f.Prototype("plain_"+f.Name), body)
			continue
		}
		fmt.Fprintf(b, "%s {\n%s}\nTWIN(%s);\n", foreign(f).Prototype(profiled), body, f.Symbol())
		for _, alias := range a.aliases[f.Name] {
			fmt.Fprintf(b, "ALIAS(%s, %s);\nALIAS(P%[1]s, %[2]s);\n", alias, profiled)
		}
	}
	return files[true].String(), files[false].String(), nil
}

func (a *abi) body(f table.Function) (string, error) {
	switch f.Serves {
	case "toint", "fromint":
		return a.fortranBody(f), nil
	case "Status_c2f":
		return fmt.Sprintf("\treturn copy_status(%s, %s);\n", f.Params[0].Name, f.Params[1].Name), nil
	}
	c := call{Function: f}
	for _, p := range f.Params {
		if p.Base == "..." {
			continue
		}
		argument, err := c.convert(p)
		if err != nil {
			return "", err
		}
		c.arguments = append(c.arguments, strings.ReplaceAll(argument, "$", p.Name))
	}
	result := fmt.Sprintf("Tandem_%s(%s)", f.Name, strings.Join(c.arguments, ", "))
	if f.Returns != "" {
		return "\treturn " + result + ";\n", nil
	}
	return fmt.Sprintf("%s\tint outcome = %s;\n%s\treturn code_out(outcome);\n", c.before, result, c.after), nil
}

// fortranBody converts between a handle and its integer.
func (a *abi) fortranBody(f table.Function) string {
	p := f.Params[0]
	if !a.hasObjects() {
		return fmt.Sprintf("\treturn (%s)(word)%s;\n", table.CType(f.Returns), p.Name)
	}
	if f.Serves == "toint" {
		null := a.constants[slices.IndexFunc(a.constants, func(c constant) bool { return c.kind == p.Base && strings.HasSuffix(c.name, "_NULL") })]
		return fmt.Sprintf("\tword h = (word)%s;\n\treturn h == (word)%s ? %d : is_made(h) ? (int)made_in(h, NULL) : find(h)->foreign ? find(h)->fortran : -1;\n", p.Name, null.name, null.value)
	}
	var list string
	var last int64 = -1
	for _, c := range a.constants { // they are in the order of their numbers
		if c.kind == f.Returns && c.value > last {
			list, last = list+fmt.Sprintf("[%d] = %s, ", c.value, c.name), c.value
		}
	}
	return fmt.Sprintf("\tstatic const MPI_%s list[] = {%s};\n\treturn (unsigned)%s <= %d ? list[%[3]s] : (MPI_%[1]s)made_out(Tandem_%[5]s(%[3]s));\n", f.Returns, list, p.Name, last, f.Name)
}

// A call is the text of a function that converts its arguments and calls the standard one.
type call struct {
	table.Function
	arguments     []string
	before, after string
}

// around adds statements before and after the call. In them and in an argument, $ is the parameter.
func (c *call) around(p table.Param, before, after string) {
	if before != "" {
		c.before += "\t" + strings.ReplaceAll(before, "$", p.Name) + "\n"
	}
	if after != "" {
		c.after += "\t" + strings.ReplaceAll(after, "$", p.Name) + "\n"
	}
}

// convert returns the argument for p.
func (c *call) convert(p table.Param) (string, error) {
	domain, length, limit := domains.of(c.Function, p), lengths.of(c.Function, p), limits.of(c.Function, p)
	isUpdated := updated.of(c.Function, p) != ""
	switch {
	case length != "":
		return c.array(p, domain, length), nil
	case isHandle(p.Base) && p.Suffix == "":
		return p.Base + "_in($)", nil
	case isHandle(p.Base) && p.Suffix == "*" && isUpdated:
		c.around(p, fmt.Sprintf("handle $_was = $ ? %s_in(*$) : 0, $_ = $_was;", p.Base), fmt.Sprintf("if ($_ != $_was) *$ = %s_out($_);", p.Base))
		return "$ ? &$_ : NULL", nil
	case isHandle(p.Base) && p.Suffix == "*":
		c.around(p, "handle $_ = 0;", fmt.Sprintf("if ($_) *$ = %s_out($_);", p.Base))
		return "$ ? &$_ : NULL", nil
	case isHandle(p.Base):
		return "", fmt.Errorf("no rule gives the length of %s", p.Name)
	case p.Base == "Status":
		return c.status(p, isUpdated), nil
	case isCallback(p.Base) && adapters.of(c.Function, p) != "":
		return fmt.Sprintf("adapted(%s, (word)$, 0)", adapters.of(c.Function, p)), nil
	case isCallback(p.Base):
		return "", fmt.Errorf("no rule gives the adapter for %s", p.Name)
	case limit != "":
		written := "NULL"
		if c.Params[len(c.Params)-1].Name == "resultlen" {
			written = "resultlen"
		}
		c.around(p, fmt.Sprintf("char $_[STD_%s];", limit), fmt.Sprintf("if (!outcome) text_out($_, $, MPI_%s, %s);", limit, written))
		return "$ ? $_ : NULL", nil
	case domain != "":
		return c.constant(p, domain, isUpdated), nil
	}
	return "$", nil
}

func (c *call) status(p table.Param, isUpdated bool) string {
	if !p.ReadOnly && !isUpdated {
		c.around(p, "struct status $_;", "status_out(&$_, $);")
		return "status_unset(&$_, $)"
	}
	c.around(p, "struct status $_;", "")
	if isUpdated {
		c.around(p, "", "whole_status_out(&$_, $);")
	}
	return "status_in(&$_, $)"
}

// constant converts an integer or a pointer that may be one of a domain's constants.
func (c *call) constant(p table.Param, domain string, isUpdated bool) string {
	switch {
	case p.Name == "buffer_addr":
		c.around(p, "", fmt.Sprintf("if (!outcome && $) *(word *)$ = %s_out(*(word *)$);", domain))
	case p.Base == "void" || p.Base == "T_pvar_handle" || domain == "weights":
		return fmt.Sprintf("(void *)%s_in((word)$)", domain)
	case p.Suffix == "":
		return domain + "_in($)"
	case isUpdated:
		c.around(p, fmt.Sprintf("int $_ = $ ? %s_in(*$) : 0;", domain), fmt.Sprintf("if (!outcome) *$ = %s_out($_);", domain))
		return "$ ? &$_ : NULL"
	default:
		c.around(p, "", fmt.Sprintf("if (!outcome && $) *$ = %s_out(*$);", domain))
	}
	return "$"
}

func (c *call) array(p table.Param, domain, length string) string {
	const each = "for (word i = 0; i < $_n; i++) "
	declare := func(element, given string) {
		c.around(p, fmt.Sprintf("ARRAY(%s, $_, %s, %s);", element, given, length), "")
	}
	switch {
	case p.Base == "Status":
		declare("struct status", "is_status($)")
		c.around(p, each+"status_unset(&$_[i], $);", each+"status_out(&$_[i], &$[i]);")
		return "is_status($) ? $_ : NULL"
	case p.Base == "int" && p.ReadOnly:
		declare("int", "$")
		c.around(p, each+"$_[i] = "+domain+"_in($[i]);", "")
	case p.Base == "int":
		declare("int", "$")
		c.around(p, each+"$_[i] = UNSET;", each+"if ($_[i] != UNSET) $[i] = "+domain+"_out($_[i]);")
		return "$_n ? $_ : $" // the library may know a length that this rank does not
	case p.ReadOnly:
		declare("handle", "$")
		c.around(p, each+"$_[i] = "+p.Base+"_in($[i]);", "")
	case p.Base == "Request":
		declare("handle", "$")
		c.around(p, each+"$_[i] = Request_in($[i]);", each+"if ($_[i] == STD_REQUEST_NULL) $[i] = MPI_REQUEST_NULL;")
	default:
		declare("handle", "$")
		c.around(p, each+"$_[i] = 0;", each+"if ($_[i]) $[i] = "+p.Base+"_out($_[i]);")
	}
	return "$ ? $_ : NULL"
}

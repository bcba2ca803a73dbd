package mpitest

import (
	"flag"
	"regexp"
	"slices"
	"strings"
)

// exactly returns the pattern of "go test" that selects one name.
func exactly(name string) string {
	levels := strings.Split(name, "/")
	for i, level := range levels {
		levels[i] = "^" + regexp.QuoteMeta(level) + "$"
	}
	return strings.Join(levels, "/")
}

// filterFlags makes a rank run the named test alone, and of its function's subtests
// those that -run and -skip choose. A pattern has no level for the rank.
func filterFlags(name string) []string {
	within := func(flagName string) (patterns []string, whole bool) {
		for _, rest := range below(flag.Lookup(flagName).Value.String(), name) {
			if len(rest) == 0 {
				whole = true
			} else {
				patterns = append(patterns, exactly(name)+"/^rank/"+strings.Join(rest, "/"))
			}
		}
		return patterns, whole
	}
	run, all := within("test.run")
	if all || len(run) == 0 {
		run = []string{exactly(name)}
	}
	flags := []string{"-test.run=" + strings.Join(run, "|")}
	if skip, _ := within("test.skip"); len(skip) != 0 {
		flags = append(flags, "-test.skip="+strings.Join(skip, "|"))
	}
	return flags
}

// space is what "go test" turns into an underscore, in patterns as in names.
var space = regexp.MustCompile(`[\s\pZ]`)

// below returns the levels that are left of each alternative which matches the name.
func below(pattern, name string) (rests [][]string) {
	names := strings.Split(name, "/")
	for _, alternative := range split(pattern, '|') {
		levels := split(alternative, '/')
		n := min(len(levels), len(names))
		if slices.EqualFunc(levels[:n], names[:n], func(level, name string) bool {
			matched, _ := regexp.MatchString(space.ReplaceAllString(level, "_"), name) // "go test" has checked it
			return matched
		}) {
			rests = append(rests, levels[n:])
		}
	}
	return rests
}

// split cuts a pattern at each separator that is outside brackets and parentheses.
func split(pattern string, separator byte) (parts []string) {
	start, brackets, parentheses := 0, 0, 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '[':
			brackets++
		case c == ']':
			brackets = max(brackets-1, 0)
		case brackets != 0:
		case c == '(':
			parentheses++
		case c == ')':
			parentheses--
		case c == separator && parentheses == 0:
			parts, start = append(parts, pattern[start:i]), i+1
		}
	}
	return append(parts, pattern[start:])
}

package place

import (
	"errors"
	"fmt"
	"strings"
)

// ReadEnvFile returns a file's variables in order, each as -x takes it:
// "NAME=VALUE", or a bare "NAME" that stands for the launcher's own value.
func ReadEnvFile(path string) ([]string, error) {
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return parseEnvFile(path, text)
}

var envName = pattern(`^(?:(?i:export)[ \t]+)?([\pL_][\pL\pN_.-]*)[ \t]*$`)

func parseEnvFile(path, text string) ([]string, error) {
	var variables []string
	err := eachLine(path, text, func(line, _ string) error {
		left, value, hasValue := strings.Cut(line, "=")
		match := envName().FindStringSubmatch(left)
		if match == nil {
			// The line is not shown, since it may hold a secret.
			return errors.New("want NAME=VALUE, with a name of letters, digits and underscores")
		}
		variable := match[1]
		if hasValue {
			value, ok := unquote(strings.TrimLeft(value, " \t"))
			if !ok {
				return fmt.Errorf("the value of %.40s must end with the quote that it starts with, on the same line", variable)
			}
			variable += "=" + value
		}
		variables = append(variables, variable)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return variables, nil
}

// unquote removes the quotes around a value, and a comment after them.
func unquote(value string) (string, bool) {
	if value == "" || value[0] != '"' && value[0] != '\'' {
		return value, true
	}
	quote, rest := value[:1], value[1:]
	inside, after, closed := strings.Cut(rest, quote)
	if closed && after != "" && after[0] != '#' && strings.HasPrefix(strings.TrimLeft(after, " \t"), "#") {
		return inside, true
	}
	return strings.CutSuffix(rest, quote)
}

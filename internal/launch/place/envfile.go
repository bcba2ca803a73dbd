package place

import (
	"errors"
	"fmt"
	"strings"
)

// ReadEnvFile returns a file's variables in order, each as -x takes it:
// "NAME=VALUE", or a bare "NAME" that stands for the launcher's own value. It
// calls warn for a line that other programs would read otherwise.
func ReadEnvFile(path string, warn func(string)) ([]string, error) {
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return parseEnvFile(path, text, warn)
}

var envName = pattern(`^(?:(?i:export)[ \t]+)?([\pL_][\pL\pN_.-]*)[ \t]*$`)

func parseEnvFile(path, text string, warn func(string)) ([]string, error) {
	var variables []string
	err := eachLine(path, text, func(line, origin string) error {
		left, value, hasValue := strings.Cut(line, "=")
		match := envName().FindStringSubmatch(left)
		if match == nil {
			// The line is not shown, since it may hold a secret.
			return errors.New("want NAME=VALUE, with a name of letters, digits and underscores")
		}
		variable := match[1]
		if hasValue {
			written := strings.TrimLeft(value, " \t")
			value, ok := unquote(written)
			if !ok {
				return fmt.Errorf("the value of %.40s must end with the quote that it starts with, on the same line", variable)
			}
			// Docker keeps such a comment in the value, and a shell drops it.
			if value == written && (strings.Contains(value, " #") || strings.Contains(value, "\t#")) {
				warn(fmt.Sprintf("%s: the value of %.40s includes the # and what follows; put the value in quotes to say where it ends", origin, variable))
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

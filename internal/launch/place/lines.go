package place

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/tandem-mpi/tandem/internal/sys/param"
)

const (
	maxFileSize = 16 << 20
	maxLineSize = 128 << 10 // the kernel's limit on one environment variable

	// maxRanks also bounds every count in a file or flag.
	maxRanks = param.MaxRanks
)

// readFile returns a file's text. It may be a pipe, so its size shows only by reading.
func readFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(text) > maxFileSize {
		return "", fmt.Errorf("%s: larger than the limit of %d MiB", path, maxFileSize>>20)
	}
	return string(text), err
}

// ReadLines calls parse for each line of another kind of file, by the rules for
// encodings, comments, limits and errors that hold for this package's own.
func ReadLines(path string, parse func(line string) error) error {
	text, err := readFile(path)
	if err != nil {
		return err
	}
	return eachLine(path, text, func(line, _ string) error { return parse(line) })
}

// eachLine calls parse for every line that is neither blank nor a comment,
// without the space around it. It gives parse the line's origin, "name:number",
// and puts that before an error.
func eachLine(name, text string, parse func(line, origin string) error) error {
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
		number++
		// Files that were joined have a BOM on later lines too.
		line = strings.Trim(strings.TrimPrefix(line, "\ufeff"), " \t\n")
		if line == "" || line[0] == '#' {
			continue
		}
		origin := name + ":" + strconv.Itoa(number)
		var err error
		switch {
		case strings.Contains(line, "\x00"):
			err = errors.New("not text: save the file as UTF-8")
		case len(line) > maxLineSize:
			err = fmt.Errorf("longer than the limit of %d KiB", maxLineSize>>10)
		default:
			err = parse(line, origin)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", origin, err)
		}
	}
	return nil
}

// pattern compiles on first use, since every rank imports this package.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	spacedEquals = pattern(`\s*=\s*`)
	commentStart = pattern(`#|//|/\*`)
)

// eachRecord is eachLine for a hostfile or rankfile. It gives parse the words of
// each line that has any outside Open MPI's three kinds of comment.
func eachRecord(name, text string, parse func(words []string, origin string) error) error {
	opened := "" // the origin of a /* that has not been closed
	err := eachLine(name, text, func(line, origin string) error {
		var words []string
		for line != "" {
			if opened != "" {
				var closed bool
				if _, line, closed = strings.Cut(line, "*/"); closed {
					opened = ""
				}
				continue
			}
			code, rest := line, ""
			if at := commentStart().FindStringIndex(line); at != nil {
				if code = line[:at[0]]; line[at[0]:at[1]] == "/*" {
					opened, rest = origin, line[at[1]:]
				}
			}
			words, line = append(words, strings.Fields(spacedEquals().ReplaceAllString(code, "="))...), rest
		}
		if len(words) == 0 {
			return nil
		}
		return parse(words, origin)
	})
	if err == nil && opened != "" {
		return fmt.Errorf("%s: no */ closes this comment", opened)
	}
	return err
}

// parseCount reads a number from lowest to maxRanks; what names it in an error.
func parseCount(what, text string, lowest int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < lowest || n > maxRanks {
		return 0, fmt.Errorf("%s must be a number from %d to %d, not %.40q", what, lowest, maxRanks, text)
	}
	return n, nil
}

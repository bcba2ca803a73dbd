package param

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/suggest"
	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// Each constructor takes the default as a user would write it, and a help text
// of whole sentences.

func newBool(name, def, help string) *Setting[bool] {
	return declare(name, "bool", def, help, func(text string) (bool, error) {
		switch strings.ToLower(text) {
		case "1", "true", "yes", "on":
			return true, nil
		case "0", "false", "no", "off":
			return false, nil
		}
		return false, fmt.Errorf("%q is not true or false%s", text,
			suggest.Hint(text, []string{"true", "false", "yes", "no", "on", "off"}))
	})
}

// newInt declares a whole number from lo to hi; math.MaxInt means no limit.
func newInt(name, def string, lo, hi int, help string) *Setting[int] {
	bounds := span(lo, hi, strconv.Itoa)
	return declare(name, "integer, "+bounds, def, help, func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < lo || n > hi {
			return 0, fmt.Errorf("%q is not a whole number that is %s", text, bounds)
		}
		return n, nil
	})
}

// newSize declares a number of bytes from lo to hi; math.MaxInt means no limit.
func newSize(name, def string, lo, hi int, help string) *Setting[int] {
	bounds := span(lo, hi, formatSize)
	return declare(name, "size, "+bounds, def, help, func(text string) (int, error) {
		n, err := ParseSize(text)
		if err == nil && (n < lo || n > hi) {
			err = fmt.Errorf("%q is out of range: it must be %s", text, bounds)
		}
		return n, err
	})
}

func span(lo, hi int, format func(int) string) string {
	if hi == math.MaxInt {
		return format(lo) + " or more"
	}
	return format(lo) + " to " + format(hi)
}

const sizeUnits = "KMGT"

// ParseSize reads a whole number of bytes with an optional unit K, M, G or T,
// which are powers of 1024 however they are spelled: 64k, 64 KB, 64KiB.
func ParseSize(text string) (int, error) {
	upper := strings.ToUpper(strings.TrimSpace(text))
	unit := strings.TrimLeft(upper, "0123456789")
	n, err := strconv.Atoi(strings.TrimSuffix(upper, unit))
	unit = strings.TrimSuffix(strings.TrimSpace(unit), "B")
	shift := 0
	for i, letter := range sizeUnits {
		if strings.TrimSuffix(unit, "I") == string(letter) {
			unit, shift = "", 10*(i+1)
		}
	}
	if err != nil || unit != "" || n > math.MaxInt>>shift {
		return 0, fmt.Errorf("%q is not a size such as 4096, 64K, 8M or 1G", text)
	}
	return n << shift, nil
}

// formatSize writes n bytes in the largest unit that divides it.
func formatSize(n int) string {
	unit := ""
	for i := 0; i < len(sizeUnits) && n != 0 && n%1024 == 0; i++ {
		n, unit = n/1024, sizeUnits[i:i+1]
	}
	return strconv.Itoa(n) + unit
}

// newDuration declares a time span that is not negative.
func newDuration(name, def, help string) *Setting[time.Duration] {
	return declare(name, "duration", def, help, func(text string) (time.Duration, error) {
		d, err := time.ParseDuration(strings.ToLower(text))
		if err != nil || d < 0 {
			return 0, fmt.Errorf("%q is not a duration with a unit, such as 50us, 200ms or 30s", text)
		}
		return d, nil
	})
}

// newString declares free text, which keeps its letter case.
func newString(name, def, help string) *Setting[string] {
	return declare(name, "text", def, help, func(text string) (string, error) { return text, nil })
}

// newEnum declares one of some lower-case words.
func newEnum(name, def string, choices []string, help string) *Setting[string] {
	list := strings.Join(choices, ", ")
	return declare(name, "one of "+list, def, help, func(text string) (string, error) {
		if word := strings.ToLower(text); slices.Contains(choices, word) {
			return word, nil
		}
		return "", fmt.Errorf("%q is not one of %s%s", text, list, suggest.Hint(text, choices))
	})
}

const hidden = "(hidden)"

// Secret is text that prints as "(hidden)". Convert it to use it.
type Secret string

// Format hides the text from every verb.
func (Secret) Format(f fmt.State, _ rune) { fmt.Fprint(f, hidden) }

// newSecret declares text that is empty by default, never printed, and refused if it is weak.
func newSecret(name, help string) *Setting[Secret] {
	s := declare(name, "secret text", "", help, func(text string) (Secret, error) {
		return Secret(text), wire.CheckSecret([]byte(text))
	})
	s.spec.secret = true
	return s
}

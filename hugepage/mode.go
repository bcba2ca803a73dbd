package hugepage

import (
	"errors"
	"fmt"
	"strings"
)

// Mode says how much an allocation wants huge pages.
type Mode int

const (
	// Auto takes hugetlb pages if the pool has enough and little would be
	// wasted, else transparent huge pages, else ordinary ones.
	Auto Mode = iota
	// Off asks for no huge pages.
	Off
	// Required takes hugetlb pages or fails with [ErrUnavailable]. Transparent
	// ones do not qualify, because the kernel may split them at any time.
	Required
)

// ErrUnavailable matches the error of an allocation that did not get the huge
// pages that it required.
var ErrUnavailable = errors.New("huge pages are not available")

var modeNames = [...]string{Auto: "auto", Off: "off", Required: "required"}

// ParseMode reads "auto", "off" or "required", in any letter case.
func ParseMode(text string) (Mode, error) {
	for mode, name := range modeNames {
		if strings.EqualFold(strings.TrimSpace(text), name) {
			return Mode(mode), nil
		}
	}
	return Auto, fmt.Errorf("hugepage: unknown mode %q: use off, auto or required", text)
}

// String returns the name that [ParseMode] reads.
func (m Mode) String() string {
	if m < 0 || int(m) >= len(modeNames) {
		return fmt.Sprintf("Mode(%d)", int(m))
	}
	return modeNames[m]
}

package fileio

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
)

const external32 = "external32"

var representations = []string{"native", "internal", external32}

// IsBuiltIn reports whether a representation needs no SizeInFile. Letter case does not matter.
func IsBuiltIn(representation string) bool {
	return slices.Contains(representations, strings.ToLower(representation))
}

// representationNumber is what ranks compare: an index, or beyond those a digest of the name.
func representationNumber(name string) int {
	if i := slices.Index(representations, name); i >= 0 {
		return i
	}
	return len(representations) + int(crc32.ChecksumIEEE([]byte(name)))
}

func representationName(number int) string {
	if number < len(representations) {
		return representations[number]
	}
	return fmt.Sprintf("a registered representation whose name has the digest %x", number)
}

package layers_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func readPage(t *testing.T) string {
	page, err := os.ReadFile(filepath.Join(root, "docs/architecture.md"))
	require.NoError(t, err)
	return string(page)
}

func TestThePageNamesRealFiles(t *testing.T) {
	names := regexp.MustCompile("`([\\w.]+/[\\w./]+|\\w+\\.go)`").FindAllStringSubmatch(readPage(t), -1)
	require.NotEmpty(t, names)
	for _, name := range names {
		_, err := os.Stat(filepath.Join(root, name[1]))
		assert.NoError(t, err)
	}
}

func TestThePageDrawsTheLayers(t *testing.T) {
	_, picture, _ := strings.Cut(readPage(t), "```\n")
	picture, _, _ = strings.Cut(picture, "```")
	var drawn []string
	for line := range strings.Lines(picture) {
		if folders, _, ok := strings.Cut(line, "│"); ok {
			drawn = append(drawn, strings.Fields(folders)...)
		}
	}
	assert.Equal(t, slices.Concat(layers...), drawn)
}

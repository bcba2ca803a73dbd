package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEachCommandHasAManualPage(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "man", "man1")
	var output strings.Builder
	require.Zero(t, execute([]string{"man", dir}, &output, &output), &output)
	for page, text := range map[string]string{
		"tandem": "tandem-run(1)", "tandem-run": "--map-by OBJECT", "tandem-clean": "--dry-run", "tandem-bench-compare": "--threshold",
	} {
		require.Contains(t, strings.ReplaceAll(fileText(t, filepath.Join(dir, page+".1")), `\-`, "-"), text)
	}
	hidden, _ := filepath.Glob(filepath.Join(dir, "*helper*"))
	require.Empty(t, hidden)
}

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for name, text := range files() {
		saved, err := os.ReadFile(filepath.Join("..", name))
		require.NoError(t, err)
		require.True(t, text == string(saved), "%s is stale; run: go generate ./internal/data/reduce", name)
	}
}

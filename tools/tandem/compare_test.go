package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCompareHasAThresholdAndJSON(t *testing.T) {
	save := func(steady, shaky string) string {
		path := filepath.Join(t.TempDir(), "result.json")
		require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, `{"format": "tandem-bench", "version": 1, "runs": [{"placement": "same L3", "ranks": 2,
			"rows": [{"kernel": "put", "bytes": 8, "ns": [%s]}, {"kernel": "get", "bytes": 8, "ns": [%s]}]}]}`, steady, shaky), 0o666))
		return path
	}
	before, after := save("99, 100, 101", "100, 100, 100"), save("109, 110, 111", "90, 200, 300")
	compare := func(status int, words ...string) (string, string) {
		var stdout, stderr strings.Builder
		require.Equal(t, status, execute(append([]string{"bench", "compare"}, words...), &stdout, &stderr), &stderr)
		return stdout.String(), stderr.String()
	}
	compare(0, before, after)
	compare(0, "--threshold", "11", before, after)
	compare(0, "--threshold", "0", after, before)
	compare(statusUsage, "--threshold", "NaN", before, after)
	compare(statusUsage, "--json", after, before, after)

	stdout, stderr := compare(3, "--threshold", "9%", "--json", "-", before, after)
	require.Contains(t, stderr, "past the threshold: same L3: put/8B +10.0%")
	require.NotContains(t, stderr, "get/8B", "its change may be chance")
	require.Contains(t, stderr, "warning: new: the machine was too noisy")
	require.NotContains(t, stderr, "warning: old")
	var c struct {
		Version int
		Rows    json.RawMessage
	}
	require.NoError(t, json.Unmarshal([]byte(stdout), &c))
	require.Equal(t, 1, c.Version)
	require.JSONEq(t, `[{"name": "same L3: put/8B", "old": 100, "new": 110, "ratio": 1.1, "significant": true},
		{"name": "same L3: get/8B", "old": 100, "new": 200, "ratio": 2, "significant": false}]`, string(c.Rows))
}

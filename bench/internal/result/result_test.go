package result

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// The fixture stands for results that users have saved. It must never be edited.
const fixture = "testdata/version1.json"

func fixtureText(t *testing.T) string {
	text, err := os.ReadFile(fixture)
	require.NoError(t, err)
	return string(text)
}

func readText(t *testing.T, text string) (*Result, error) {
	path := filepath.Join(t.TempDir(), "result.json")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return Read(path)
}

func TestVersion1OpensAndLosesNothing(t *testing.T) {
	r, err := Read(fixture)
	require.NoError(t, err)
	require.Equal(t, 100.0, r.Runs[0].Rows[0].Median())
	require.Equal(t, "same L3, remote memory", r.Runs[1].Name())
	saved, err := r.JSON()
	require.NoError(t, err)
	require.JSONEq(t, fixtureText(t), string(saved))
}

func TestAnEditorsTracesAndLaterFieldsDoNotMatter(t *testing.T) {
	want, err := Read(fixture)
	require.NoError(t, err)
	got, err := readText(t, "\ufeff"+strings.NewReplacer("\n", "\r\n", `"go":`, `"later": [1], "go":`).Replace(fixtureText(t)))
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func TestFreeTextSettingsAreNeitherSavedNorRead(t *testing.T) {
	const password = "hunter2"
	topology, err := binding.Discover()
	require.NoError(t, err)
	settings, err := param.Load([]string{"TANDEM_LAUNCH_AGENT=sshpass -p " + password, "TANDEM_COORDINATOR=" + password + ":1"},
		map[string]string{"shm_dir": "/" + password, "if_include": password, "btl": "sm,tcp"})
	require.NoError(t, err)
	fresh := New(topology, settings)
	old, err := readText(t, strings.Replace(fixtureText(t), `"btl"`, `"launch_agent": "sshpass -p `+password+`", "btl"`, 1))
	require.NoError(t, err)
	for _, r := range []*Result{&fresh, old} {
		require.Equal(t, map[string]string{"btl": "sm,tcp"}, r.Settings)
		saved, err := r.JSON()
		require.NoError(t, err)
		require.NotContains(t, string(saved), password)
		require.Contains(t, string(saved), "left out because they are free text")
	}
}

func TestContestVersion1OpensAndLosesNothing(t *testing.T) {
	const fixture = "testdata/peers-version1.json"
	r, err := Read(fixture)
	require.NoError(t, err)
	saved, err := r.JSON()
	require.NoError(t, err)
	text, err := os.ReadFile(fixture)
	require.NoError(t, err)
	require.JSONEq(t, string(text), string(saved))
	_, err = readText(t, strings.Replace(string(text), "[100, 300, 90], ", "", 1))
	require.ErrorContains(t, err, `the row "pingpong/8B" is damaged`)
}

func TestDamageIsNamed(t *testing.T) {
	changed := func(old, new string) string { return strings.Replace(fixtureText(t), old, new, 1) }
	for complaint, texts := range map[string][]string{
		"use a newer tandem":   {`{"runs": 5, "format": "tandem-bench", "version": 2}`},
		"not what":             {"", "null", "[]", "{}", fixtureText(t)[:500], changed("tandem-bench", "other")},
		`the row "pingpong"`:   {changed("[90, 100, 110]", "[]"), changed("[90,", "[0,"), changed("[90,", "[1e300,"), changed(`"bytes": 8`, `"bytes": -8`)},
		`the grid "cacheline"`: {changed("[0, 50, 150], ", ""), changed("[0, 50, 150]", "[0, 50]"), changed("[0, 50, 150]", "[0, -50, 150]")},
	} {
		for _, text := range texts {
			_, err := readText(t, text)
			require.ErrorContains(t, err, complaint, text)
		}
	}
	_, err := Read("/dev/zero")
	require.ErrorContains(t, err, "at most 64MiB")
}

func FuzzDecode(f *testing.F) {
	for _, path := range []string{fixture, "testdata/peers-version1.json"} {
		text, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if r, err := decode(text); err == nil {
			_, err = r.JSON()
			require.NoError(t, err)
		}
	})
}

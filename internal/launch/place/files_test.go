package place

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func save(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "f")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// asSaved returns a clean text, and the forms that editors give it.
func asSaved(clean string) []string {
	return []string{
		clean, "\ufeff" + clean, strings.TrimSuffix(clean, "\n"), "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		strings.ReplaceAll(clean, "\n", " \t\r\n \n\t"), strings.ReplaceAll(clean, "\n", "\r"),
	}
}

// asTyped adds the forms of a file in which case and the kind of space do not count.
func asTyped(clean string) []string {
	return append(asSaved(clean), strings.ToUpper(clean), strings.ReplaceAll(clean, " ", "\t\t"), strings.ReplaceAll(clean, "=", " = "))
}

func TestHostfiles(t *testing.T) {
	for clean, want := range map[string][]Host{
		"# nodes\n\nn-1 slots=2 # spare\nn-2 slots=1\n": {{Name: "n-1", Slots: 2}, {Name: "n-2", Slots: 1}},
		"a\nb max_slots=3\nc cpu=1 max-slots=2\n":       {{Name: "a", Bare: true}, {Name: "b", Slots: 3, MaxSlots: 3}, {Name: "c", Slots: 1, MaxSlots: 2}},
		"a:2 binding=core\nb\n":                         {{Name: "a", Slots: 2, BindTo: "core", Wrap: true}, {Name: "b", Slots: 1, Bare: true, Wrap: true}},
		"::1 slots=2\n[0:0::1]:2\n":                     {{Name: "::1", Slots: 2}, {Name: "::1", Slots: 2}},
	} {
		for _, text := range asTyped(clean) {
			hosts, err := ReadHostfile(save(t, text), OpenMPI)
			require.NoError(t, err, "%q", text)
			assert.Equal(t, want, hosts, "%q", text)
		}
	}
	hosts, err := parseHostfile("f", "a user=Ann\n", Hydra)
	require.NoError(t, err)
	assert.Equal(t, []Host{{Name: "a", User: "Ann", Slots: 1, Bare: true, Wrap: true}}, hosts)
}

func TestHostLists(t *testing.T) {
	hosts, err := ParseHostList("A, me@b:4,[fe80::1%eth0]:2,::1,192.0.2.1:*", OpenMPI)
	require.NoError(t, err)
	assert.Equal(t, []Host{
		{Name: "a", Slots: 1, Bare: true}, {Name: "b", User: "me", Slots: 4}, {Name: "fe80::1%eth0", Slots: 2},
		{Name: "::1", Slots: 1, Bare: true}, {Name: "192.0.2.1"},
	}, hosts)
	for _, list := range []string{"", ",", "a:0", "a:", "a:1:2", "[::1", "n[1-3]", "-v", "-x@a", "a;b", "@a", "a:99999999"} {
		_, err := ParseHostList(list, OpenMPI)
		assert.Error(t, err, list)
	}
}

func TestRankfileSyntax(t *testing.T) {
	for _, text := range asTyped("# pins\nrank 1=+n1 slot=0:* # all\nrank 0=aa slot=1:0-2\n") {
		pins, err := parseRankfile("f", text)
		require.NoError(t, err, "%q", text)
		assert.Equal(t, []any{2, "aa", "1:0-2", 1, "0:*"}, []any{len(pins), pins[0].host.Name, pins[0].slot, pins[1].relative, pins[1].slot})
	}
}

func TestEnvFiles(t *testing.T) {
	const clean = "# note\nA=1\nexport b = x=y #z\nC=\" $A \" # note\nD='it''s'\nE=\nHOME\nF=\xff\\n\nG=\"#1\"\n"
	for _, text := range asSaved(clean) {
		var warnings []string
		variables, err := ReadEnvFile(save(t, text), func(text string) { warnings = append(warnings, text) })
		require.NoError(t, err)
		require.Len(t, warnings, 1)
		assert.Regexp(t, `:\d+: the value of b includes the #`, warnings[0])
		assert.Equal(t, []string{"A=1", "b=x=y #z", "C= $A ", "D=it''s", "E=", "HOME", "F=\xff\\n", "G=#1"}, variables)
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	hostfile := func(text string) error { _, err := parseHostfile("f", text, OpenMPI); return err }
	rankfile := func(text string) error { _, err := parseRankfile("f", text); return err }
	envFile := func(text string) error { _, err := parseEnvFile("f", text, nil); return err }
	for _, c := range []struct {
		parse      func(string) error
		text, want string
	}{
		{hostfile, "# c\r\n\r\na slots=x", `f:3: slots must be a number from 0 to 1048576, not "x"`},
		{hostfile, "a port=65536", "f:1: port must be a number from 1 to 65535"},
		{hostfile, "a\nb /* spare\nc", "f:2: no */ closes"},
		{hostfile, "a\na b", `f:2: unknown word "b"`},
		{hostfile, "a:2 slots=2", "f:1: the slots of a are given twice"},
		{hostfile, "a slots=3 max_slots=2", "f:1: 3 slots exceed"},
		{hostfile, "a binding=gpu", "f:1: unknown word"},
		{hostfile, "\xff\xfea\x00", "f:1: not text"},
		{hostfile, strings.Repeat("a", maxLineSize+1), "f:1: longer than"},
		{hostfile, "# none", "f: names no host"},
		{rankfile, "rank 0=a slot=0\nrank 0=a slot=1", "f:2: rank 0 was already placed at f:1"},
		{rankfile, "rank 0=a", "f:1: want a line such as"},
		{rankfile, "rank -1=a slot=0", "f:1: the rank must be"},
		{rankfile, "rank 0=a slot=1:", "f:1: bad slot"},
		{rankfile, "rank 0=a slot=1 2", "f:1: bad slot"},
		{envFile, "A=1\n=2", "f:2: want NAME=VALUE"},
		{envFile, "A=\"1", "f:1: the value of A must end"},
	} {
		assert.ErrorContains(t, c.parse(c.text), c.want)
	}
	_, err := ReadEnvFile(save(t, strings.Repeat("\n", maxFileSize+1)), nil)
	assert.ErrorContains(t, err, "larger than the limit")
}

func FuzzFiles(f *testing.F) {
	for _, seed := range []string{"a slots=2 # x\n[::1]:2 user=u\n", "rank 0=+n0 slot=0:1,2;1:*\n", "export A='b' # c\nB\n", "\v#", "\r\n0"} {
		f.Add(seed)
	}
	// Each parser must read a file the same after an editor has saved it.
	f.Fuzz(func(t *testing.T, text string) {
		if strings.HasPrefix(text, "\ufeff") {
			return
		}
		parse := func(text string) []any {
			hosts, hostsErr := parseHostfile("f", text, OpenMPI)
			pins, pinsErr := parseRankfile("f", text)
			variables, envErr := parseEnvFile("f", text, func(string) {})
			for _, host := range hosts {
				require.NotContains(t, "-", host.Name[:1])
			}
			return []any{hosts, hostsErr, pins, pinsErr, variables, envErr}
		}
		require.Equal(t, parse(text), parse("\ufeff"+strings.NewReplacer("\r\n", " \r\n", "\n", " \r\n").Replace(text)))
	})
}

// A host's name becomes an argument of ssh, so it must never look like a flag.
func FuzzHosts(f *testing.F) {
	f.Add("a:2,[::1]:3,u@b")
	f.Add("a:2 binding=user:0,1 user=u\nb slots=3\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range []Dialect{OpenMPI, Hydra} {
			listed, _ := ParseHostList(text, dialect)
			filed, _ := parseHostfile("f", text, dialect)
			for _, host := range append(listed, filed...) {
				require.True(t, host.Name != "" && host.Name[0] != '-', "%q", host.Name)
			}
		}
	})
}

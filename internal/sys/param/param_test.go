package param

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func load(t *testing.T, overrides map[string]string, environ ...string) *Values {
	t.Helper()
	v, err := Load(environ, overrides)
	require.NoError(t, err)
	return v
}

// temporary takes s out of the table when the test ends.
func temporary[T any](t *testing.T, s *Setting[T]) *Setting[T] {
	t.Cleanup(func() { delete(table, s.Name()) })
	return s
}

func info(v *Values, name string) Info {
	for _, s := range v.All() {
		if s.Name == name {
			return s
		}
	}
	return Info{}
}

func TestStrongerSourcesWin(t *testing.T) {
	const mca, own = "OMPI_MCA_btl_vader_backing_directory", "TANDEM_SHM_DIR"
	for _, c := range []struct {
		v            *Values
		want, source string
	}{
		{nil, "/dev/shm", SourceDefault},
		{load(t, nil, own+"= ", mca+"="), "/dev/shm", SourceDefault},
		{load(t, nil, mca+"=/old", mca+"=/a", own+"="), "/a", mca},
		{load(t, nil, own+"=/old", own+"= /B=b\r", mca+"=/a"), "/B=b", own},
		{load(t, map[string]string{" Shm-Dir ": "/c"}, own+"=/b"), "/c", SourceOverride},
		{load(t, map[string]string{"shm_dir": ""}, own+"=/b"), "/dev/shm", SourceDefault},
	} {
		assert.Equal(t, c.want, ShmDir.Get(c.v))
		assert.Equal(t, c.source != SourceDefault, ShmDir.IsSet(c.v))
		assert.Equal(t, c.want, info(c.v, "shm_dir").Value)
		assert.Equal(t, c.source, info(c.v, "shm_dir").Source)
	}
}

func TestUnknownNames(t *testing.T) {
	load(t, nil, "TANDEM_RANK=0", "TANDEM_SIZE=1", "TANDEM_LOCAL_RANK=0", "TANDEM_LOCAL_SIZE=1",
		"TANDEM_INTERNAL_X=1", "TANDEM_NOTHING=", "TANDEMX=1", "junk")
	_, err := Load([]string{"TANDEM_HUGEPAGE=off", "TANDEM_QQQQQQ=1"}, map[string]string{"blt": "sm"})
	assert.ErrorContains(t, err, `"TANDEM_HUGEPAGE"; did you mean "TANDEM_HUGEPAGES"?`)
	assert.ErrorContains(t, err, `"blt"; did you mean "btl"?`)
	assert.ErrorContains(t, err, "\"TANDEM_QQQQQQ\"; `tandem info` lists")
}

// accepts checks the values that s reads and the reasons for which it refuses others.
func accepts[T any](t *testing.T, s *Setting[T], good map[string]T, bad map[string]string) {
	t.Helper()
	for text, want := range good {
		assert.Equal(t, want, s.Get(load(t, nil, Variable(s.Name())+"="+text)), text)
	}
	for text, reason := range bad {
		_, err := Load([]string{Variable(s.Name()) + "=" + text}, nil)
		assert.ErrorContains(t, err, reason, text)
		assert.ErrorContains(t, err, Variable(s.Name()), text)
	}
}

func TestTypes(t *testing.T) {
	accepts(t, Check, map[string]bool{"1": true, " Yes ": true, "OFF": false, "": false},
		map[string]string{"ture": `did you mean "true"`, "2": "not true or false"})
	accepts(t, Hugepages, map[string]string{"Required": "required", "": "auto"},
		map[string]string{"requierd": `did you mean "required"`, "always": "off, auto, required"})
	accepts(t, temporary(t, newInt("test_int", "3", 1, 9, "")), map[string]int{"": 3, "1": 1, "09": 9},
		map[string]string{"0": "1 to 9", "10": "1 to 9", "2.5": "whole number"})
	accepts(t, temporary(t, newSize("test_size", "4K", 1024, math.MaxInt, "")),
		map[string]int{"": 4096, "1025": 1025, "2000b": 2000, "64k": 64 << 10, "8 MiB": 8 << 20, "2GB": 2 << 30},
		map[string]string{"1": "1K or more", "-4K": "not a size", "K": "not a size", "1.5M": "not a size",
			"4096i": "not a size", "4KK": "not a size", "99999999999T": "not a size"})
	accepts(t, temporary(t, newDuration("test_time", "1s", "")),
		map[string]time.Duration{"": time.Second, "0": 0, "20MS": 20 * time.Millisecond},
		map[string]string{"5": "with a unit", "-1s": "not a duration"})
}

func TestTransports(t *testing.T) {
	accepts(t, Btl, map[string]Transports{
		"": {SM, TCP, RDMA}, "vader,self": {SM}, " TCP , sm,vader,": {TCP, SM}, "self": nil,
		"^ tcp": {SM, RDMA}, "^sm,tcp,rdma": {}, "sm,ofi": {SM, "ofi"},
	}, map[string]string{
		"^tcp,^sm": `one leading ^ negates the whole list, as in "^tcp,sm"`, "sm,^tcp": "one leading ^",
		"smm": `did you mean "sm"?`, "^": "names no transport", "^pigeon": "not one of the transports",
	})
}

func TestOpenMPIParameters(t *testing.T) {
	for text, want := range map[string]string{
		"^openib": "sm,tcp,rdma", "^uct,tcp": "sm,rdma", "self,vader,ofi": "sm", "self": "self",
	} {
		assert.Equal(t, want, Btl.Get(load(t, nil, "OMPI_MCA_btl="+text)).String(), text)
	}
	_, err := Load([]string{"OMPI_MCA_btl=openib,self"}, nil)
	assert.ErrorContains(t, err, `(from OMPI_MCA_btl): "openib" is not`)
	assert.Equal(t, []string{"no_such", "other"}, IgnoredMCA([]string{
		"OMPI_MCA_other=1", "OMPI_MCA_btl=sm", "OMPI_MCA_no_such=1", "OMPI_MCA_other=2", "OMPI_MCA_empty=", "A=b"}))
}

func TestWeakSecretsAreRefused(t *testing.T) {
	for _, weak := range []string{"a", "fifteen letters", "abababababababababababababab1", "passwordpasswordpassword"} {
		_, err := Load([]string{"TANDEM_SECRET=" + weak}, nil)
		require.ErrorContains(t, err, "make one with `openssl rand -hex 32`", weak)
		assert.NotContains(t, err.Error(), `"`+weak)
	}
	load(t, nil, "TANDEM_SECRET=7f3a9c01d2e4b658")
}

func TestSecretIsNeverPrinted(t *testing.T) {
	s := temporary(t, newSecret("test_key", ""))
	v := load(t, nil, "TANDEM_TEST_KEY=Open, Sesame, open")
	require.Equal(t, "Open, Sesame, open", string(s.Get(v)))
	assert.NotContains(t, fmt.Sprintf("%v %+v %s %#v", v, v.All(), s.Get(v), s.Get(v)), "Sesame")
	assert.Equal(t, "test_key=(hidden)", v.String())
}

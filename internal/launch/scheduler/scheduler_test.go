package scheduler

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type variables map[string]string

func (v variables) hosts() (string, error) {
	hosts, err := Hosts(func(name string) string { return v[name] })
	var words []string
	for _, h := range hosts {
		words = append(words, fmt.Sprint(h.Name, ":", h.Slots))
	}
	return strings.Join(words, " "), err
}

func inSlurm(nodes, tasks, cpus string) variables {
	return variables{"SLURM_JOB_ID": "1", "SLURM_JOB_NODELIST": nodes, "SLURM_TASKS_PER_NODE": tasks, "SLURM_JOB_CPUS_PER_NODE": cpus}
}

func TestAllocations(t *testing.T) {
	file := filepath.Join(t.TempDir(), "nodes")
	require.NoError(t, os.WriteFile(file, []byte("a\na\nb\n"), 0o600))
	for want, v := range map[string]variables{
		"":                            {},
		"Solo:4":                      inSlurm("Solo", "4", "8"),
		"n08:2 n09:2 n10:2 n15:1 x:3": inSlurm("n[08-10,15],x", "2(x3),1,3", ""),
		"r1n1-ib:8 r1n2-ib:8 r2n1-ib:8 r2n2-ib:8": inSlurm("r[1-2]n[1-2]-ib", "1", "8(x4)"),
		"a:4 b:2":     {"LSB_MCPU_HOSTS": "a 4 b 2 "},
		"a:1 a:1 b:1": {"PBS_NODEFILE": file},
	} {
		got, err := v.hosts()
		assert.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestBadAllocations(t *testing.T) {
	for want, v := range map[string]variables{
		"not closed":       inSlurm("n[1-2", "1", ""),
		"not a range":      inSlurm("n[3-1]", "1", ""),
		"more than":        inSlurm("n[0-9999][0-9999]", "1", ""),
		"a count for each": inSlurm("a,b", "1(x99999999999)", "x("),
		"bad host":         inSlurm("-oProxyCommand", "1", ""),
		"not pairs":        {"LSB_MCPU_HOSTS": "a 4 b"},
		"PBS allocation":   {"PBS_NODEFILE": filepath.Join(t.TempDir(), "absent")},
	} {
		_, err := v.hosts()
		assert.ErrorContains(t, err, want)
	}
}

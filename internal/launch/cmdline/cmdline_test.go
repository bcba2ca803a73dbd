package cmdline

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/launch"
)

func parse(t *testing.T, line string) *Request {
	t.Helper()
	request, err := Parse(strings.Fields(line))
	require.NoError(t, err, line)
	return request
}

func TestSpellingsMeanTheSame(t *testing.T) {
	for _, spellings := range [][]string{
		{"-n 4", "--n 4", "-np 4", "--np=4", "-c 4", "-n4", "-np4", "-n 4 --", "-n 4 --allow-run-as-root"},
		{"-N 1", "-ppn 1", "--npernode 1", "--pernode"},
		{"--tag-output", "-prepend-rank", "-l", "--mca orte_tag_output 1", "--output TAG"},
		{"--timestamp-output --merge-stderr-to-stdout", "--output timestamp,merge-stderr-to-stdout"},
		{"--map-by node", "--bynode"},
		{"--map-by socket --bind-to core", "-bysocket -bind-to-core"},
		{"--set launch_if_include=eth0", "--mca oob_tcp_if_include eth0", "--prtemca prte_if_include eth0"},
		{"--set btl=tcp", "--set BTL tcp", "--mca btl tcp", "-mca btl=tcp", "--set=btl=tcp", "--set btl=sm --mca btl tcp"},
		{"-x A=b=c", "-genv A b=c", "-genv A=b=c", "-x=A=b=c"},
		{"--timeout 90", "-timeout 1m30s", "--timeout=90.0"},
		{"--bind-to core", "-bind-to=CORE", "--mca hwloc_base_binding_policy core"},
		{"--map-by ppr:2:package", "--npersocket 2"},
		{"--oversubscribe", "--map-by :OVERSUBSCRIBE", "--mca rmaps_base_oversubscribe true"},
		{"", "--mca rmaps_base_oversubscribe 0", "--stdin 0", "-usize 0", "--prefix /opt/openmpi -q --get-stack-traces"},
		{"--report-bindings", "--display map,bindings"},
		{"--display-allocation", "--display alloc"},
		{"--output :raw", "--output raw"},
		{"--output dir=logs:nocopy", "--output-filename logs:nocopy,nojobid", "--output DIRECTORY=logs:NOCOPY"},
		{"--output tag,merge,file=out:nocopy:raw", "-l --merge-stderr-to-stdout --output filename=out:raw,nocopy"},
		{"--output-ranks 1,2,3,7", "--output-ranks 7,2-3 --output-ranks 1-3,2"},
		{"--stream-buffering 0", "--set stream_buffering=none", "--mca ompi_stream_buffering 0"},
		{"-l --output-filename logs", "--output tag,dir=logs"},
		{"--set port_range=4000-4099", "--mca btl_tcp_port_range_v4 100 --mca btl_tcp_port_min_v4 4000"},
		{"--set port_range=4000-65535", "--mca btl_tcp_port_min_v4 4000"},
	} {
		for _, other := range spellings[1:] {
			assert.Equal(t, parse(t, spellings[0]+" prog"), parse(t, other+" prog"), other)
		}
	}
}

func TestSeveralPrograms(t *testing.T) {
	t.Setenv("PASSED_ON", "yes")
	job := parse(t, "-n 1 -x PASSED_* -env A 1 -wdir /a a -n 9 : -n 2 -H h:2 -x B=2 -genv C 3 b --help").Job
	require.Len(t, job.Programs, 2)
	first, second := job.Programs[0], job.Programs[1]
	assert.Equal(t, []string{"a", "-n", "9"}, first.Args)
	assert.Equal(t, []string{"b", "--help"}, second.Args)
	assert.Equal(t, []int{1, 2}, []int{first.Count, second.Count})
	assert.Equal(t, [][]string{{"PASSED_ON=yes", "C=3"}, {"A=1"}, {"B=2"}}, [][]string{job.Env, first.Env, second.Env})
	assert.Equal(t, []string{"/a", ""}, []string{first.Dir, second.Dir})
	assert.Empty(t, first.Hosts)
	assert.Equal(t, "h", second.Hosts[0].Name)
}

func writeFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestAFileOfProgramsIsLikeColons(t *testing.T) {
	t.Setenv("PASSED_ON", "yes")
	want, err := Parse([]string{"-l", "-genv", "C", "3", "-n", "2", "-env", "A", "1 #2", "-wdir", "/w", "a", "", "it's", ":",
		"-n", "4", "-wdir", "/b", "b", "x#y", ":", "-n", "2", "-envlist", "PASSED_ON", "-wdir", "/w", "c"})
	require.NoError(t, err)
	path := writeFile(t, "\ufeff# c\r\n// c\r\n-genv C 3 -l\r\n\r\n-x A='1 #2' a \"\" \\\r\n\t\"it's\" # don't\r\n-np\t4 -wdir /b b x#y : -x PASSED_ON c ")
	for _, flag := range []string{"--app", "-configfile"} {
		assert.Equal(t, want, parse(t, "-n 2 "+flag+" "+path+" -wdir /w"))
	}

	for text, want := range map[string]string{
		"a\n-n x b":    `file:2: -n: "x" is not a number`,
		"a\n\n-n 2\nb": "file:3: no program",
		"a : : b":      "file:1: no program",
		"a it's":       "file:1: the quote ' is not closed",
		"--app other":  "file:1: --app: it must be the only source",
		"a \\":         "ends with a backslash",
		"# a\n-l":      "file: no program",
	} {
		_, err := Parse([]string{"--app", writeFile(t, text)})
		assert.ErrorContains(t, err, want)
	}
}

func TestAFileOfProgramsCostsOnlyItsLines(t *testing.T) {
	for _, format := range []string{"--hostfile %[1]s --env-file %[2]s", "--host %[3]s"} {
		allocated := func(n int) uint64 {
			var hosts, variables []string
			for i := range n {
				hosts, variables = append(hosts, fmt.Sprintf("n%d:1", i)), append(variables, fmt.Sprintf("V%d=1", i))
			}
			hostfile := writeFile(t, strings.Join(hosts, "\n"))
			flags := fmt.Sprintf(format, hostfile, writeFile(t, strings.Join(variables, "\n")), strings.Join(hosts, ","))
			app := writeFile(t, strings.Repeat(fmt.Sprintf("-n 1 --hostfile %s --output-ranks 0-%d prog\n", hostfile, n-1), n))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			plan, err := launch.Plan(parse(t, flags+" --app "+app).Job)
			runtime.ReadMemStats(&after)
			require.NoError(t, err)
			require.Contains(t, plan, fmt.Sprintf("%d ranks on %[1]d hosts", n))
			return after.TotalAlloc - before.TotalAlloc
		}
		assert.Less(t, allocated(2000), 20*allocated(200), format)
	}
}

func TestAnEnvFileOnEveryLineHasALimit(t *testing.T) {
	variables := writeFile(t, strings.Repeat("A="+strings.Repeat("x", 100_000)+"\n", 10))
	_, err := Parse([]string{"--app", writeFile(t, strings.Repeat("--env-file "+variables+" prog\n", 1000))})
	assert.ErrorContains(t, err, "limit of 32 MiB")
}

func FuzzOutput(f *testing.F) {
	f.Add("tag,dir=logs:nocopy:raw")
	f.Fuzz(func(t *testing.T, list string) {
		if request, err := Parse([]string{"--output", list, "prog"}); err == nil {
			path := request.Job.Output.Dir + request.Job.Output.Stem
			require.True(t, path == "" || filepath.IsAbs(path))
		}
	})
}

func FuzzSplitWords(f *testing.F) {
	f.Add(`-x A='1 #2' a "" "it's" # c`)
	f.Fuzz(func(t *testing.T, text string) {
		if words, err := splitWords(text); err == nil {
			require.LessOrEqual(t, len(strings.Join(words, " ")), len(text))
		}
		words, err := splitWords("'" + strings.ReplaceAll(text, "'", `'"'"'`) + "' # c")
		require.NoError(t, err)
		require.Equal(t, []string{text}, words)
	})
}

func TestVariablesStandForFlags(t *testing.T) {
	t.Setenv("HYDRA_HOST_FILE", writeFile(t, "a:2\n"))
	t.Setenv("MPIEXEC_TIMEOUT", "7")
	t.Setenv("OMPI_MCA_rmaps_base_oversubscribe", "1")
	t.Setenv("OMPI_MCA_pml", "ucx")
	request := parse(t, "--mca coll_hcoll_enable 0 --mca pml ob1 prog")
	assert.Equal(t, 7*time.Second, request.Job.Timeout)
	assert.True(t, request.Job.Policy.Oversubscribe)
	assert.Equal(t, 2, request.Job.Hosts[0].Slots)
	assert.Equal(t, []string{"ignoring Open MPI parameters that have no counterpart: coll_hcoll_enable, pml"}, request.Warnings)
}

func TestTheAgentByOpenMPIsParameters(t *testing.T) {
	agent := func(flags ...string) string {
		request, err := Parse(append(flags, "prog"))
		require.NoError(t, err)
		return request.Job.Settings["launch_agent"]
	}
	assert.Equal(t, "ssh -p 2222", agent("--mca", "plm_rsh_args", "-p 2222"))
	assert.Equal(t, "ssh -x", agent("--prtemca", "plm_ssh_agent", "ssh -x : rsh"))
	t.Setenv("OMPI_MCA_plm_rsh_agent", "rsh")
	t.Setenv("PRTE_MCA_plm_ssh_args", "-n")
	assert.Equal(t, "rsh -n", agent())
}

func TestListsOnlyChooseWithinAnAllocation(t *testing.T) {
	t.Setenv("LSB_MCPU_HOSTS", "n-1 4 N-2 2")
	plan := func(flags string) (string, error) { return launch.Plan(parse(t, flags+" prog").Job) }
	text, err := plan("")
	require.NoError(t, err)
	assert.Contains(t, text, "6 ranks on 2 hosts")
	text, err = plan("-H n-2")
	require.NoError(t, err)
	assert.Contains(t, text, "2 ranks on 1 host")
	_, err = plan("-hosts n-3")
	assert.ErrorContains(t, err, "not in the job's hostfile or allocation")
}

func TestMistakesAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"":                        "no program",
		"-n 2 a :":                "no program",
		"-n":                      "-n needs N",
		"-n 0 a":                  "not a number from 1",
		"-n 99999999999 a":        "not a number from 1",
		"-n prog":                 `"prog" is not a number`,
		"--hostfil h a":           `did you mean "--hostfile"`,
		"--dry-run=1 a":           "--dry-run takes no value",
		"--map-by moon a":         `--map-by: unknown word "moon"`,
		"--timeout soon a":        "not a number of seconds",
		"--stdin -3 a":            "not a rank",
		"--output-ranks 3-1 a":    "not a list of ranks",
		"--output xml a":          "not tag, timestamp",
		"--output dir=d:nocpy a":  `"nocpy" is not`,
		"--output t a":            `"t" is not`,
		"--output file= a":        `"file=" is not`,
		"--output dir=d,file=f a": "not to both",
		"-usize many a":           "not SYSTEM",
		"-prepend-pattern %x a":   "is not one of %r",
		"-prepend-pattern 9% a":   "is not one of %r",
		"-outfile-pattern %t a":   "cannot hold the time",
		"--app f a":               `"a" is one too many`,
		"a : --app f":             "the only source of programs",
		"--display topo a":        "--dry-run",
		"-x =1 a":                 "has no name",
		"--env-file /no/such a":   "/no/such",
		"-launcher pigeon a":      "launch_agent",
		"-H -oProxyCommand=x a":   "bad host",
	} {
		_, err := Parse(strings.Fields(line))
		assert.ErrorContains(t, err, want, line)
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/run.md")
	require.NoError(t, err)
	seen := map[string]bool{}
	for _, name := range FlagNames() {
		assert.False(t, seen[name], "%s is declared twice", name)
		seen[name] = true
		assert.True(t, regexp.MustCompile("`-?"+name[1:]+"[` ]").Match(manual), "%s is not in the manual", name)
	}
}

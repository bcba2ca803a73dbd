package pmix

import (
	"encoding/binary"
	"fmt"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// offset is that of a field as package binary lays it out, with no padding of its own.
func offset(record any, name string) (bytes int) {
	for field := range reflect.TypeOf(record).Fields() {
		if field.Name == name {
			return bytes
		}
		bytes += binary.Size(reflect.Zero(field.Type).Interface())
	}
	panic("no field " + name)
}

func TestTheABIIsThatOfTheHeaders(t *testing.T) {
	flags, err := exec.Command(testenv.Program(t, "pkg-config"), "--cflags", "pmix").Output()
	if err != nil {
		testenv.Missing(t, "needs the headers of PMIx")
	}
	numbers := map[string]int{
		"PMIX_SUCCESS": int(statusSuccess), "PMIX_ERR_PROC_ABORTED": int(statusAborted), "PMIX_ERR_UNREACH": int(statusUnreachable),
		"PMIX_ERR_NOT_FOUND": int(statusNotFound), "PMIX_ERR_NOT_SUPPORTED": int(statusNotSupported),
		"PMIX_ERR_DUPLICATE_KEY": int(statusDuplicateKey), "PMIX_ERR_LOST_CONNECTION": int(statusLostConnection),
		"PMIX_ERR_LOST_CONNECTION_TO_SERVER": int(statusLostServer), "PMIX_ERR_PROC_TERM_WO_SYNC": int(statusUnfinalized),
		"PMIX_ERR_PROC_ABORTED_BY_SIG": int(statusSignalled),
		"PMIX_BOOL":                    typeBool, "PMIX_STRING": typeString, "PMIX_PROC": typeProc, "PMIX_BYTE_OBJECT": typeBytes,
		"PMIX_RANK_WILDCARD": rankWildcard, "PMIX_GLOBAL": scopeGlobal,
	}
	for name, layout := range map[string]struct {
		record any
		fields string // Go's name and C's, in pairs
	}{
		"pmix_status_t": {status(0), ""},
		"pmix_nspace_t": {namespace{}, ""},
		"pmix_key_t":    {key{}, ""},
		"pmix_proc_t":   {proc{}, "Namespace nspace Rank rank"},
		"pmix_value_t":  {value{}, "Type type Data data.flag Data data.uint32 Data data.string Data data.proc Data data.bo.bytes Size data.bo.size"},
		"pmix_info_t":   {info{}, "Key key Value value"},
		"pmix_pdata_t":  {pdata{}, "Proc proc Key key Value value"},
		"pmix_app_t":    {app{}, "Command cmd Argv argv Env env Dir cwd MaxProcs maxprocs Info info Infos ninfo"},
	} {
		numbers["sizeof("+name+")"] = binary.Size(layout.record)
		for pairs := strings.Fields(layout.fields); len(pairs) > 0; pairs = pairs[2:] {
			numbers["offsetof("+name+", "+pairs[1]+")"] = offset(layout.record, pairs[0])
		}
	}
	for name, text := range map[string]string{
		"PMIX_EVENT_AFFECTED_PROC": keyAffectedProc, "PMIX_APPNUM": keyAppNum, "PMIX_COLLECT_DATA": keyCollectData, "PMIX_HOST": keyHost,
		"PMIX_HOSTNAME": keyHostName, "PMIX_JOB_SIZE": keyJobSize, "PMIX_ANL_MAP": keyMapping, "PMIX_UNIV_SIZE": keyUniverseSize,
	} {
		numbers[fmt.Sprintf("__builtin_strcmp(%s, %q)", name, text)] = 0
	}

	source := "#include <stddef.h>\n#include <pmix.h>\n"
	for expression, want := range numbers {
		source += fmt.Sprintf("_Static_assert((%s) == %d, %q);\n", expression, want, expression)
	}
	compile := exec.Command(testenv.Program(t, "cc"), append(strings.Fields(string(flags)), "-fsyntax-only", "-x", "c", "-")...)
	compile.Stdin = strings.NewReader(source)
	output, err := compile.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func TestAKeyNamesItsOwner(t *testing.T) {
	for key, want := range map[string]int{"tandem.reunion": 0, "tcp/17": 17, "tandem.bind.5.4": 4} {
		assert.Equal(t, want, owner(key), key)
	}
	assert.ErrorContains(t, (&Client{self: proc{Rank: 3}}).Put("tcp/4", nil), "does not end in its number")
}

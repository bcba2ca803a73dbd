package tests

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	prototype = regexp.MustCompile(`(?m)^int (MPI_\w+)\((.*)\);`)
	handle    = regexp.MustCompile(`^MPI_(Comm|Datatype|Errhandler|File|Group|Info|Op|Request|Session|Win) \w+$`)
)

// unsupported returns the names that the docs list as such.
func unsupported(t *testing.T) (list []string) {
	page, err := os.ReadFile("../../../docs/c-functions.md")
	require.NoError(t, err)
	for _, row := range regexp.MustCompile(`\| unsupported \|.*`).FindAllString(string(page), -1) {
		list = append(list, strings.FieldsFunc(row, func(r rune) bool { return strings.ContainsRune("| `,", r) })[1:]...)
	}
	return list
}

// Every function that is unsupported, or takes a handle, is called with handles
// that name nothing, numbers that are 1, and pointers to zeros.
func TestEveryFunctionRefusesWhatItCannotDo(t *testing.T) {
	mpicc, missing := installed(t, "bin/mpicc"), unsupported(t)
	header, err := os.ReadFile("../include/mpi.h")
	require.NoError(t, err)
	var calls []string
	for _, m := range prototype.FindAllStringSubmatch(string(header), -1) {
		var arguments, classes []string
		for param := range strings.SplitSeq(m[2], ", ") {
			switch kind := handle.FindStringSubmatch(param); {
			case kind != nil:
				arguments = append(arguments, "(void *)0x12345")
				classes = append(classes, "code == MPI_ERR_"+strings.ToUpper(strings.TrimPrefix(kind[1], "Data")))
			case strings.ContainsAny(param, "*[") || strings.Contains(param, "_function "):
				arguments = append(arguments, "memset(zeros, 0, sizeof zeros)")
			case param != "void":
				arguments = append(arguments, fmt.Sprintf("(%s)1", param[:strings.LastIndex(param, " ")+1]))
			}
		}
		if slices.Contains(missing, strings.TrimSuffix(m[1][len("MPI_"):], "_c")) {
			classes = []string{"code == MPI_ERR_UNSUPPORTED_OPERATION"}
		}
		if isTool := strings.HasPrefix(m[1], "MPI_T_"); isTool && (classes != nil || m[1] == "MPI_T_init_thread") {
			classes = []string{"code == MPI_T_ERR_INVALID"}
		} else if isTool {
			classes = []string{"code == MPI_T_ERR_NOT_INITIALIZED"}
		}
		if classes != nil && m[1] != "MPI_Abort" && !strings.HasSuffix(m[1], "_toint") {
			calls = append(calls, fmt.Sprintf("code = %s(%s); if (!(%s)) printf(\"%[1]s: %%ld\\n\", code);\n",
				m[1], strings.Join(arguments, ", "), strings.Join(classes, " || ")))
		}
	}
	require.Greater(t, len(calls), 500)
	program := compile(t, mpicc, source(t, `#include <string.h>
		int main(void) {
			long code, zeros[1024];
			MPI_Init(NULL, NULL);
			MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
			`+strings.Join(calls, "")+"return MPI_Finalize(); }"))
	assert.Empty(t, run(t, program))
}

package abi

import (
	"fmt"
	"sync"

	"github.com/tandem-mpi/tandem/internal/mpierr"
)

// The library's own error codes are the classes themselves, so that a program may
// compare them. The text of a class is that of its latest error.
var errorCodes = struct {
	sync.Mutex
	classes map[int]int // of the program's codes; a class is its own
	texts   map[int]string
}{classes: map[int]int{}, texts: map[int]string{}}

func rememberError(result int, text string) {
	errorCodes.Lock()
	defer errorCodes.Unlock()
	if result <= MPI_ERR_ABI {
		errorCodes.texts[result] = text
	}
}

// lookUpError reports whether a code exists.
func lookUpError(result int) (class int, text string, ok bool) {
	errorCodes.Lock()
	defer errorCodes.Unlock()
	text, hasText := errorCodes.texts[result]
	if result >= 0 && result <= MPI_ERR_ABI || result >= MPI_T_ERR_CANNOT_INIT && result <= MPI_T_ERR_PVAR_NO_ATOMIC || result == MPI_ERR_LASTCODE {
		if !hasText {
			text = mpierr.Class(result).Error()
		}
		return result, text, true
	}
	class, ok = errorCodes.classes[result]
	return class, text, ok
}

func errorText(result int) string {
	if _, text, _ := lookUpError(result); text != "" {
		return text
	}
	return fmt.Sprintf("error code %d", result)
}

func knownError(result int) (class int, text string) {
	class, text, ok := lookUpError(result)
	if !ok {
		fail(mpierr.Arg, "%d is no error code", result)
	}
	return class, text
}

func mpiErrorClass(result int) int {
	class, _ := knownError(result)
	return class
}

func mpiErrorString(result int, to Addr) int {
	_, text := knownError(result)
	return to.setText(text, MPI_MAX_ERROR_STRING)
}

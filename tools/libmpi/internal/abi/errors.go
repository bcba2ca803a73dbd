package abi

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// The library's own error codes are the classes themselves, so that a program may
// compare them. The text of a class is that of its latest error.
var errorCodes = struct {
	sync.Mutex
	classes map[int]int // of the program's codes; a class is its own
	texts   map[int]string
	last    int
}{classes: map[int]int{}, texts: map[int]string{}, last: MPI_ERR_LASTCODE}

func isOwnClass(result int) bool {
	return result >= 0 && result <= MPI_ERR_ABI || result >= MPIX_ERR_PROC_FAILED && result <= MPIX_ERR_REVOKED
}

func rememberError(result int, text string) {
	errorCodes.Lock()
	defer errorCodes.Unlock()
	if isOwnClass(result) {
		errorCodes.texts[result] = text
	}
}

// lookUpError reports whether a code exists.
func lookUpError(result int) (class int, text string, ok bool) {
	errorCodes.Lock()
	defer errorCodes.Unlock()
	text, hasText := errorCodes.texts[result]
	if isOwnClass(result) || result >= MPI_T_ERR_CANNOT_INIT && result <= MPI_T_ERR_PVAR_NO_ATOMIC || result == MPI_ERR_LASTCODE {
		if !hasText {
			text = mpierr.Class(result).Error()
		}
		return result, text, true
	}
	class, ok = errorCodes.classes[result]
	return class, text, ok
}

// errorText describes a code that the program gave.
func errorText(result int) string {
	if result <= MPI_ERR_LASTCODE {
		return mpierr.Class(result).Error()
	}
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

// addErrorCode makes a code of a class, or for MPI_SUCCESS a class.
func addErrorCode(class int) int {
	errorCodes.Lock()
	defer errorCodes.Unlock()
	errorCodes.last++
	errorCodes.classes[errorCodes.last] = cmp.Or(class, errorCodes.last)
	return errorCodes.last
}

func lastErrorCode() int {
	errorCodes.Lock()
	defer errorCodes.Unlock()
	return errorCodes.last
}

func mpiAddErrorClass() int { return addErrorCode(MPI_SUCCESS) }

func mpiAddErrorCode(class int) int {
	if mpiErrorClass(class) != class || class == MPI_SUCCESS {
		fail(mpierr.Arg, "%d is no error class", class)
	}
	return addErrorCode(class)
}

// changeError runs change, with the lock held, for a code that the program added.
func changeError(result int, change func(class int) error) error {
	errorCodes.Lock()
	defer errorCodes.Unlock()
	class, ok := errorCodes.classes[result]
	if !ok {
		return mpierr.Arg.Errorf("%d is no code or class that the program has added", result)
	}
	return change(class)
}

func mpiAddErrorString(result int, text string) error {
	return changeError(result, func(int) error {
		if len(text) >= MPI_MAX_ERROR_STRING {
			return mpierr.Arg.Errorf("the text has %d bytes; keep it below MPI_MAX_ERROR_STRING", len(text))
		}
		errorCodes.texts[result] = text
		return nil
	})
}

func mpiRemoveErrorString(result int) error {
	return changeError(result, func(int) error {
		delete(errorCodes.texts, result)
		return nil
	})
}

func removeError(result int, isClass bool) error {
	return changeError(result, func(class int) error {
		if (class == result) != isClass {
			return mpierr.Arg.Errorf("%d is removed by the other of MPI_Remove_error_class and MPI_Remove_error_code", result)
		}
		if _, hasText := errorCodes.texts[result]; hasText {
			return mpierr.Arg.Errorf("%d still has a string; remove that first", result)
		}
		for other := result + 1; isClass && other <= errorCodes.last; other++ {
			if errorCodes.classes[other] == class {
				return mpierr.Arg.Errorf("the class %d still has the code %d; remove that first", class, other)
			}
		}
		delete(errorCodes.classes, result)
		for errorCodes.last > MPI_ERR_LASTCODE && errorCodes.classes[errorCodes.last] == 0 {
			errorCodes.last--
		}
		return nil
	})
}

func mpiRemoveErrorClass(class int) error { return removeError(class, true) }
func mpiRemoveErrorCode(result int) error { return removeError(result, false) }

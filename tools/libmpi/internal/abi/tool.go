package abi

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
)

// The tool interface: MPI_T_. It has a life of its own, which may begin before MPI_Init
// and end after MPI_Finalize. Its functions return their errors, and run no handler.

// tools guards all of its state. Callbacks run without the lock.
var tools struct {
	sync.Mutex
	users   int          // calls of MPI_T_init_thread that no MPI_T_finalize has ended
	objects map[Addr]any // by handle: a pointer to one of this interface's types
	last    Addr         // handles are never reused
}

// firstToolHandle lies above the predefined handles and the enumerations.
const firstToolHandle = 1 << 16

func init() {
	maps.Copy(errorCodes.texts, map[int]string{
		MPI_T_ERR_CANNOT_INIT:       "the tool interface cannot be initialized",
		MPI_T_ERR_NOT_ACCESSIBLE:    "the tool interface cannot do that now",
		MPI_T_ERR_NOT_INITIALIZED:   "the tool interface is not initialized; call MPI_T_init_thread first",
		MPI_T_ERR_NOT_SUPPORTED:     "the tool interface does not support that",
		MPI_T_ERR_MEMORY:            "the tool interface is out of memory",
		MPI_T_ERR_INVALID:           "an argument or a value is invalid",
		MPI_T_ERR_INVALID_INDEX:     "nothing has that index",
		MPI_T_ERR_INVALID_ITEM:      "the enumeration has no such item",
		MPI_T_ERR_INVALID_SESSION:   "the session was freed, or never made",
		MPI_T_ERR_INVALID_HANDLE:    "the handle was freed, or never made",
		MPI_T_ERR_INVALID_NAME:      "nothing has that name",
		MPI_T_ERR_OUT_OF_HANDLES:    "no handle is left",
		MPI_T_ERR_OUT_OF_SESSIONS:   "no session is left",
		MPI_T_ERR_CVAR_SET_NOT_NOW:  "MPI has read its settings; write the variable before MPI_Init",
		MPI_T_ERR_CVAR_SET_NEVER:    "the variable cannot be written",
		MPI_T_ERR_PVAR_NO_WRITE:     "the variable cannot be written or reset",
		MPI_T_ERR_PVAR_NO_STARTSTOP: "the variable cannot be started or stopped",
		MPI_T_ERR_PVAR_NO_ATOMIC:    "the variable cannot be read and reset at once",
	})
}

// toolCode returns the result of a function that has failed, if it is of this interface.
func (f *function) toolCode(err error) (result int, isTool bool) {
	if c, ok := errors.AsType[code](err); ok {
		result = int(c)
	}
	return cmp.Or(result, MPI_T_ERR_INVALID), strings.HasPrefix(f.name, "MPI_T_")
}

// failUnless ends a function of this interface with an error code.
func failUnless(holds bool, result int) {
	if !holds {
		check(code(result))
	}
}

// lockTools begins nearly every function: defer lockTools().Unlock().
func lockTools() *sync.Mutex {
	tools.Lock()
	if tools.users == 0 {
		tools.Unlock()
		check(code(MPI_T_ERR_NOT_INITIALIZED))
	}
	return &tools.Mutex
}

func mpiTInitThread(level int) int {
	failUnless(slices.Contains([]int{MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED, MPI_THREAD_MULTIPLE}, level), MPI_T_ERR_INVALID)
	tools.Lock()
	defer tools.Unlock()
	if tools.users++; tools.users == 1 {
		tools.objects = map[Addr]any{}
	}
	return level
}

func mpiTFinalize() {
	defer lockTools().Unlock()
	if tools.users--; tools.users == 0 {
		tools.objects = nil
		for _, e := range eventTypes {
			e.registrations.Store(nil)
		}
	}
}

func newToolHandle() Addr {
	tools.last = max(tools.last+1, firstToolHandle)
	return tools.last
}

func addToolObject(object any) Addr {
	h := newToolHandle()
	tools.objects[h] = object
	return h
}

func toolObject[T any](h Addr) *T {
	object, ok := tools.objects[h].(*T)
	failUnless(ok, MPI_T_ERR_INVALID_HANDLE)
	return object
}

// indexed returns the entry of a table.
func indexed[T any](table []T, i int) T {
	failUnless(uint(i) < uint(len(table)), MPI_T_ERR_INVALID_INDEX)
	return table[i]
}

// A label is what every variable, category and event has.
type label struct{ name, description string }

func (l label) labelled() label { return l }

func indexOf[T interface{ labelled() label }](table []T, name string) int {
	i := slices.IndexFunc(table, func(entry T) bool { return entry.labelled().name == name })
	failUnless(i >= 0, MPI_T_ERR_INVALID_NAME)
	return i
}

// giveText stores what fits of a text, and the room that the whole would need.
func giveText(text string, to Addr, length Ints) {
	if length.Addr == 0 {
		return
	}
	if room := length.get(); to != 0 && room > 0 {
		to.setText(text, room)
	}
	length.set(len(text) + 1)
}

// give stores a value, unless the program has passed a null pointer for it.
func give[T any](to Addr, value T) {
	if p := at[T](to); p != nil {
		*p = value
	}
}

// giveNoHints is for the infos of this interface, which knows no hints.
func giveNoHints(to Addr) {
	if to != 0 {
		give(to, newInfo(nil).handle)
	}
}

// An enumeration names the numbers from 0 on. Its handle is its index plus one:
// first those of the control variables, and then those of the events.
func enumeration(h Addr) (name string, items []string) {
	switch i, variables := int(h)-1, controlVariables(); {
	case i < 0:
	case i < len(variables):
		name, items = variables[i].name, variables[i].Choices
	case i < len(variables)+len(eventTypes):
		e := eventTypes[i-len(variables)]
		name, items = e.name, e.elements
	}
	failUnless(items != nil, MPI_T_ERR_INVALID_HANDLE)
	return name, items
}

func mpiTEnumGetInfo(h, count, name Addr, nameLength Ints) {
	defer lockTools().Unlock()
	own, items := enumeration(h)
	give(count, int32(len(items)))
	giveText(own, name, nameLength)
}

func mpiTEnumGetItem(h Addr, i int, value, name Addr, nameLength Ints) {
	defer lockTools().Unlock()
	_, items := enumeration(h)
	giveText(indexed(items, i), name, nameLength)
	give(value, int32(i))
}

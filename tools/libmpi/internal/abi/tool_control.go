package abi

import (
	"os"
	"sync"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// A controlVariable is a setting. Writing one sets its TANDEM_ variable, where MPI
// finds it as it starts.
type controlVariable struct {
	label
	param.Control
}

// textRoom is the count of a variable that holds text: a path fits, with its final zero.
const textRoom = 4096

var controlVariables = sync.OnceValue(func() (all []*controlVariable) {
	for _, c := range param.Controls() {
		all = append(all, &controlVariable{label{c.Name, c.Help}, c})
	}
	return all
})

// settings returns those of the running job, or else those that one would get.
func settings() (values *param.Values, fixed bool) {
	if job, err := core.Current(); err == nil {
		return job.Settings(), true
	}
	adoptEnvironment()
	values, _ = param.Load(os.Environ(), nil) // MPI_Init reports the bad ones
	return values, false
}

func mpiTCvarGetNum() int {
	defer lockTools().Unlock()
	return len(controlVariables())
}

func mpiTCvarGetIndex(name string) int {
	defer lockTools().Unlock()
	return indexOf(controlVariables(), name)
}

func mpiTCvarGetInfo(i int, name Addr, nameLength Ints, verbosity, datatype, enum, description Addr, descriptionLength Ints, bind, scope Addr) {
	defer lockTools().Unlock()
	v := indexed(controlVariables(), i)
	giveText(v.name, name, nameLength)
	giveText(v.description, description, descriptionLength)
	give[int32](verbosity, MPI_T_VERBOSITY_USER_BASIC)
	give(datatype, [...]Handle{param.Text: MPI_CHAR, param.Integer: MPI_INT, param.Bytes: MPI_COUNT, param.Choice: MPI_INT}[v.Form])
	if give[Addr](enum, MPI_T_ENUM_NULL); v.Choices != nil {
		give(enum, Addr(i+1))
	}
	give[int32](bind, MPI_T_BIND_NO_OBJECT)
	switch _, err := core.Current(); {
	case err == nil:
		give[int32](scope, MPI_T_SCOPE_READONLY)
	case v.Agreed:
		give[int32](scope, MPI_T_SCOPE_ALL_EQ)
	default:
		give[int32](scope, MPI_T_SCOPE_LOCAL)
	}
}

func mpiTCvarHandleAlloc(i int, _ Addr) (h Addr, count int) {
	defer lockTools().Unlock()
	v := indexed(controlVariables(), i)
	if count = 1; v.Form == param.Text {
		count = textRoom
	}
	return addToolObject(v), count
}

func mpiTCvarHandleFree(handle Addr) {
	defer lockTools().Unlock()
	h := required[Addr](int(handle))
	toolObject[controlVariable](*h)
	delete(tools.objects, *h)
	*h = MPI_T_CVAR_HANDLE_NULL
}

func (v *controlVariable) number(at Addr) Ints { return Ints{at, v.Form == param.Bytes} }

func mpiTCvarRead(h, to Addr) {
	defer lockTools().Unlock()
	v := toolObject[controlVariable](h)
	if values, _ := settings(); v.Form == param.Text {
		to.setText(v.Text(values), textRoom)
	} else {
		v.number(to).set(v.Number(values))
	}
}

func mpiTCvarWrite(h, from Addr) error {
	defer lockTools().Unlock()
	v := toolObject[controlVariable](h)
	_, fixed := settings()
	failUnless(!fixed, MPI_T_ERR_CVAR_SET_NOT_NOW)
	var text string
	if v.Form == param.Text {
		text = from.text()
	} else {
		text = v.TextOf(v.number(from).get())
	}
	failUnless(len(text) < textRoom && v.Check(text) == nil, MPI_T_ERR_INVALID)
	return os.Setenv(param.Variable(v.name), text)
}

package pmix

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/tandem-mpi/tandem/internal/boot/pmix/proxy"
)

// HelperName is the name of the helper process, and of the memory that a rank shares with it.
const HelperName = "tandem-pmix"

// A Library is a libpmix, loaded in a helper process.
type Library struct {
	file      string
	collects  bool // see mustCollect
	helper    *proxy.Process
	functions map[string]word // by name, without "PMIx_"
}

var functions = []string{"Abort", "Commit", "Error_string", "Fence", "Finalize", "Get", "Init", "Lookup", "Publish", "Put",
	"Register_event_handler", "Spawn", "Unpublish"}

// Load loads a library, by its path or its soname, under a dynamic loader.
func Load(file, loader string) (*Library, error) {
	helper, err := proxy.Start(HelperName, cmp.Or(loader, proxy.Loader))
	if err != nil {
		return nil, err
	}
	l := &Library{file: file, helper: helper, functions: map[string]word{}, collects: mustCollect()}
	var missing error
	err = helper.First.Do(func(f *proxy.Frame) {
		if l.collects { // The store in shared memory that PMIx 5 prefers is sized for the first collection alone.
			f.Call(f.Symbol(0, "setenv"), f.Text("PMIX_MCA_gds"), f.Text("hash"), 1)
		}
		library := f.Open(file)
		for _, name := range functions {
			address := f.Symbol(library, "PMIx_"+name)
			if address == 0 { // Open MPI 4 may have renamed its own copy.
				address = f.Symbol(library, "OPAL_MCA_PMIX3X_PMIx_"+name)
			}
			if l.functions[name] = address; address == 0 {
				missing = fmt.Errorf("%s has no function PMIx_%s", file, name)
			}
		}
	})
	if err = cmp.Or(err, missing); err != nil {
		helper.Close()
		return nil, err
	}
	return l, nil
}

// A failure is a call's status other than success.
type failure struct {
	status status
	text   string
}

func (f failure) Error() string { return f.text }

func failedWith(err error, s status) bool {
	f, ok := errors.AsType[failure](err)
	return ok && f.status == s
}

// call calls the function PMIx_name, which returns a status.
func (l *Library) call(f *proxy.Frame, name string, args ...word) error {
	s := status(f.Call(l.functions[name], args...))
	if s == statusSuccess {
		return nil
	}
	return failure{s, fmt.Sprintf("PMIx_%s failed with %s", name, f.String(f.Call(l.functions["Error_string"], word(s))))}
}

// do makes calls that may take long, so they take turns on the helper's second thread.
func (l *Library) do(calls func(*proxy.Frame) error) (err error) {
	broken := l.helper.Second.Do(func(f *proxy.Frame) { err = calls(f) })
	return cmp.Or(broken, err)
}

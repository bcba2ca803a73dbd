package fileio

import (
	"cmp"
	"io/fs"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

const (
	// Windows are whole pages, so that no two aggregators write to one.
	windowGrain = 4 << 10
	maxWindow   = 256 << 20
	// A window that stays in the cache is fastest where the file is memory too.
	// A disk or a server prefers fewer and larger calls.
	memoryWindow  = 1 << 20
	storageWindow = 4 << 20
	// Few writers saturate a node. The total bounds what a rank stages in a round.
	aggregatorsPerNode    = 4
	maxDefaultAggregators = 64
)

// buffering says when collective accesses move in two phases.
type buffering int

const (
	whenInterleaved buffering = iota
	always
	never
)

var bufferingNames = [...]string{"automatic", "true", "false"}

// tuning holds the hints that shape collective accesses. All ranks take rank 0's.
type tuning struct {
	window, aggregators int
	buffering           buffering
}

// with returns t changed by the hints. A number out of range is moved into it.
func (t tuning) with(hints map[string]string, ranks int) (tuning, error) {
	window, err1 := numberHint(hints, "cb_buffer_size", 10, t.window)
	aggregators, err2 := numberHint(hints, "cb_nodes", 10, t.aggregators)
	t.window = min(max(window, windowGrain), maxWindow) / windowGrain * windowGrain
	t.aggregators = min(max(aggregators, 1), ranks)

	var err3 error
	if text, ok := hints["collective_buffering"]; ok {
		err3 = mpierr.InfoValue.Errorf("the hint collective_buffering is %q; give true, false or automatic", text)
		for b, name := range bufferingNames {
			if strings.EqualFold(strings.TrimSpace(text), name) {
				t.buffering, err3 = buffering(b), nil
			}
		}
	}
	return t, cmp.Or(err1, err2, err3)
}

func permissionHint(hints map[string]string) (fs.FileMode, error) {
	perm, err := numberHint(hints, "file_perm", 8, 0o666)
	if err == nil && perm&^0o777 != 0 {
		err = mpierr.InfoValue.Errorf("the hint file_perm is %q; give a mode from 0 to 0777", hints["file_perm"])
	}
	return fs.FileMode(perm), err
}

func numberHint(hints map[string]string, name string, base, otherwise int) (int, error) {
	text, ok := hints[name]
	if !ok {
		return otherwise, nil
	}
	n, err := strconv.ParseInt(strings.TrimSpace(text), base, 0)
	if err != nil {
		return 0, mpierr.InfoValue.Errorf("the hint %s is %q; give a plain number in base %d", name, text, base)
	}
	return int(n), nil
}

// Hints returns the hints in effect.
func (f *File) Hints() (map[string]string, error) {
	if err := f.lock(); err != nil {
		return nil, err
	}
	defer f.mu.Unlock()
	return map[string]string{
		"filename":             f.name,
		"cb_buffer_size":       strconv.Itoa(f.tuning.window),
		"cb_nodes":             strconv.Itoa(f.tuning.aggregators),
		"collective_buffering": bufferingNames[f.tuning.buffering],
	}, nil
}

// SetHints is collective. Hints that it does not know are ignored.
func (f *File) SetHints(hints map[string]string) error {
	return f.collectively(func() error {
		t, err := f.agreeOnTuning(callSetHints, hints, nil)
		if err == nil {
			f.retune(t)
		}
		return err
	})
}

// agreeOnTuning is an agreement that returns what rank 0's hints make of the tuning.
func (f *File) agreeOnTuning(c call, hints map[string]string, failure error) (tuning, error) {
	t, err := f.tuning.with(hints, f.comm.Size())
	all, err := f.allgather(c, cmp.Or(failure, err), operands{t.window, t.aggregators, int(t.buffering)})
	if err != nil {
		return t, err
	}
	first := all[0].operands
	return tuning{first[0], first[1], buffering(first[2])}, nil
}

func (f *File) retune(t tuning) {
	if t.window != f.tuning.window || t.aggregators != f.tuning.aggregators {
		f.dropWindows()
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.tuning = t
}

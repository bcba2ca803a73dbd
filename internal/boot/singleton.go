package boot

import (
	"os"
	"slices"
	"sync"

	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// singleton is the Client of a world of one.
type singleton struct {
	secret []byte
	values sync.Map // by key
}

func runAlone(settings *param.Values) (Client, error) {
	return &singleton{secret: pmiserver.NewSecret()}, checkAlone(settings)
}

func (*singleton) Rank() int                 { return 0 }
func (*singleton) Size() int                 { return 1 }
func (*singleton) AppNum() int               { return -1 }
func (*singleton) Nodes() ([]int, error)     { return []int{0}, nil }
func (*singleton) Foreign() bool             { return false }
func (*singleton) LauncherPID() int          { return 0 }
func (s *singleton) Secret() ([]byte, error) { return s.secret, nil }
func (*singleton) Barrier() error            { return nil }
func (*singleton) Prefetch(string)           {}
func (*singleton) OnInspect(func() []byte)   {}
func (*singleton) Abort(code int)            { os.Exit(pmiwire.AbortStatus(code)) }
func (*singleton) Finalize() error           { return nil }

func (s *singleton) Put(key string, value []byte) error {
	s.values.Store(key, slices.Clone(value))
	return nil
}

func (s *singleton) Get(key string) ([]byte, error) {
	if value, found := s.values.Load(key); found {
		return value.([]byte), nil
	}
	return nil, pmiwire.ErrNoKey
}

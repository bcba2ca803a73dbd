package boot

import (
	"errors"
	"os"
	"slices"
	"sync"

	"github.com/tandem-mpi/tandem/internal/boot/pmi"
	"github.com/tandem-mpi/tandem/internal/launch/names"
	"github.com/tandem-mpi/tandem/internal/launch/node"
	"github.com/tandem-mpi/tandem/internal/launch/notice"
	"github.com/tandem-mpi/tandem/internal/launch/pmiserver"
	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// singleton is the Client of a world of one.
type singleton struct {
	names.Table
	world   string
	secret  []byte
	values  sync.Map // by key
	notices notice.Log
}

func runAlone(settings *param.Values) (Client, error) {
	return &singleton{world: pmiwire.NewWorld(), secret: pmiserver.NewSecret()}, checkAlone(settings)
}

func (*singleton) Rank() int                   { return 0 }
func (*singleton) Size() int                   { return 1 }
func (*singleton) AppNum() int                 { return -1 }
func (*singleton) Nodes() (nodemap.Map, error) { return nodemap.Of([]int{0}), nil }
func (*singleton) Foreign() bool               { return false }
func (*singleton) LauncherPID() int            { return os.Getpid() }
func (s *singleton) Secret() ([]byte, error)   { return s.secret, nil }
func (*singleton) Barrier() error              { return nil }
func (*singleton) Prefetch(string)             {}
func (s *singleton) Facts() pmi.Facts          { return pmi.Facts{World: s.world} }
func (*singleton) Universe() int               { return node.NewProber().Cores() }
func (s *singleton) Notices() *notice.Log      { return &s.notices }
func (*singleton) Continue() error             { return nil }
func (*singleton) Ready(func() []byte)         {}
func (*singleton) Abort(int)                   {}
func (*singleton) Finalize() error             { return nil }

func (*singleton) StartWorld(pmiwire.Spawn) (string, error) { return "", errors.ErrUnsupported }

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

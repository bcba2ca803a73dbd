package param

import (
	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/shm"
)

// Segments returns what the settings ask of every shared-memory segment.
func Segments(v *Values) shm.Options {
	mode, _ := hugepage.ParseMode(Hugepages.Get(v)) // the setting's choices are the modes' names
	return shm.Options{Dir: ShmDir.Get(v), HugePages: mode}
}

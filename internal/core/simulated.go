package core

import (
	"github.com/tandem-mpi/tandem/internal/boot"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// Simulate is Init for one of many ranks in a process. Its job never becomes the
// Current one, and so Group.Rank does not know it.
func Simulate(client boot.Client, settings *param.Values) (*Job, error) {
	j := &Job{settings: settings, launcher: &boot.Job{Client: client}}
	return j, j.start()
}

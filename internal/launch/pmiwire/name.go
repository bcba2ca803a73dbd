package pmiwire

import (
	"crypto/rand"
	"fmt"
	"time"
)

// NewWorld returns a name that no other world has. Names sort by age, so that a
// spawned world's ranks come after their parents' where nothing else decides.
func NewWorld() string { return fmt.Sprintf("tandem-%014x-%.12s", time.Now().UnixMicro(), rand.Text()) }

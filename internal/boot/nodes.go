package boot

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/launch/pmiwire"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
)

// hostsKey is where a rank says on which host it is, if the launcher does not.
const hostsKey = "tandem.host"

// compareHosts has rank 0 read the ranks' hosts and publish the mapping, so that
// no other rank reads more in a larger job.
func (j *Job) compareHosts() (none nodemap.Map, _ error) {
	const resultKey = "tandem.nodes"
	if j.Rank() == 0 {
		hosts := make([]string, j.Size())
		for rank := range hosts {
			host, err := j.Get(Key(hostsKey, rank))
			if err != nil {
				return none, err
			}
			hosts[rank] = string(host)
		}
		if err := j.Put(resultKey, []byte(pmiwire.FormatMapping(nodemap.Of(hosts).Table()))); err != nil {
			return none, err
		}
	}
	if err := j.Barrier(); err != nil {
		return none, err
	}
	text, err := j.Get(resultKey)
	if err != nil {
		return none, err
	}
	nodes, ok := pmiwire.ParseMapping(string(text), j.Size())
	if !ok {
		return none, fmt.Errorf("rank 0 published the malformed mapping %.80q", text)
	}
	return nodes, nil
}

// hostIdentity is equal for processes that can share memory. The boot id tells
// apart machines of one name, and the rest containers on one machine. A part
// that cannot be read stays empty.
func hostIdentity() []byte {
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	name, _ := os.Hostname()
	var shm unix.Stat_t
	_ = unix.Stat("/dev/shm", &shm)
	return fmt.Appendf(boot, "%s %d", name, shm.Dev)
}

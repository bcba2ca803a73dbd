package cgroup

import "fmt"

// BusyCPUs returns how many of so many CPUs the quotas of this process's cgroups
// let it keep busy. It rounds down, though not to 0: the kernel stops all
// processes of a group for the rest of each period in which they use more.
func BusyCPUs(cpus int) int { return busyCPUs(cpus, Own("cpu")) }

func busyCPUs(cpus int, groups []Group) int {
	for _, g := range groups {
		var quota, period int64
		if g.V2 {
			_, _ = fmt.Sscan(g.Read("cpu.max"), &quota, &period) // "max" leaves both 0.
		} else {
			quota, _ = g.Number("cpu.cfs_quota_us")
			period, _ = g.Number("cpu.cfs_period_us")
		}
		if quota > 0 && period > 0 {
			cpus = min(cpus, int(max(1, quota/period)))
		}
	}
	return cpus
}

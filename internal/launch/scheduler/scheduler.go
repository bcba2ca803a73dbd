// Package scheduler finds the hosts that Slurm, LSF or PBS has given to a job.
package scheduler

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// longestName is the limit of the DNS.
const longestName = 253

var errTooMany = fmt.Errorf("it lists more than %d hosts", param.MaxRanks)

// Hosts returns the hosts of the allocation that the variables describe, or
// nil outside one.
func Hosts(getenv func(string) string) (hosts []place.Host, err error) {
	var name string
	switch {
	case getenv("SLURM_JOB_ID") != "" && cmp.Or(getenv("SLURM_JOB_NODELIST"), getenv("SLURM_NODELIST")) != "":
		name = "Slurm"
		hosts, err = slurm(cmp.Or(getenv("SLURM_JOB_NODELIST"), getenv("SLURM_NODELIST")),
			getenv("SLURM_TASKS_PER_NODE"), getenv("SLURM_JOB_CPUS_PER_NODE"))
	case getenv("LSB_MCPU_HOSTS") != "":
		name = "LSF"
		hosts, err = lsf(getenv("LSB_MCPU_HOSTS"))
	case getenv("LSB_DJOB_HOSTFILE") != "":
		name = "LSF"
		hosts, err = slotFile(getenv("LSB_DJOB_HOSTFILE"))
	case getenv("PBS_NODEFILE") != "":
		name = "PBS"
		hosts, err = slotFile(getenv("PBS_NODEFILE"))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the %s allocation: %w", name, err)
	}
	return hosts, nil
}

// slotFile reads a file with a line for each slot.
func slotFile(path string) ([]place.Host, error) {
	hosts, err := place.ReadHostfile(path, place.OpenMPI)
	for i := range hosts {
		hosts[i].Slots, hosts[i].Bare = max(hosts[i].Slots, 1), false
	}
	return hosts, err
}

// lsf reads "a 4 b 2".
func lsf(text string) ([]place.Host, error) {
	words := strings.Fields(text)
	if len(words)%2 != 0 {
		return nil, fmt.Errorf("LSB_MCPU_HOSTS=%.80q is not pairs of a host and a count", text)
	}
	var names, counts []string
	for i := 0; i < len(words); i += 2 {
		names, counts = append(names, words[i]), append(counts, words[i+1])
	}
	return pair(names, counts)
}

// pair leaves the checking of names and counts to package place.
func pair(names, counts []string) ([]place.Host, error) {
	var hosts []place.Host
	for i, name := range names {
		one, err := place.ParseHostList(name+":"+counts[i], place.OpenMPI)
		if err != nil {
			return nil, err
		}
		// Schedulers mind the letter case of their node names.
		one[0].Name = name
		hosts = append(hosts, one[0])
	}
	return hosts, nil
}

// slurm takes the first of the lists of counts that fits the nodes. Within a
// job step, the tasks are those of the step alone.
func slurm(nodeList string, countLists ...string) ([]place.Host, error) {
	names, err := expandNodes(nodeList)
	if err != nil {
		return nil, fmt.Errorf("the list of nodes %.80q: %w", nodeList, err)
	}
	for _, list := range countLists {
		if counts := expandCounts(list); len(counts) == len(names) {
			return pair(names, counts)
		}
	}
	return nil, fmt.Errorf("neither SLURM_TASKS_PER_NODE nor SLURM_JOB_CPUS_PER_NODE has a count for each of its %d nodes", len(names))
}

// expandCounts reads "2(x3),1", and returns nil if it cannot.
func expandCounts(list string) (counts []string) {
	for item := range strings.SplitSeq(list, ",") {
		count, repeat, repeated := strings.Cut(strings.TrimSuffix(item, ")"), "(x")
		times, err := strconv.Atoi(repeat)
		if !repeated {
			times, err = 1, nil
		}
		if err != nil || count == "" || times > param.MaxRanks-len(counts) {
			return nil
		}
		for range times {
			counts = append(counts, count)
		}
	}
	return counts
}

// expandNodes reads "login,rack[1-2]n[08-10,15]".
func expandNodes(list string) (names []string, err error) {
	for stems := []string{""}; ; {
		end := strings.IndexAny(list, ",[")
		if end < 0 {
			end = len(list)
		}
		endings := []string{""}
		literal, rest := list[:end], list[end:]
		bracket := strings.HasPrefix(rest, "[")
		if bracket {
			var ranges string
			var closed bool
			if ranges, rest, closed = strings.Cut(rest[1:], "]"); !closed {
				return nil, errors.New("a bracket is not closed")
			}
			if endings, err = expandRanges(ranges); err != nil {
				return nil, err
			}
		}
		if len(names)+len(stems)*len(endings) > param.MaxRanks {
			return nil, errTooMany
		}
		var longer []string
		for _, stem := range stems {
			for _, ending := range endings {
				if len(stem)+len(literal)+len(ending) > longestName {
					return nil, fmt.Errorf("a name is longer than %d characters", longestName)
				}
				longer = append(longer, stem+literal+ending)
			}
		}
		switch {
		case bracket:
			stems, list = longer, rest
		case rest == "":
			return append(names, longer...), nil
		default:
			names, stems, list = append(names, longer...), []string{""}, rest[1:]
		}
	}
}

// expandRanges reads "08-10,15". Numbers keep the width of a range's first.
func expandRanges(ranges string) (numbers []string, err error) {
	for item := range strings.SplitSeq(ranges, ",") {
		low, high, _ := strings.Cut(item, "-")
		first, errFirst := strconv.ParseUint(low, 10, 32)
		last, errLast := strconv.ParseUint(cmp.Or(high, low), 10, 32)
		if errFirst != nil || errLast != nil || first > last || len(low) > longestName {
			return nil, fmt.Errorf("%.20q is not a range of numbers", item)
		}
		if len(numbers)+int(last-first) >= param.MaxRanks {
			return nil, errTooMany
		}
		for n := first; n <= last; n++ {
			numbers = append(numbers, fmt.Sprintf("%0*d", len(low), n))
		}
	}
	return numbers, nil
}

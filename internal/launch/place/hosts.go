package place

import (
	"fmt"
	"math"
	"net/netip"
	"strconv"
	"strings"
)

// A Dialect says whose rules apply where Open MPI and Hydra differ. Either
// accepts the other's syntax.
type Dialect uint8

const (
	// OpenMPI is for --hostfile, --machinefile and --host. A bare name in a file
	// has a slot for each core, and exceeding the slots needs --oversubscribe.
	OpenMPI Dialect = iota
	// Hydra is for -f and -hosts. A bare name has one slot, and extra ranks go
	// round the list again.
	Hydra
)

// A Host is one line of a hostfile or one item of a list. Names may repeat.
type Host struct {
	Name     string // in lower case; an IP address in its shortest form, without brackets
	User     string // to log in as; may be empty
	Port     int    // of its ssh server; 0 for the usual one
	Slots    int    // 0 stands for the number of its cores
	NoSlots  bool   // slots=0: it gets no rank by this line
	Bare     bool   // no count was written, so Slots is a default
	MaxSlots int    // a limit even with --oversubscribe; 0 for none
	BindTo   string // this host's own --bind-to; may be empty
	Wrap     bool   // Hydra's rules apply
}

// ReadHostfile reads a hostfile in Open MPI's or Hydra's format.
func ReadHostfile(path string, dialect Dialect) ([]Host, error) {
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return parseHostfile(path, text, dialect)
}

func parseHostfile(path, text string, dialect Dialect) ([]Host, error) {
	var hosts []Host
	var colons, keywords bool
	err := eachRecord(path, text, func(fields []string, _ string) error {
		if len(hosts) == maxRanks {
			return fmt.Errorf("more than the limit of %d hosts", maxRanks)
		}
		host, err := parseHost(fields[0])
		if err != nil {
			return err
		}
		colon := !host.Bare
		for _, option := range fields[1:] {
			if err := host.setOption(option); err != nil {
				return err
			}
		}
		if host.MaxSlots > 0 && host.Bare {
			host.Slots, host.Bare = host.MaxSlots, false
		}
		if host.MaxSlots > 0 && host.Slots > host.MaxSlots {
			return fmt.Errorf("%d slots exceed max_slots=%d", host.Slots, host.MaxSlots)
		}
		colons, keywords = colons || colon, keywords || !colon && !host.Bare
		hosts = append(hosts, host)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(hosts) == 0 {
		return nil, fmt.Errorf("%s: names no host", path)
	}
	// Both launchers have -machinefile, so a file's syntax outweighs the flag.
	if !keywords && (colons || dialect == Hydra) {
		for i := range hosts {
			hosts[i].Wrap = true
			if hosts[i].Bare {
				hosts[i].Slots = 1
			}
		}
	}
	return hosts, nil
}

func (h *Host) setOption(option string) (err error) {
	key, value, _ := strings.Cut(option, "=")
	switch strings.ReplaceAll(strings.ToLower(key), "-", "_") {
	case "slots", "cpu", "count":
		if !h.Bare {
			return fmt.Errorf("the slots of %s are given twice", h.Name)
		}
		h.Bare = false
		h.Slots, err = parseCount("slots", value, 0)
		h.NoSlots = h.Slots == 0
	case "port":
		if h.Port, err = strconv.Atoi(value); err != nil || h.Port < 1 || h.Port > math.MaxUint16 {
			return fmt.Errorf("port must be a number from 1 to %d, not %.40q", math.MaxUint16, value)
		}
	case "max_slots", "slots_max", "max_cpu", "cpu_max", "max_count", "count_max":
		h.MaxSlots, err = parseCount("max_slots", value, 1)
	case "user", "username", "user_name":
		h.User, err = value, checkUser(value)
	case "binding":
		h.BindTo, err = strings.ToLower(value), new(Policy).SetBindTo(value)
	default:
		err = fmt.Errorf("unknown word %.40q: a line is one host, then any of slots=N, max_slots=N, user=NAME, port=N and binding=OBJECT", option)
	}
	return err
}

// ParseHostList reads a list such as "a,b:4,[::1]:2". A bare name has one
// slot, and "a:*" one for each core.
func ParseHostList(list string, dialect Dialect) ([]Host, error) {
	if len(list) > maxLineSize {
		return nil, fmt.Errorf("the list of hosts is longer than the limit of %d KiB: use a hostfile", maxLineSize>>10)
	}
	var hosts []Host
	for _, item := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		host, err := parseHost(item)
		if err != nil {
			return nil, err
		}
		if host.Wrap = dialect == Hydra; host.Bare {
			host.Slots = 1
		}
		hosts = append(hosts, host)
	}
	if len(hosts) == 0 {
		return nil, fmt.Errorf("the list %.40q names no host", list)
	}
	return hosts, nil
}

// Neither name may start with a dash, which ssh would take for an option.
var (
	hostName = pattern(`^[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,252}$`)
	userName = pattern(`^[a-zA-Z0-9_][a-zA-Z0-9_.@-]{0,252}$`)
)

func checkUser(user string) error {
	if !userName().MatchString(user) {
		return fmt.Errorf("bad user name %.40q", user)
	}
	return nil
}

// parseHost reads "[user@]name[:count]".
func parseHost(item string) (host Host, err error) {
	name := item
	if at := strings.LastIndexByte(item, '@'); at >= 0 {
		host.User, name = item[:at], item[at+1:]
		if err := checkUser(host.User); err != nil {
			return Host{}, err
		}
	}
	count, counted := "", false
	if address, after, ok := strings.Cut(name, "]"); ok && name[0] == '[' && (after == "" || after[0] == ':') {
		name = address[1:]
		count, counted = strings.CutPrefix(after, ":")
	} else if strings.Count(name, ":") == 1 { // with more it is an IPv6 address
		name, count, counted = strings.Cut(name, ":")
	}
	switch address, err := netip.ParseAddr(name); {
	case err == nil && (address.Zone() == "" || hostName().MatchString(address.Zone())):
		host.Name = address.String()
	case hostName().MatchString(name):
		host.Name = strings.ToLower(name)
	default:
		return Host{}, fmt.Errorf("bad host %.60q: want a name or address and perhaps a count, as in node1, node1:4 or [::1]:4", item)
	}
	host.Bare = !counted
	if counted && count != "*" && !strings.EqualFold(count, "auto") {
		host.Slots, err = parseCount("the slots of "+host.Name, count, 1)
	}
	return host, err
}

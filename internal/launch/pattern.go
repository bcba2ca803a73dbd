package launch

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Pattern is text with Hydra's placeholders: %r is the rank, %h its host, %p the
// number of that host, %g the number of its world, %t the seconds since the
// job began, and %% a percent sign.
type Pattern string

// RankTag is the usual prefix of a line.
const RankTag Pattern = "[%r] "

// origin is what a pattern can say of a rank.
type origin struct {
	world, rank, node int
	host              string
}

// label tells a rank from those of other worlds: "3" in the first, and "1.3" in a spawned one.
func (o origin) label() string {
	if o.world == 0 {
		return strconv.Itoa(o.rank)
	}
	return strconv.Itoa(o.world) + "." + strconv.Itoa(o.rank)
}

// Check returns an error for a placeholder that is unknown, or unfit for a file's name.
func (p Pattern) Check(namesFile bool) error {
	for _, part := range strings.Split(strings.ReplaceAll(string(p), "%%", ""), "%")[1:] {
		switch {
		case part == "" || !strings.Contains("rhpgt", part[:1]):
			return fmt.Errorf("%q has a %% that is not one of %%r, %%h, %%p, %%g, %%t and %%%%", string(p))
		case part[0] == 't' && namesFile:
			return errors.New("a file's name cannot hold the time")
		}
	}
	return nil
}

// expand appends the text of a pattern that has passed Check.
func (p Pattern) expand(out []byte, o origin, elapsed time.Duration) []byte {
	for rest := string(p); ; rest = rest[1:] {
		var literal string
		literal, rest, _ = strings.Cut(rest, "%")
		if out = append(out, literal...); rest == "" {
			return out
		}
		switch rest[0] {
		case 'r':
			out = append(out, o.label()...)
		case 'h':
			out = append(out, o.host...)
		case 'p':
			out = strconv.AppendInt(out, int64(o.node), 10)
		case 'g':
			out = strconv.AppendInt(out, int64(o.world), 10)
		case 't':
			out = strconv.AppendFloat(out, elapsed.Seconds(), 'f', 6, 64)
		default:
			out = append(out, rest[0])
		}
	}
}

package mpitest

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// defaultTimeout leaves a hung test time to explain itself before "go test"
// ends the whole package, after ten minutes.
const defaultTimeout = 2 * time.Minute

// An Option changes how [Run] runs its ranks.
type Option func(*config)

type config struct {
	settings       map[string]string
	env            []string
	wrappers       []wrapper // outermost first
	nodes          []int
	timeout        time.Duration
	beforeInit     []func(t *testing.T, rank int)
	allowLeftovers bool
	outcome        func(status int, output string)
}

type wrapper struct {
	command []string
	ranks   []int // empty means all
}

// Set gives the ranks a setting, as "tandem run --set" does. It overrides the
// setting's TANDEM_ variable.
func Set(name, value string) Option {
	return func(c *config) { c.settings[name] = value }
}

// Env gives the ranks an environment variable.
func Env(name, value string) Option {
	return func(c *config) { c.env = append(c.env, name+"="+value) }
}

// Wrapper runs the given ranks, or all if none is given, through a command such
// as unshare. The rank's own command is appended to it.
func Wrapper(command []string, ranks ...int) Option {
	return func(c *config) { c.wrappers = append(c.wrappers, wrapper{command, ranks}) }
}

// Nodes pretends that rank i lies on node nodes[i], so that ranks on different
// nodes talk through the network, on loopback. A short list repeats, so
// Nodes(0) keeps all ranks on one node whatever MPITEST_NODES says.
func Nodes(nodes ...int) Option {
	return func(c *config) { c.nodes = nodes }
}

// Timeout fails the test if its ranks run longer than d, and reports what they
// were waiting for. The default is two minutes.
func Timeout(d time.Duration) Option {
	return func(c *config) { c.timeout = d }
}

// BeforeInit runs hook in each rank before it calls mpi.Init.
func BeforeInit(hook func(t *testing.T, rank int)) Option {
	return func(c *config) { c.beforeInit = append(c.beforeInit, hook) }
}

// AllowLeftovers is for a test that means to leave requests, communicators, windows
// or messages behind. It also spares the calls the time that noting their lines takes.
func AllowLeftovers() Option {
	return func(c *config) { c.allowLeftovers = true }
}

// Outcome is for jobs that are meant to fail, as by Abort. [Run] does not judge
// such a job, but calls check in the test's own process, with the launcher's
// exit status and all that the job printed.
func Outcome(check func(status int, output string)) Option {
	return func(c *config) { c.outcome = check }
}

func newConfig(opts []Option) (*config, error) {
	c := &config{settings: map[string]string{}, timeout: defaultTimeout}
	for _, word := range strings.Fields(strings.ReplaceAll(os.Getenv("MPITEST_NODES"), ",", " ")) {
		node, err := strconv.Atoi(word)
		if err != nil {
			return nil, fmt.Errorf("MPITEST_NODES is not a list such as 0,0,1,1: %w", err)
		}
		c.nodes = append(c.nodes, node)
	}
	if text := os.Getenv("MPITEST_TIMEOUT"); text != "" {
		var err error
		if c.timeout, err = time.ParseDuration(text); err != nil {
			return nil, fmt.Errorf("MPITEST_TIMEOUT: %w", err)
		}
	}
	switch text := os.Getenv("MPITEST_LEFTOVERS"); strings.ToLower(text) {
	case "", "fail":
	case "allow":
		c.allowLeftovers = true
	default:
		return nil, fmt.Errorf("MPITEST_LEFTOVERS is %q; use allow or fail", text)
	}
	for _, opt := range opts {
		opt(c)
	}
	if slices.ContainsFunc(c.nodes, func(node int) bool { return node < 0 }) {
		return nil, fmt.Errorf("the nodes %v include a negative number", c.nodes)
	}
	// Innermost, since an emulator must be given the test binary itself.
	c.wrappers = append(c.wrappers, wrapper{command: strings.Fields(os.Getenv("MPITEST_WRAPPER"))})
	return c, nil
}

func (c *config) wrapperOf(rank int) []string {
	var words []string
	for _, w := range c.wrappers {
		if len(w.ranks) == 0 || slices.Contains(w.ranks, rank) {
			words = append(words, w.command...)
		}
	}
	return words
}
